"""Print the head of a report to a terminal."""

from collections import defaultdict

import rich.table
import rich.text
from rich.console import Console
from rich.padding import Padding

from parity.comparison.evidence import Report
from parity.report import overview
from parity.report.document import Span, Text, join, spans, visible
from parity.report.findings import grouped, scope

_STYLES = {
    "strong": "bold",
    "agree": "green",
    "explained": "blue",
    "disagree": "bold red",
    "error": "bold yellow",
    "not-run": "dim",
}


def print_summary(report: Report, console: Console) -> None:
    """Print a line for each method, each problem or regression, and last the outcome."""
    _print_methods(report, console)
    for group in grouped(report) if report.audit else ():
        console.print(_styled(["\n", *group.heading]))
        console.print(Padding.indent(_styled(group.example), 2))
    for entry in () if report.audit else overview.problems(report):
        console.print(_styled(["\n", overview.badge(entry.check.verdict), " ", entry.link]))
        console.print(Padding.indent(_styled(overview.diagnosis(entry.check)), 2))
    console.print()
    for one in report.regressions or ():
        change = f" {overview.regression_name(one)}: {overview.regression_change(one)}"
        console.print(_styled([Span("✗ regression", "disagree"), change]), soft_wrap=True)
    if report.audit:
        console.print(_styled(scope(report.audit)))
    for paragraph in (overview.reference, overview.totals, overview.outcome):
        console.print(_styled(paragraph(report).text))


def _print_methods(report: Report, console: Console) -> None:
    verdicts = defaultdict(list)
    for entry in overview.entries(report):
        verdicts[entry.check.method].append(entry.check.verdict)
    table = rich.table.Table(box=None, pad_edge=False, show_header=False)
    for method, own in verdicts.items():
        table.add_row(_styled(method), _styled(join("  ", overview.tally(own))))
    console.print(table)


def _styled(text: Text) -> rich.text.Text:
    """Rich reads no markup in a `Text`."""
    parts = [(visible(span.text), _STYLES.get(span.style, "")) for span in spans(text)]
    return rich.text.Text.assemble(*parts)
