"""What an audit found, cause by cause, and the smallest inputs that show it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from parity.comparison.evidence import Audit, Check, Report, Verdict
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
)
from parity.report.overview import Entry, badge, entries

SMALLEST = "smallest"


@dataclass(frozen=True)
class Group:
    """The checks of one method that have the same verdict for the same reason."""

    method: str
    verdict: Verdict
    title: str
    entries: list[Entry]

    @property
    def heading(self) -> list[Text]:
        name = Span(f"{self.method}: {self.title}", "strong")
        return [badge(self.verdict), " ", name, f" ({count(len(self.entries), 'check')})"]

    @property
    def example(self) -> str:
        check = self.entries[0].check
        if self.verdict == Verdict.NOT_RUN:
            return "\n".join(dict.fromkeys(entry.check.summary for entry in self.entries))
        return f"On {check.cohort} ({check.case}): {check.summary}"


def grouped(report: Report) -> list[Group]:
    """Every check that does not simply agree, the gravest first."""
    groups: dict[tuple[str, Verdict, str], list[Entry]] = defaultdict(list)
    for entry in entries(report):
        if entry.check.verdict != Verdict.AGREE:
            groups[entry.check.method, entry.check.verdict, _title(entry.check)].append(entry)
    found = [Group(*key, members) for key, members in groups.items()]
    return sorted(found, key=lambda group: -list(Verdict).index(group.verdict))


def scope(audit: Audit) -> str:
    parts = [f"{', '.join(names) or 'none'} of {method}" for method, names in audit.outputs.items()]
    return f"Outputs compared: {'; '.join(parts)}."


def findings(report: Report, audit: Audit) -> Iterator[Block]:
    yield Heading(2, "Findings", "findings")
    declared = ", ".join(audit.declared) or "none"
    about = " ".join(audit.about.split())
    yield Paragraph(
        f"{about} Below, Python means this port. Conventions that it declares: {declared}.".strip()
    )
    yield Paragraph(scope(audit))
    groups = grouped(report)
    if any(entry.check.finding for group in groups for entry in group.entries):
        yield Paragraph(
            "A cause is found by doing the method that way on purpose, with survparity's own "
            "code, and comparing the result with the port's.",
            "key",
        )
    rows: list[list[Text]] = [
        [
            join("\n", [group.heading, *(Span(text, "muted") for text in _meanings(group, audit))]),
            group.example,
            join(" ", (Span(str(entry.number), anchor=entry.anchor) for entry in group.entries)),
        ]
        for group in groups
    ]
    yield Table(["Finding", "For example", "Checks"], rows, "cards")
    if audit.smallest:
        yield Heading(2, "Smallest failing inputs", SMALLEST)
    for smallest in audit.smallest:
        yield Heading(3, f"{smallest.method}: {smallest.title}")
        yield Paragraph(smallest.summary)
        for name, text in smallest.files.items():
            yield Fold(f"{SMALLEST}/{name}", [Listing(text)], is_open=name.endswith(".tsv"))


def _title(check: Check) -> str:
    if check.finding:
        return check.finding.title
    return {Verdict.ERROR: "No answer", Verdict.NOT_RUN: "Not compared"}.get(
        check.verdict, check.summary
    )


def _meanings(group: Group, audit: Audit) -> list[str]:
    finding = group.entries[0].check.finding
    return [audit.causes[key] for key in finding.keys] if finding else []
