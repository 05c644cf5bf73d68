"""The text of a table, whichever way it is stored."""

from collections.abc import Iterator
from pathlib import Path

from parity.readers.text import open_text, read_block
from parity.readers.workbook import is_workbook, sheet_text

_BLOCK_CHARACTERS = 2**21


def text_blocks(path: Path) -> Iterator[str]:
    """Whole lines, a few megabytes at a time."""
    if is_workbook(path):
        yield sheet_text(path)
        return
    with open_text(path) as stream:
        # The first block must hold the header and some rows, however long they are.
        first = read_block(stream, _BLOCK_CHARACTERS, path)
        while first.count("\n") < 10 and (more := read_block(stream, 1, path)):
            first += more
        yield first
        while text := read_block(stream, _BLOCK_CHARACTERS, path):
            yield text
