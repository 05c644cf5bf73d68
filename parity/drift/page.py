"""Compose the drift report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath

import pandas as pd

from parity.comparison.evidence import Check, Explanation, Outcome, Report, Verdict
from parity.drift.duel import NAMES, Duel
from parity.report import overview
from parity.report.document import (
    Block,
    Fold,
    Heading,
    Listing,
    Paragraph,
    Span,
    Table,
    Text,
    count,
    join,
    number,
)
from parity.report.pages import write_page

TITLE = "Drift report: R against R"
_TABLES = {
    "defaults": (
        "Coxnet as users call R",
        "Each figure is over the penalties that both reach. The gap is per standard deviation of a "
        "gene, and the KKT violation is the largest, as a share of λ. The judge scores both fits "
        "at each penalty, and the side whose objective is lower more often is the nearer.",
    ),
    "matched": (
        "Coxnet, matched",
        "The same figures, with both run to convergence on the first part of the path, and with "
        "the known faults worked round.",
    ),
    "cross-validation": (
        "The penalties that cross-validation chooses",
        "The folds are the same, and each installation weighs them in its own way. A converged run "
        "covers at most the first 30 penalties, and chooses among those.",
    ),
}


def write_drift(
    folder: Path, report: Report, duels: Sequence[Duel], versions: Sequence[Mapping[str, str]]
) -> None:
    """`duels` are those of the report's checks, in order."""
    rows = defaultdict(list)
    for check, duel in zip(report.checks, duels, strict=True):
        for table, row in duel.figures.items():
            rows[table].append({"cohort": check.cohort, **row})
    tables = {name: pd.DataFrame(rows[name]) for name in _TABLES}
    blocks = [
        *_opening(report, versions),
        *_causes(report.checks),
        *_figures({name: table for name, table in tables.items() if len(table)}),
        *_methods(report.checks),
        *_closing(report),
    ]
    write_page(folder, TITLE, blocks, {**tables, "comparisons": _comparisons(report.checks)})


def outcome(report: Report) -> Paragraph:
    counts = report.counts
    if report.outcome == Outcome.FAILS:
        headline = "✗ The two differ, and not every cause is known."
    elif report.outcome == Outcome.INCOMPLETE:
        headline = "! The comparison is incomplete."
    elif counts[Verdict.EXPLAINED]:
        headline = "≈ The two differ, each time for a cause that was tested."
    else:
        headline = "✓ The two agree wherever both ran."
    tally = join("  ", overview.tally(check.verdict for check in report.checks))
    return Paragraph([Span(headline, "strong"), " ", tally], f"banner {report.outcome}")


def title_of(check: Check) -> str:
    return f"{check.method} on {check.cohort}: {check.case}"


def _opening(report: Report, versions: Sequence[Mapping[str, str]]) -> Iterator[Block]:
    yield Heading(1, TITLE)
    yield outcome(report)
    rows = [
        # R gives its BLAS as a path on this machine.
        [name, *(PurePath(side.get(name, "absent")).name for side in versions)]
        for name in {**versions[0], **versions[1]}
    ]
    yield Table(["Version of", *NAMES], rows)
    if problems := [check for check in report.checks if check.verdict in overview.PROBLEMS]:
        yield Heading(2, "Unexplained differences and errors")
        findings: list[list[Text]] = [
            [title_of(check), overview.badge(check.verdict), overview.diagnosis(check)]
            for check in problems
        ]
        yield Table(["Comparison", "Verdict", "Finding"], findings, "cards")


def _causes(checks: Sequence[Check]) -> Iterator[Block]:
    groups: dict[str, list[tuple[Check, Explanation]]] = defaultdict(list)
    for check in checks:
        for explanation in check.explanations:
            groups[explanation.key].append((check, explanation))
    if groups:
        yield Heading(2, "What differs, and why")
    for cases in groups.values():
        yield Heading(3, cases[0][1].title)
        yield Paragraph(cases[0][1].cause)
        rows = [[title_of(check), explanation.evidence] for check, explanation in cases]
        table = Table(["Comparison", "Experiment"], rows, "cards")
        yield Fold(f"Evidence from {count(len(rows), 'case')}", [table], len(rows) <= 3)


def _figures(tables: Mapping[str, pd.DataFrame]) -> Iterator[Block]:
    for name, table in tables.items():
        title, key = _TABLES[name]
        yield Heading(2, title)
        yield Paragraph(key)
        cells = table.map(lambda cell: number(cell) if isinstance(cell, float) else str(cell))
        rows = [[f"{cohort}: {case}", *rest] for cohort, case, *rest in cells.to_numpy()]
        yield Table([" and ".join(table.columns[:2]), *table.columns[2:]], rows, "cards")


def _methods(checks: Sequence[Check]) -> Iterator[Block]:
    rows: list[list[Text]] = []
    for method in dict.fromkeys(check.method for check in checks):
        own = [check for check in checks if check.method == method]
        gaps = [gap for check in own if (gap := _largest_gap(check)) is not None]
        reasons = dict.fromkeys(c.summary for c in own if c.verdict == Verdict.NOT_RUN)
        tally = join("  ", overview.tally(check.verdict for check in own))
        rows.append([method, tally, number(max(gaps)) if gaps else "", "\n".join(reasons)])
    yield Heading(2, "Every method")
    yield Table(["Method", "Comparisons", "Largest unexplained gap", "Why not run"], rows, "cards")


def _closing(report: Report) -> Iterator[Block]:
    yield Heading(2, "Reproducibility")
    yield Paragraph(f"Made on {report.created:%Y-%m-%d} by this command, where A comes first:")
    yield Listing(report.command)
    rows = [
        [
            one.name,
            "synthetic" if one.synthetic else "real",
            f"{one.samples:,} × {one.genes:,}",
            f"{one.title}. {one.credit}".strip(),
        ]
        for one in report.cohorts
    ]
    yield Table(["Cohort", "Data", "Samples × genes", "What it is"], rows, "cards")


def _comparisons(checks: Sequence[Check]) -> pd.DataFrame:
    rows = [
        [check.method, check.cohort, check.case, check.verdict, _largest_gap(check), check.summary]
        for check in checks
    ]
    columns = ["method", "cohort", "case", "verdict", "largest unexplained gap", "summary"]
    return pd.DataFrame(rows, columns=columns)


def _largest_gap(check: Check) -> float | None:
    return max((m.worst for m in check.measurements if m.explained_by is None), default=None)
