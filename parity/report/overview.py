"""What every format says first: the outcome, the reference, the grid and what went wrong."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from parity.comparison.evidence import (
    Check,
    Measurement,
    Outcome,
    Regression,
    Report,
    Standing,
    Verdict,
    gravest,
)
from parity.report.document import Paragraph, Span, Table, Text, count, join, number

SYMBOLS = {
    Verdict.AGREE: "✓",
    Verdict.EXPLAINED: "≈",
    Verdict.DISAGREE: "✗",
    Verdict.ERROR: "!",
    Verdict.NOT_RUN: "○",
}
PROBLEMS = (Verdict.DISAGREE, Verdict.ERROR)
# From the models, by way of how they are scored, down to the preparation of their input.
METHOD_ORDER = (
    *("fit_coxnet", "cv_coxnet", "nested_cv_coxnet", "predict_coxnet", "coxnet_survival"),
    *("fit_cox", "cox_filter", "fit_cox_tgdr", "cv_cox_tgdr"),
    *("nearest_neighbor_survival", "sample_similarity"),
    *("random_patient_survival", "median_patient_survival"),
    *("kaplan_meier", "logrank_test", "concordance_index", "roc_auc", "evaluate_risk"),
    *("voom", "moderated_t", "tmm_factors", "quantile_normalize", "scale_genes"),
    *("collapse_probes", "integrative_correlation"),
    *("gcrma", "gcrma_background", "probe_affinities", "rma", "summarize_probes"),
    *("loess", "running_median", "read_cel", "read_chip_layout"),
)


@dataclass(frozen=True)
class Entry:
    """A check with its number, by which the rest of the report cites it."""

    number: int
    check: Check

    @property
    def anchor(self) -> str:
        return f"c{self.number}"

    @property
    def link(self) -> Span:
        name = f"{self.check.method} on {self.check.cohort}: {self.check.case}"
        return Span(f"{self.number}. {name}", anchor=self.anchor)


Cells = dict[tuple[str, str], list[Entry]]


def entries(report: Report) -> list[Entry]:
    """The checks, numbered method by method and then in the order of the grid's rows."""
    methods = list(dict.fromkeys([*METHOD_ORDER, *(check.method for check in report.checks)]))
    cohorts = list(_cohort_kinds(report))
    checks = sorted(report.checks, key=lambda c: (methods.index(c.method), cohorts.index(c.cohort)))
    return [Entry(position, check) for position, check in enumerate(checks, start=1)]


def cells(report: Report) -> Cells:
    """The checks of each method and cohort."""
    grouped: Cells = defaultdict(list)
    for entry in entries(report):
        grouped[entry.check.method, entry.check.cohort].append(entry)
    return dict(grouped)


def cell_anchor(cell: list[Entry]) -> str:
    return f"g{cell[0].number}"


def badge(verdict: Verdict) -> Span:
    return Span(f"{SYMBOLS[verdict]} {verdict}", _style(verdict))


def tally(verdicts: Iterable[Verdict]) -> list[Span]:
    seen = list(verdicts)
    return [Span(f"{SYMBOLS[v]} {seen.count(v)} {v}", _style(v)) for v in SYMBOLS if v in seen]


def gaps(report: Report) -> list[str]:
    """What the run failed to compare, beyond the checks that ended in an error."""
    if report.counts[Verdict.NOT_RUN] == len(report.checks):
        return ["Nothing was compared."]
    if report.cohorts_not_compared:
        return [f"No check ran on {', '.join(report.cohorts_not_compared)}."]
    if report.functions_not_compared:
        return [f"No check ran of {', '.join(report.functions_not_compared)}."]
    return []


def outcome(report: Report) -> Paragraph:
    counts = report.counts
    findings = {
        Verdict.DISAGREE: "found a disagreement",
        Verdict.ERROR: "ended in an error",
        Verdict.NOT_RUN: "did not run",
    }
    reasons = gaps(report)
    reasons += [f"{count(counts[v], 'check')} {what}." for v, what in findings.items() if counts[v]]
    if report.regressions:
        reasons.append(f"{count(len(report.regressions), 'regression')} against the baseline.")
    elif report.regressions is not None:
        reasons.append("No check fares worse than in the baseline.")
    if report.outcome == Outcome.HOLDS:
        reasons.insert(0, "Each check that ran agrees, or differs for a cause that was tested.")
    headline = {
        Outcome.HOLDS: "✓ Parity holds.",
        Outcome.FAILS: "✗ Parity fails.",
        Outcome.INCOMPLETE: "! The run is incomplete.",
    }[report.outcome]
    return Paragraph([Span(headline, "strong"), " ", " ".join(reasons)], f"banner {report.outcome}")


