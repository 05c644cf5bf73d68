"""One page on the audits of the built-in ports."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from parity.comparison.evidence import Report, Verdict
from parity.report import overview
from parity.report.document import Block, Heading, Listing, Paragraph, Span, Table, Text, join
from parity.report.findings import grouped
from parity.report.pages import write_page

TITLE = "Python's survival and genomics libraries against R"
_FAIRNESS = (
    "Each library is called as its documentation says, with its thresholds tightened and with the "
    "scaling that it leaves to the user. The cohorts are synthetic, and some are awkward on "
    "purpose: with constant or duplicate genes, or a likelihood without a maximum. A disagreement "
    "means that an answer is not R's. That may be a fault, a documented choice, or a solver that "
    "does not reach the tolerance. An error is a refusal, a crash or the time limit, where R "
    "answers. Only the functions named here were tried."
)


def write_ecosystem(reports: Mapping[str, Report], folder: Path, command: str) -> None:
    rows = [
        (name, _version(name, report), c.method, c.cohort, c.case, c.verdict, c.summary)
        for name, report in reports.items()
        for c in report.checks
    ]
    columns = ["library", "version", "method", "cohort", "case", "verdict", "summary"]
    tables = {"checks": pd.DataFrame(rows, columns=columns)}
    write_page(folder, TITLE, list(_blocks(reports, command)), tables)


def _version(name: str, report: Report) -> str:
    return report.audit.versions.get(name, "unknown") if report.audit else "unknown"


def _blocks(reports: Mapping[str, Report], command: str) -> Iterator[Block]:
    yield Heading(1, TITLE)
    yield Paragraph(_FAIRNESS)
    yield overview.reference(next(iter(reports.values())).model_copy(update={"checks": []}))
    rows: list[list[Text]] = []
    for name, report in reports.items():
        for method in dict.fromkeys(check.method for check in report.checks):
            verdicts = [check.verdict for check in report.checks if check.method == method]
            causes = [
                group.title
                for group in grouped(report)
                if group.method == method and group.entries[0].check.finding
            ]
            library = Span(f"{name} {_version(name, report)}", anchor=name)
            tally = join(" ", overview.tally(verdicts))
            rows.append([library, method, tally, "\n".join(dict.fromkeys(causes))])
    yield Table(["Library", "Method", "Checks", "Causes"], rows, "cards")
    yield Listing(command)
    for name, report in reports.items():
        yield from _library(name, report)


def _library(name: str, report: Report) -> Iterator[Block]:
    yield Heading(2, f"{name} {_version(name, report)}", name)
    if report.audit:
        yield Paragraph(" ".join(report.audit.about.split()))
    yield Paragraph(f"The whole audit is in {name}/report.html.", "key")
    groups = [group for group in grouped(report) if group.verdict != Verdict.NOT_RUN]
    yield Table(["Finding", "For example"], [[g.heading, g.example] for g in groups], "cards")
    for smallest in report.audit.smallest if report.audit else ():
        files = ", ".join(f"{name}/smallest/{file}" for file in smallest.files)
        heading = Span(f"Smallest input, {smallest.method}.", "strong")
        yield Paragraph([heading, f" {smallest.summary}\n", Span(files, "muted")])
