"""Read a CEL file, whichever of its three forms it has."""

import re

import numpy as np

from python_impl.affymetrix.cel_calvin import read_calvin
from python_impl.affymetrix.cel_text import read_text
from python_impl.affymetrix.content import Cursor, FormatError, header_shape, opened
from python_impl.inputs.chip import CelFile
from python_impl.inputs.microarrays import File, read_file_name
from python_impl.inputs.tables import Floats

_BINARY_START, _CALVIN_START = b"\x40\0\0\0\x04\0\0\0", b"\x3b\x01"
_BINARY_CELL = np.dtype([("mean", "<f4"), ("sd", "<f4"), ("pixels", "<i2")])
_COORDINATE_BYTES, _SUBGRID_BYTES = 4, 56


def read_cel(file: File) -> CelFile:
    """Read text (version 3), binary (version 4) or Calvin, gzipped or not.

    Masked cells and outliers keep their intensities, as they do in affy.
    Raises InputError, naming the file, if it is truncated, corrupt or too large.
    """
    with opened(read_file_name(file, "file"), "a CEL file") as data, np.errstate(invalid="ignore"):
        if data.startswith(_CALVIN_START):
            chip, intensity = read_calvin(data)
        else:
            read = _read_binary if data.startswith(_BINARY_START) else read_text
            header, intensity = read(data)
            chip = _chip_type(header)
        if not (intensity.min() >= 0 and intensity.max() < np.inf):
            y, x = np.argwhere(~((intensity >= 0) & np.isfinite(intensity)))[0]
            raise FormatError(f"the cell at x = {x}, y = {y} has the intensity {intensity[y, x]}")
    return CelFile(chip=chip, intensity=intensity)


def _chip_type(header: bytes) -> str:
    """It is a field of the scanner's header, with the ending of a library file."""
    named = re.search(rb"\x14 *([^\x14\s]{1,200})\.1sq", header)
    return named[1].decode("latin-1") if named else ""


def _read_binary(data: bytes) -> tuple[bytes, Floats]:
    cursor = Cursor(data, "<")
    *sides, cells = cursor.fields("8xiii")
    header = cursor.text()
    # Writers differ on which side comes first, but the text header names them.
    rows, columns = header_shape(header)
    if sorted(sides) != sorted([rows, columns]) or cells != rows * columns:
        raise FormatError(
            f"it claims {cells} cells in {sides[0]} × {sides[1]}, but its header says "
            f"{columns} × {rows}"
        )
    _algorithm, _parameters = cursor.text(), cursor.text()
    outliers, masked, subgrids = cursor.fields("4xIII")
    means = cursor.array(_BINARY_CELL, cells)["mean"]
    cursor.take((outliers + masked) * _COORDINATE_BYTES + subgrids * _SUBGRID_BYTES)
    return header, means.astype(float).reshape(rows, columns)
