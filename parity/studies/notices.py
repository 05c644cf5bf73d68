"""What a study's page says of R: whether it ran, whether it agrees, and its warnings."""

from collections.abc import Iterable, Iterator

from parity.report.document import Block, Heading, Paragraph, Span, Table, plain, spans
from parity.studies.backends import Backends

AGREE = Span("R and Python agree", "agree")
DIFFER = Span("R and Python differ", "disagree")


def disagreements(blocks: Iterable[Block]) -> list[str]:
    """Read from the page, so that the exit code cannot say otherwise."""
    texts = [block.text for block in blocks if isinstance(block, Paragraph)]
    return [plain(text) for text in texts if DIFFER in spans(text)]


def r_notices(backends: Backends) -> Iterator[Block]:
    """For the top of a page: why any of R's cells are empty."""
    if backends.engine is None:
        yield Paragraph([Span("R was not run.", "strong"), f" {backends.why_no_r}"])
    for title, why in sorted(backends.r_failures.items()):
        yield Paragraph([Span("R failed", "error"), f" at {title}. {why}"])


def r_warnings(backends: Backends) -> Iterator[Block]:
    warned = [
        [title, "\n".join(dict.fromkeys(heard))]
        for title, heard in sorted(backends.r_warnings.items())
        if heard
    ]
    if warned:
        yield Heading(3, "R's warnings")
        yield Table(["Analysis", "Warning"], warned, "cards")