def totals(report: Report) -> Paragraph:
    verdicts = [check.verdict for check in report.checks]
    return Paragraph(join("  ", [Span(count(len(verdicts), "check"), "strong"), *tally(verdicts)]))


def reference(report: Report) -> Paragraph:
    # The BLAS is a long path. It stands with the other versions, further down.
    versions = ", ".join(f"{name} {v}" for name, v in report.r_versions.items() if name != "BLAS")
    sources = [call.source for c in report.checks for call in c.calls if call.side == "r"]
    facts = [f"{versions or 'No versions are known'}.", report.reference_note]
    if cached := sources.count("cached"):
        facts.append(f"{cached:,} of {count(len(sources), 'answer')} came from the cache.")
    if rewritten := sum(check.standing == Standing.REWRITTEN for check in report.checks):
        facts.append(f"In {count(rewritten, 'check')}, the R code was {Standing.REWRITTEN}.")
    text = " ".join(filter(None, facts))
    if report.reference == "live":
        return Paragraph([Span("R was live.", "strong"), " ", text])
    warning = Span("R was not run: its answers are recorded.", "strong")
    return Paragraph([warning, " ", text], "banner recorded")


def grid(report: Report) -> Table:
    """A row for each cohort and a column for each method, with the gravest verdict."""
    grouped = cells(report)
    methods = list(dict.fromkeys(method for method, _ in grouped))
    rows: list[list[Text]] = [
        [cohort, kind, *(_grid_cell(grouped.get((method, cohort), [])) for method in methods)]
        for cohort, kind in _cohort_kinds(report).items()
    ]
    return Table(["Cohort", "Data", *methods], rows, "grid")


def grid_key() -> Paragraph:
    words = "A cell shows its gravest verdict, then ○ if some checks did not run. Blank: no check."
    return Paragraph(join("  ", [*map(badge, SYMBOLS), words]), "key")


def problems(report: Report) -> list[Entry]:
    """Disagreements, then errors."""
    numbered = entries(report)
    return [entry for verdict in PROBLEMS for entry in numbered if entry.check.verdict == verdict]


def regression_name(regression: Regression) -> str:
    return f"{regression.method} on {regression.cohort} ({regression.case})"


def regression_change(regression: Regression) -> str:
    now = f"now {regression.now}" if regression.now else "and has disappeared"
    return f"was {regression.was}, {now}"


def diagnosis(check: Check) -> str:
    """The summary, with a line for each output that is past its limit and unexplained."""
    faults = [m for m in check.measurements if not m.holds and m.explained_by is None]
    return "\n".join([check.summary, *map(describe, faults)])


def describe(measurement: Measurement) -> str:
    where = f" at {measurement.where}" if measurement.where else ""
    limit = number(measurement.limit)
    return f"{measurement.output}: error {number(measurement.worst)}{where} (limit {limit})"


def _style(verdict: Verdict) -> str:
    return verdict.replace(" ", "-")


def _cohort_kinds(report: Report) -> dict[str, str]:
    described = sorted(report.cohorts, key=lambda cohort: cohort.synthetic)
    kinds = {cohort.name: "synthetic" if cohort.synthetic else "real" for cohort in described}
    return kinds | {check.cohort: "" for check in report.checks if check.cohort not in kinds}


def _grid_cell(cell: list[Entry]) -> Text:
    if not cell:
        return ""
    verdicts = [entry.check.verdict for entry in cell]
    verdict = gravest(verdicts)
    is_partial = verdict != Verdict.NOT_RUN and Verdict.NOT_RUN in verdicts
    symbols = SYMBOLS[verdict] + SYMBOLS[Verdict.NOT_RUN] * is_partial
    return Span(symbols, _style(verdict), cell_anchor(cell))
