"""Print the head of a report to a terminal."""

import rich.table
import rich.text
from rich.console import Console
from rich.padding import Padding

from parity.evidence import Report
from parity.report import overview
from parity.report.document import Table, Text, spans, visible
from parity.report.findings import grouped, scope

_STYLES = {
    "strong": "bold",
    "agree": "green",
    "explained": "blue",
    "disagree": "bold red",
    "error": "bold yellow",
    "not-run": "dim",
}
# As many as fit in 80 columns beside the cohorts' names.
_METHODS_ACROSS = 12


def print_summary(report: Report, console: Console) -> None:
    """Print the grid, each disagreement or error, and last the outcome."""
    _print_grid(overview.grid(report), console)
    for group in grouped(report) if report.audit else ():
        console.print(_styled(["\n", *group.heading]))
        console.print(Padding.indent(_styled(group.example), 2))
    for entry in () if report.audit else overview.problems(report):
        console.print(_styled(["\n", overview.badge(entry.check.verdict), " ", entry.link]))
        console.print(Padding.indent(_styled(overview.diagnosis(entry.check)), 2))
    console.print()
    if report.audit:
        console.print(_styled(scope(report.audit)))
    for paragraph in (overview.reference, overview.totals, overview.outcome):
        console.print(_styled(paragraph(report).text))


def _print_grid(grid: Table, console: Console) -> None:
    """Methods are lettered, since their names would not fit across the screen."""
    for start in range(2, len(grid.headers), _METHODS_ACROSS):
        columns = slice(start, start + _METHODS_ACROSS)
        methods = {chr(ord("A") + n): name for n, name in enumerate(grid.headers[columns])}
        table = rich.table.Table(box=None, pad_edge=False)
        table.add_column(grid.headers[0], max_width=21, overflow="fold")
        for header in [grid.headers[1], *methods]:
            table.add_column(header, min_width=2)
        for row in grid.rows:
            table.add_row(*map(_styled, [*row[:2], *row[columns]]))
        console.print(table)
        console.print(_styled(["\n", "  ".join(map("=".join, methods.items()))]))
        console.print(_styled(overview.grid_key().text))


def _styled(text: Text) -> rich.text.Text:
    """Rich reads no markup in a `Text`."""
    parts = [(visible(span.text), _STYLES.get(span.style, "")) for span in spans(text)]
    return rich.text.Text.assemble(*parts)
