"""Say at the end of a page what it was made with."""

from collections.abc import Iterator, Mapping, Sequence

from parity.comparison.evidence import CohortSummary
from parity.report.document import Block, Heading, Listing, Paragraph, Table
from parity.report.validation import cohort_row


def provenance(
    command: str, cohorts: Sequence[CohortSummary], python: Mapping[str, str], r: Mapping[str, str]
) -> Iterator[Block]:
    """The command, the cohorts with credits and hashes, and the versions of each side."""
    yield Heading(2, "Reproducibility", "reproducibility")
    yield Paragraph("This command reproduces this page:")
    yield Listing(command)
    if cohorts:
        yield Heading(3, "Cohorts")
        headers = ["Cohort", "Size", "Left out", "SHA-256"]
        yield Table(headers, [cohort_row(cohort) for cohort in cohorts], "cards")
    yield Heading(3, "Versions")
    versions = ["\n".join(map(" ".join, side.items())) or "not run" for side in (python, r)]
    yield Table(["Python", "R"], [versions])
