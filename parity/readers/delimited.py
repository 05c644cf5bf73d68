"""Read the numbers of a large table in text, a block at a time."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from mmap import mmap
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv as arrow_csv

from parity.readers import limits
from parity.readers.cells import MISSING, decimal_mark, doubtful_point, is_number_like, plain
from parity.readers.layout import Layout, find_layout, has_bare_quotes
from parity.readers.sheet import GENE_HEADING, ID_HEADING, Columns, Sheet
from python_impl.inputs.tables import Floats, InputError

_HEAD_ROWS, _HEAD_CELLS = 1000, 200_000
# Arrow pays for every column in every block, so a wide table takes larger blocks.
_CHARACTERS_PER_COLUMN = 500
# Past this, that would cost more than going cell by cell.
_MOST_COLUMNS_FOR_ARROW = 15_000
# From here on, counting the lines first is cheap beside finding out too late.
_VALUES_BEFORE_COUNTING = 40_000_000
_FIREHOSE_COUNTS = ("raw_count", "raw_counts", "read_count")

Block = tuple[NDArray[np.floating], list[list[str]]]


def read_delimited(path: Path, blocks: Callable[[], Iterator[str]]) -> Sheet:
    """`blocks` gives the text in whole lines, from its start each time that it is called."""
    text = blocks()
    layout, body = find_layout(next(text, ""), path)
    _require_header(layout)
    count = max(2, min(_HEAD_ROWS, _HEAD_CELLS // len(layout.header)))
    head = list(islice(layout.rows(body), count))
    measures: list[str] = []
    if layout.header[0] == "Hybridization REF" and head and not any(map(is_number_like, head[0])):
        measures, body = head.pop(0), body.lstrip("\n").partition("\n")[2]
    if not head:
        raise InputError(f"{path} has no rows under its header")
    columns = _one_measure(Columns.find(layout.header, head, path), measures, path)
    cells = [row[n] for row in head for n in columns.values]
    if cell := doubtful_point(cells):
        raise InputError(
            f"{path} has {cell!r} among whole numbers, so its point may mark thousands. "
            "Save the table with no such marks, or with the same decimals in every cell"
        )
    parser = _Parser(layout, columns, decimal_mark(cells, layout.delimiter))
    size = _CHARACTERS_PER_COLUMN * len(layout.header) if parser.suits_arrow else 1
    joined = _at_least(chain([body], text), size)
    numbers, labels = zip(*parser.parse_all(_within_limit(joined, parser, blocks)), strict=True)
    names = [list(chain.from_iterable(parts)) for parts in zip(*labels, strict=True)]
    pa.default_memory_pool().release_unused()
    sheet = columns.sheet(np.concatenate(numbers, axis=1, dtype=np.float64), names)
    if not measures:
        return sheet
    holds_counts = measures[columns.values[0]] in _FIREHOSE_COUNTS
    unused = sorted(set(measures[1:]) - {measures[columns.values[0]]})
    return Sheet(sheet.values, True, holds_counts, [(unused, "measure", "beside the counts")])


@dataclass(frozen=True)
class _Parser:
    layout: Layout
    columns: Columns
    mark: str

    @property
    def suits_arrow(self) -> bool:
        return len(self.layout.header) <= _MOST_COLUMNS_FOR_ARROW

    def parse_all(self, blocks: Iterable[str]) -> Iterator[Block]:
        """Two blocks are parsed while the next is unzipped."""
        with ThreadPoolExecutor(2) as pool:
            pending = []
            for text in blocks:
                pending.append(pool.submit(self.parse, text))
                if len(pending) > 2:
                    yield pending.pop(0).result()
            yield from (last.result() for last in pending)

    def parse(self, text: str) -> Block:
        if self.suits_arrow:
            with suppress(pa.ArrowInvalid):
                return self._parse_tidy(text)
        # Cell by cell, which forgives stray spaces and can say where a fault is.
        rows = list(self.layout.rows(text))
        labels = [[row[position] for row in rows] for position in self.columns.labels]
        return _narrowed(self.columns.parse(rows, self.mark, self.layout.path)), labels

    def _parse_tidy(self, text: str) -> Block:
        content, delimiter = text.encode(), self.layout.delimiter
        labels, values = (
            [str(n) for n in one] for one in (self.columns.labels, self.columns.values)
        )
        table = arrow_csv.read_csv(
            pa.py_buffer(content),
            arrow_csv.ReadOptions(
                column_names=[str(n) for n in range(len(self.layout.header))],
                block_size=len(content) + 1,
                use_threads=False,
            ),
            arrow_csv.ParseOptions(
                delimiter=delimiter, quote_char=False if has_bare_quotes(text, delimiter) else '"'
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(labels, pa.string())
                | dict.fromkeys(values, pa.float64()),
                include_columns=labels + values,
                null_values=MISSING,
                decimal_point=self.mark,
            ),
        ).columns
        names = [column.to_pylist() for column in table[: len(labels)]]
        if any(name.lstrip().startswith('"') for name in names[0]):
            raise pa.ArrowInvalid("a space before a quotation mark")
        chunks = [chunk for column in table[len(labels) :] for chunk in column.chunks]
        numbers = pa.chunked_array(chunks, pa.float64()).to_numpy().reshape(len(values), -1)
        return _narrowed(numbers), names


def _narrowed(numbers: Floats) -> NDArray[np.floating]:
    """In half the memory where that loses nothing, as for counts, until the blocks are joined."""
    with np.errstate(over="ignore", under="ignore"):
        narrow = numbers.astype(np.float32)
    kept = narrow if np.array_equal(narrow, numbers) else numbers
    # Mapped memory goes back to the system when it is freed. A thread's heap would hold on to it.
    held = np.ndarray(kept.shape, kept.dtype, mmap(-1, max(1, kept.nbytes)))
    held[:] = kept
    return held


def _require_header(layout: Layout) -> None:
    corner, *names = layout.header
    heading = plain(corner)
    is_heading = not heading or ID_HEADING.fullmatch(heading) or GENE_HEADING.fullmatch(heading)
    # 'gene1' is a gene, not a heading.
    if all(map(is_number_like, names)) and not (is_heading and not heading[-1:].isdigit()):
        raise InputError(
            f"{layout.path} starts with numbers, {layout.header[:3]}. Add a row of column names, "
            "or head the first column 'id' if these are names. For HTSeq's files, give the folder"
        )


def _one_measure(columns: Columns, measures: list[str], path: Path) -> Columns:
    """Firehose may give each sample several columns, which a second row of names tells apart."""
    present = {measures[n] for n in columns.values} if measures else set()
    if len(present) <= 1:
        return columns
    if values := [n for n in columns.values if measures[n] in _FIREHOSE_COUNTS]:
        return replace(columns, values=values)
    raise InputError(f"{path} has {sorted(present)[:5]} for each sample. Keep one of them")


def _at_least(blocks: Iterable[str], characters: int) -> Iterator[str]:
    held = ""
    for text in blocks:
        held += text
        if len(held) >= characters:
            yield held
            held = ""
    if held:
        yield held


def _within_limit(
    blocks: Iterable[str], parser: _Parser, again: Callable[[], Iterator[str]]
) -> Iterator[str]:
    width, path = len(parser.columns.values), parser.layout.path
    values, is_counted = 0, False
    for text in blocks:
        if not is_counted:
            values += text.count("\n") * width
        if not is_counted and values > min(_VALUES_BEFORE_COUNTING, limits.VALUES):
            lines = -1
            for ahead in again():
                lines += ahead.count("\n")
                limits.require_at_most(limits.VALUES, lines * width, "values", path)
            is_counted = True
        yield text
