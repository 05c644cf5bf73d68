"""Find the delimiter and the header of a table in text, and split its rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from parity.readers.cells import is_number_like
from python_impl.inputs.tables import InputError

_FIRST_ROWS = 50
_QUOTED_CELL = re.compile(r'(^|\t) *"[^\t]*" *(\t|$)', re.MULTILINE)


@dataclass(frozen=True)
class Layout:
    path: Path
    delimiter: str
    header: list[str]

    def rows(self, text: str) -> Iterator[list[str]]:
        """The rows that are not blank, as trimmed cells, each as long as the header."""
        width = len(self.header)
        for row, _ in _split(text, self.delimiter, strict=True):
            if len(row) < width - _margin(self.header) or any(row[width:]):
                raise InputError(
                    f"{self.path}: the row that starts {row[0][:60]!r} has {len(row)} cells, "
                    f"but the header has {width}"
                )
            yield row[:width] + [""] * (width - len(row))


def find_layout(text: str, path: Path) -> tuple[Layout, str]:
    """The layout of the table that `text` starts with, and the text under its header."""
    delimiter, width = _find_delimiter(text, path)
    first = list(islice(_split(text, delimiter), _FIRST_ROWS))
    if not first:
        raise InputError(f"{path} is empty")
    position = _find_header([row for row, _ in first], width)
    header, end = first[position]
    under = [row for row, _ in first[position + 1 :]]
    # R's write.table gives the column of row names no heading. A delimiter that ends each row
    # also makes the rows longer, but leaves the last column empty.
    if under and len(under[0]) == len(header) + 1 and any(row[-1] for row in under):
        header = ["", *header]
    return Layout(path, delimiter, header), text[end:]


def has_bare_quotes(text: str, delimiter: str) -> bool:
    """Between tabs most programs quote nothing, so a lone quotation mark is part of a name."""
    if delimiter != "\t" or '"' not in text or _QUOTED_CELL.search(text):
        return False
    return len({line.count("\t") for line in text.split("\n") if line.strip()}) == 1


def _split(text: str, delimiter: str, strict: bool = False) -> Iterator[tuple[list[str], int]]:
    """Each row that is not blank, and where it ends."""
    stream = io.StringIO(text)
    quote = None if has_bare_quotes(text, delimiter) else '"'
    for cells in csv.reader(
        stream, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict
    ):
        row = [cell.strip() for cell in cells]
        if any(row):
            yield row, stream.tell()


def _find_delimiter(text: str, path: Path) -> tuple[str, int]:
    """The one that splits most of the first lines into one number of cells; and that number."""
    lines = list(islice(filter(str.strip, io.StringIO(text)), _FIRST_ROWS))
    # Spaces come last, since they also stand inside cells.
    for delimiters in ("\t;,", " "):
        found = []
        for delimiter in delimiters:
            split = (_width(line, delimiter) for line in lines if delimiter in line)
            widths = Counter(width for width in split if width > 1)
            if 2 * widths.total() >= sum(not line.startswith("#") for line in lines) and widths:
                count, width = max((count, width) for width, count in widths.items())
                found.append((count, delimiter, width))
        if found:
            return max(found, key=lambda one: one[0])[1:]
    if not lines:
        raise InputError(f"{path} is empty")
    raise InputError(
        f"{path} must be a table with tabs, commas or semicolons between its columns, "
        f"but starts with {lines[0].strip()[:60]!r}"
    )


def _width(line: str, delimiter: str) -> int:
    if '"' not in line and delimiter != " ":
        return line.count(delimiter) + 1
    try:
        return len(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
    except csv.Error:
        # The wrong delimiter makes a long line one cell, of more than csv accepts.
        return 1


def _find_header(rows: list[list[str]], width: int) -> int:
    """The first row that is not a title, a comment, or names of groups of columns."""
    filled = max((len(row) - _margin(row) for row in rows if len(row) <= width), default=width)
    is_full = [len(row) - _margin(row) >= filled - 1 and _has_no_gap(row, filled) for row in rows]
    comments = next((n for n, row in enumerate(rows) if not row[0].startswith("#")), len(rows))
    # cBioPortal has four full rows of comments above its header. A single one is the header.
    if comments and sum(is_full[:comments]) == 1 == is_full[comments - 1]:
        heading = rows[comments - 1]
        if len(heading) == width and not heading[0].startswith("# "):
            return comments - 1
    candidates = [n for n in range(comments, len(rows)) if any(rows[n][1:])] or [0]
    full = next((n for n in candidates if is_full[n]), None)
    # A header with a gap must not give way to a row of data.
    if full is not None and not any(map(is_number_like, rows[full])):
        return full
    return candidates[0]


def _has_no_gap(row: list[str], filled: int) -> bool:
    return all(row[1:filled]) and not row[0].startswith("sep=")


def _margin(row: list[str]) -> int:
    """How many empty cells end the row."""
    return next((n for n, cell in enumerate(reversed(row)) if cell), len(row))
