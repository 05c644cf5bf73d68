"""Read the cells of each probe set from a CDF, in text or binary form."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from python_impl.affymetrix.columns import letters_of, read_columns
from python_impl.affymetrix.content import (
    Cursor,
    FormatError,
    checked_shape,
    header_shape,
    number_of,
    value_of,
)
from python_impl.inputs.tables import Flags, Integers

TEXT_START, BINARY_START = b"[CDF]", b"\x43\0\0\0"
_NAME_BYTES = 64
_BINARY_CELL = np.dtype(
    {
        "names": ["atom", "x", "y", "probe", "target"],
        "formats": ["<i4", "<u2", "<u2", "u1", "u1"],
        "offsets": [0, 4, 6, 12, 13],
    }
)
_TEXT_COLUMNS = {
    "X": pa.int64(),
    "Y": pa.int64(),
    "ATOM": pa.int64(),
    "PBASE": pa.binary(1),
    "TBASE": pa.binary(1),
}
_COMPLEMENT = np.full(256, -1)
_COMPLEMENT[list(b"ACGT")] = list(b"TGCA")


@dataclass(frozen=True)
class Cdf:
    """Cells are listed block by block. A block is a probe set."""

    chip: str
    shape: tuple[int, int]
    names: list[str]
    counts: list[int]
    cells: Integers
    """Cells × (x, y)."""
    atom: Integers
    """A perfect match and its mismatch share a number."""
    perfect: Flags


def read_cdf(data: bytes) -> Cdf:
    return _read_binary(data) if data.startswith(BINARY_START) else _read_text(data)


def _read_text(data: bytes) -> Cdf:
    sections = data.split(b"\n[")
    chip = next((one for one in sections if one.startswith(b"Chip]")), b"")
    shape = header_shape(chip)
    units = [one for one in sections if re.match(rb"Unit\d+\]", one)]
    blocks = [one for one in sections if re.match(rb"Unit\d+_Block\d+\]", one)]
    due = number_of(b"NumberOfUnits", chip), sum(number_of(b"NumberBlocks", one) for one in units)
    if due != (len(units), len(blocks)) or not blocks:
        raise FormatError(
            f"it is truncated or corrupt: it claims {due[0]} units, and has {len(units)} with "
            f"{len(blocks)} of their {due[1]} blocks"
        )
    names, counts, lines = [], [], [b"CELL\t" + value_of(b"CellHeader", blocks[0])]
    for block in blocks:
        header, _, listing = block.partition(b"CellHeader=")
        names.append(value_of(b"Name", header).decode("latin-1"))
        counts.append(number_of(b"NumCells", header))
        lines.append(listing.partition(b"\n")[2].strip(b"\r\n").replace(b"=", b"\t"))
        if len(lines[-1].splitlines()) != counts[-1]:
            raise FormatError(f"'{names[-1]}' does not have the {counts[-1]} cells that it claims")
    table = read_columns(b"\n".join([*lines, b""]), _TEXT_COLUMNS)
    if len(table) != sum(counts):
        raise FormatError("it has a blank line among its cells")
    cells = np.column_stack([table["X"].to_numpy(), table["Y"].to_numpy()])
    perfect = _is_perfect(letters_of(table["PBASE"]), letters_of(table["TBASE"]))
    name = value_of(b"Name", chip).decode("latin-1")
    return Cdf(name, shape, names, counts, cells, table["ATOM"].to_numpy(), perfect)


def _read_binary(data: bytes) -> Cdf:
    cursor = Cursor(data, "<")
    version, columns, rows, units, qc_units = cursor.fields("4xiHHII")
    if version != 1:
        raise FormatError(f"it has format version {version}, and expression chips have version 1")
    shape = checked_shape(rows, columns)
    _reference_sequence = cursor.text()
    unit_names = cursor.array(f"S{_NAME_BYTES}", units)
    cursor.array("<i4", qc_units)
    positions = cursor.array("<u4", units)
    names, counts, listings = [], [], []
    for unit in np.argsort(positions):
        cursor.skip_to(int(positions[unit]))
        (blocks,) = cursor.fields("7xI9x")
        for _ in range(blocks):
            count, name = cursor.fields(f"4xI10x{_NAME_BYTES}s")
            name = unit_names[unit] if blocks == 1 else name
            names.append(name.partition(b"\0")[0].decode("latin-1"))
            counts.append(count)
            listings.append(cursor.take(count * _BINARY_CELL.itemsize))
    found = np.frombuffer(b"".join(listings), _BINARY_CELL)
    cells = np.column_stack([found["x"], found["y"]]).astype(np.int64)
    perfect = _is_perfect(found["probe"], found["target"])
    return Cdf("", shape, names, counts, cells, found["atom"].astype(np.int64), perfect)


def _is_perfect(probe: NDArray[np.uint8], target: NDArray[np.uint8]) -> Flags:
    """A perfect match has the complement of the target's base, in either case."""
    capital = 0xDF
    return (_COMPLEMENT[probe & capital] == (target & capital)).ravel()
