"""A run's page."""

from collections.abc import Iterator, Sequence

import pandas as pd

from parity.comparison.evidence import CohortSummary
from parity.report.document import (
    Block,
    Heading,
    Paragraph,
    Plots,
    Span,
    Table,
    Text,
    count,
    number,
)
from parity.run.checking import Parity
from parity.run.findings import Findings
from parity.run.folder import PARITY

_ROWS_SHOWN = 20


def compose(
    findings: Findings,
    cohorts: Sequence[CohortSummary],
    backend: str,
    parity: Parity,
    warned: Sequence[str],
) -> Iterator[Block]:
    yield Heading(1, findings.title)
    yield Paragraph(
        f"Computed in {backend}, from {' and '.join(c.title for c in cohorts)}.", "muted"
    )
    yield parity.banner
    yield from map(Paragraph, findings.summary)
    for warning in warned:
        yield Paragraph([Span("Warning", "error"), f" {warning}"])
    yield Plots(findings.plots)
    yield from findings.blocks

    if understood := [[one.title, one.credit] for one in cohorts if one.credit]:
        yield Heading(2, "How the files were understood", "understood")
        yield Table(["Data", "Understood as"], understood, "cards")

    yield Heading(2, "Left out", "left-out")
    rows = [[one.title, line] for one in cohorts for line in one.left_out]
    rows += [["The method", line] for line in findings.left_out]
    yield Table(["By", "What and why"], rows, "cards") if rows else Paragraph("Nothing.")

    yield Heading(2, "Files", "files")
    yield Table(["File", "Content"], list(_files(findings, parity)), "cards")


def _files(findings: Findings, parity: Parity) -> Iterator[list[Text]]:
    for name, table in findings.tables.items():
        yield [Span(f"{name}.tsv", "code"), f"{count(len(table), 'row')}: {', '.join(table)}"]
    for name, matrix in findings.matrices.items():
        size = f"{count(matrix.shape[1], 'row')} × {count(len(matrix), 'sample')}"
        yield [Span(f"{name}.tsv", "code"), size]
    if parity.report:
        yield [Span(f"{PARITY}/report.html", "code"), "The validation report, with every check"]


def excerpt(title: str, table: pd.DataFrame) -> list[Block]:
    """The head of a table, under a heading. Nothing if it is empty."""
    if table.empty:
        return []
    if len(table) > _ROWS_SHOWN:
        title = f"{title}: the first {_ROWS_SHOWN} of {len(table):,}"
    rows = [list(map(shown, row)) for row in table.head(_ROWS_SHOWN).itertuples(index=False)]
    return [Heading(2, title), Table([name.replace("_", " ") for name in table], rows)]


def shown(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    if pd.isna(cell):
        return "NA"
    return f"{cell:,.0f}" if 100 <= abs(cell) < 1e12 else number(cell)
