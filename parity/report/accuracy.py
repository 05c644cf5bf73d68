"""How close Python came to R: errors beside tolerances, explanations, coverage and genes."""

from collections import defaultdict
from collections.abc import Iterator
from math import isnan

from parity.comparison.evidence import Explanation, GeneLists, Measurement, Report
from parity.report.document import Block, Fold, Heading, Paragraph, Span, Table, Text, count, number
from parity.report.overview import Entry, entries

_NAMES_SHOWN = 6
_ROWS_UNFOLDED = 8

Found = list[tuple[Entry, Measurement]]


def accuracy(report: Report) -> Iterator[Block]:
    numbered = entries(report)
    yield Heading(2, "Accuracy", "accuracy")
    yield from _tolerances(report, numbered)
    yield from _explanations(numbered)
    yield from _coverage(numbered)
    yield from _genes(numbered)


def status(measurement: Measurement) -> Span:
    if measurement.explained_by is not None:
        return Span("≈ explained", "explained")
    return Span("✓ within", "agree") if measurement.holds else Span("✗ over", "disagree")


def gene_groups(genes: GeneLists) -> dict[str, list[str]]:
    return {
        "Only Python selects": genes.only_python,
        "Only R selects": genes.only_r,
        "Borderline": genes.borderline,
        "Duplicates": [" = ".join(group) for group in genes.duplicates],
    }


def _tolerances(report: Report, numbered: list[Entry]) -> Iterator[Block]:
    found = [(entry, m) for entry in numbered for m in entry.check.measurements]
    rows: list[list[Text]] = []
    for tolerance in report.tolerances:
        own = [(entry, m) for entry, m in found if m.tolerance == tolerance.key]
        apart = [(entry, m) for entry, m in own if m.explained_by is not None]
        rows.append(
            [
                [Span(tolerance.output, "strong"), "\n", Span(tolerance.reason, "muted")],
                [Span(number(tolerance.limit), "strong"), "\n", Span(tolerance.scale, "muted")],
                *_worst_seen([(entry, m) for entry, m in own if m.explained_by is None]),
                f"{len(apart)}, up to {number(_worst(apart)[1].worst)}" if apart else "none",
            ]
        )
    yield Heading(3, "Tolerances and worst errors")
    yield Paragraph(
        "Each figure is the largest error of any one value, never an average. Measurements that "
        "a tested explanation accounts for are not part of it: they count as explained."
    )
    headers = ["Output, and reason for its limit", "Limit", "Worst error", "Where", "Explained"]
    yield Table(headers, rows, "cards tolerances")
    explained: list[list[Text]] = [
        [entry.link, m.output, number(m.worst), number(m.limit), m.where, _title(entry, m)]
        for entry, m in found
        if m.explained_by is not None
    ]
    headers = ["Check", "Output", "Error", "Limit", "Where", "Explained by"]
    yield from _folded(count(len(explained), "explained measurement"), headers, explained)


def _worst(found: Found) -> tuple[Entry, Measurement]:
    """NaN is the worst error of all, though `max` alone would pass over it."""
    return max(found, key=lambda pair: (not pair[1].holds, isnan(pair[1].worst), pair[1].worst))


def _worst_seen(found: Found) -> list[Text]:
    compared = sum(measurement.compared for _, measurement in found)
    if not compared and all(measurement.holds for _, measurement in found):
        return ["not measured", ""]
    entry, worst = _worst(found)
    extent = Span(f"of {count(compared, 'value')}", "muted")
    return [
        [Span(number(worst.worst), "strong"), " ", status(worst), "\n", extent],
        [entry.link, "\n", ", ".join(filter(None, [worst.output, worst.where]))],
    ]


def _title(entry: Entry, measurement: Measurement) -> str:
    key = measurement.explained_by or ""
    return next((each.title for each in entry.check.explanations if each.key == key), key)


def _explanations(numbered: list[Entry]) -> Iterator[Block]:
    groups: dict[str, list[tuple[Entry, Explanation]]] = defaultdict(list)
    for entry in numbered:
        for explanation in entry.check.explanations:
            groups[explanation.key].append((entry, explanation))
    yield Heading(3, "Explained differences")
    yield Paragraph("Each cause was tested on every case listed under it." if groups else "None.")
    for cases in groups.values():
        _, first = cases[0]
        yield Heading(4, first.title)
        yield Paragraph(first.cause)
        rows: list[list[Text]] = [[entry.link, case.evidence] for entry, case in cases]
        yield from _folded(f"Evidence from {count(len(rows), 'case')}", ["Check", "Evidence"], rows)


def _coverage(numbered: list[Entry]) -> Iterator[Block]:
    paths = [(entry, entry.check.coverage) for entry in numbered if entry.check.coverage]
    if not paths:
        return
    yield Heading(3, "Penalties compared with R")
    yield Paragraph(
        f"Penalties compared with a matched R run: {sum(c.matched for _, c in paths):,}. "
        f"Seen only by the judge: {sum(c.judge_only for _, c in paths):,}. The judge tests a fit "
        "against the optimality conditions, and needs no answer from R."
    )
    rows: list[list[Text]] = [[e.link, str(c.matched), str(c.judge_only)] for e, c in paths]
    yield from _folded(count(len(rows), "path"), ["Check", "R-matched", "Judge only"], rows)


def _genes(numbered: list[Entry]) -> Iterator[Block]:
    compared = [(entry, entry.check.genes) for entry in numbered if entry.check.genes]
    if not compared:
        return
    yield Heading(3, "Selected genes")
    differing = [(e, g) for e, g in compared if g.penalties_differing or g.only_python or g.only_r]
    yield Paragraph(
        f"Gene lists were compared in {count(len(compared), 'check')}, and differ in "
        f"{len(differing)}. Two kinds of gene are counted apart. A borderline gene is at the very "
        "edge of entering the model. Duplicates are one column after scaling, so only their sum "
        "is identifiable. Each check below names its genes in full."
    )
    rows: list[list[Text]] = [
        [e.link, f"{g.penalties_differing} of {g.penalties}", _few(g.only_python), _few(g.only_r)]
        for e, g in differing
    ]
    headers = ["Check", "Penalties that differ", "Only Python selects", "Only R selects"]
    yield from _folded(f"Real differences in {count(len(rows), 'check')}", headers, rows)
    for kind in ("Borderline", "Duplicates"):
        rows = [[e.link, _few(names)] for e, g in compared if (names := gene_groups(g)[kind])]
        yield from _folded(f"{kind} in {count(len(rows), 'check')}", ["Check", "Genes"], rows)


def _few(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def _folded(summary: str, headers: list[str], rows: list[list[Text]]) -> Iterator[Block]:
    if rows:
        yield Fold(summary, [Table(headers, rows, "cards")], len(rows) <= _ROWS_UNFOLDED)
