"""A table of expression values, and which of a file's columns make it up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import pandas as pd

from parity.readers.cells import is_missing, is_number_like, plain, to_numbers
from python_impl.inputs.tables import Floats, InputError

GENE_HEADING = re.compile(r".*(gene|probe|entrez|ensembl|symbol|transcript|feature|mirna).*|idref")
ID_HEADING = re.compile(
    r".*(id|ids|name|names|barcode|accession|ref)|(sample|patient|case|subject).*"
)
_ROW_NUMBER_HEADINGS = ("", "x", "index", "unnamed0")
# Headings of names, which may be numbers.
_NAMES = re.compile(r"(entrez(gene)?|gene|probe(set)?|sample|patient)(id)?|id")
# Numbers that describe a gene, as featureCounts and biomaRt write them.
_ANNOTATION = re.compile(r"chr(om|omosome)?|start|end|strand|(gene)?length|width")


@dataclass(frozen=True)
class Sheet:
    values: pd.DataFrame
    """Samples × genes if the file has its samples in columns, as most do. Missing is NaN."""
    is_oriented: bool = False
    """The format leaves no doubt that `values` is samples × genes."""
    holds_counts: bool = False
    """The format says that the values are counts of reads."""
    left_out: list[tuple[list[str], str, str]] = field(default_factory=list)
    """Names, their kind, and why they were not read."""


@dataclass(frozen=True)
class Columns:
    """Positions in `header`."""

    header: list[str]
    labels: list[int]
    """The rows' names. Where the first column is blank, the next stands in."""
    values: list[int]

    @classmethod
    def find(cls, header: list[str], head: Sequence[Sequence[str]], path: Path) -> Self:
        """Tell names, values and annotation apart by the first rows."""
        columns = list(zip(*head, strict=True))
        text = [
            position
            for position, cells in enumerate(columns)
            if _is_text(cells) or _NAMES.fullmatch(plain(header[position]))
        ]
        names = _name_column(header, columns[0], text, path)
        others = {names, *text, *([0] if plain(header[0]) in _ROW_NUMBER_HEADINGS else [])}
        values = [
            position
            for position, name in enumerate(header)
            if position not in others and not _ANNOTATION.fullmatch(plain(name))
        ]
        if not values:
            raise InputError(
                f"{path} has no column of numbers: its first row is {list(head[0][:4])}. "
                "Is it an expression table, with one row of column names?"
            )
        is_cbioportal = header[:2] == ["Hugo_Symbol", "Entrez_Gene_Id"]
        return cls(header, [0, 1] if is_cbioportal else [names], values)

    def parse(self, rows: Sequence[Sequence[str]], mark: str, path: Path) -> Floats:
        """Columns × rows. Raises InputError at the first cell that is not a number."""
        cells = [row[position] for row in rows for position in self.values]
        numbers, is_bad = to_numbers(cells, mark)
        if is_bad.any():
            row, column = divmod(first := int(is_bad.argmax()), len(self.values))
            raise InputError(
                f"{path} has {cells[first][:60]!r} in row {rows[row][self.labels[0]][:60]!r}, "
                f"column {self.header[self.values[column]][:60]!r}. Values must be plain numbers, "
                f"with '{mark}' for decimals and no mark of thousands, under one row of names"
            )
        return numbers.reshape(len(rows), len(self.values)).T

    def sheet(self, numbers: Floats, labels: Sequence[Sequence[str]]) -> Sheet:
        """`numbers` is columns × rows, and `labels` holds the cells of each label column."""
        names = [next(filter(None, map(str.strip, row)), "") for row in zip(*labels, strict=True)]
        heading = self.header[self.labels[0]]
        values = pd.DataFrame(
            numbers, [self.header[position] for position in self.values], names, copy=False
        )
        values.columns.name = heading or None
        used = {self.labels[0], *self.values}
        unused = [name for position, name in enumerate(self.header) if position not in used]
        return Sheet(values, left_out=[(list(filter(None, unused)), "column", "of annotation")])


def _is_text(cells: Sequence[str]) -> bool:
    # A hundred cells settle it, and a table may have 60,000 columns.
    present = [cell for cell in cells[:100] if not is_missing(cell)]
    return 2 * sum(map(is_number_like, present)) < len(present)


def _name_column(header: list[str], first: Sequence[str], text: list[int], path: Path) -> int:
    heading = plain(header[0])
    if 0 in text or GENE_HEADING.fullmatch(heading) or heading.endswith("id"):
        return 0
    is_numbering = list(first) in ([str(n + base) for n in range(len(first))] for base in (0, 1))
    if heading in _ROW_NUMBER_HEADINGS:
        return text[0] if text and (is_numbering or heading == "index") else 0
    present = [cell for cell in first if not is_missing(cell)]
    could_be_names = len(set(present)) == len(present) and not any(
        is_number_like(cell) and not cell.isdigit() for cell in present
    )
    if could_be_names and (not text or heading == "name"):
        return 0
    if text and not could_be_names:
        return text[0]
    raise InputError(
        f"{path} starts with a column of numbers, {header[0][:60]!r}. Put the names of the genes "
        "or samples first, or head that column 'id' if these are their names"
    )
