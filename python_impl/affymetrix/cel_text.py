"""CEL files as text: version 3."""

import re

import numpy as np
from numpy.typing import NDArray

from python_impl.affymetrix.content import FormatError, header_shape, number_of, shown
from python_impl.inputs.tables import Floats
from python_impl.runtime.jit import compiled

_CELLS_START = re.compile(rb"NumberCells=.*\s+CellHeader=X\s+Y\s+MEAN\b.*\n")
_CELL_LINE = re.compile(rb" *(\d{1,9})[ \t]+(\d{1,9})[ \t]+(\S{1,40})[ \t].*\n")
_LONGEST_HEADER = 2**16
_SHORTEST_LINE = len("0 0 0 \n")
_NEWLINE, _SPACE, _TAB, _POINT, _ZERO = b"\n \t.0"
# Whole numbers of up to 15 digits are exact, so their quotient is rounded just once.
_EXACT_DIGITS = 15
_UNREAD = -np.inf


def read_text(data: bytes) -> tuple[bytes, Floats]:
    """The header, and the intensities as rows × columns."""
    if not data.startswith(b"[CEL]"):
        raise FormatError(f"it begins with {shown(data[:8])}, as no form of CEL file does")
    section = data.find(b"\n[INTENSITY]", 0, _LONGEST_HEADER)
    found = _CELLS_START.search(data, max(section, 0), section + 1024)
    if section < 0 or not found:
        raise FormatError("it is truncated or corrupt: no list of intensities follows the header")
    header, position = data[:section], found.end()
    rows, columns = header_shape(header)
    if (cells := number_of(b"NumberCells", found[0])) != rows * columns:
        raise FormatError(f"it claims {cells} cells, but its header says {columns} × {rows}")
    if cells * _SHORTEST_LINE > len(data) - position:
        raise FormatError(f"it is truncated: it is too short for {columns} × {rows} cells")
    intensity = np.full((rows, columns), _UNREAD)
    letters = np.frombuffer(data, np.uint8)[: data.rfind(b"\n") + 1]
    while cells:
        position, cells = _read_plain_lines(letters, position, cells, intensity)
        if cells:
            position, cells = _read_odd_line(data, position, intensity), cells - 1
    _require_whole_lists(data[position:])
    return header, intensity


@compiled
def _read_plain_lines(
    letters: NDArray[np.uint8], position: int, cells: int, intensity: Floats
) -> tuple[int, int]:
    """Read lines while x, y and the mean are plain decimals. `letters` ends with a newline.

    Returns where it stopped, and how many cells are still due.
    """
    # Unsigned indices spare each access a test for a negative one.
    at, one = np.uint64(position), np.uint64(1)
    while cells > 0 and position < letters.size:
        x = y = number = 0
        divisor = 1
        for field in range(3):
            x, y, number = y, number, 0
            while letters[at] == _SPACE:
                at += one
            digits = 0
            while _ZERO <= letters[at] <= _ZERO + 9:
                number = number * 10 + (letters[at] - _ZERO)
                at, digits = at + one, digits + 1
            if field == 2 and letters[at] == _POINT:
                at += one
                while _ZERO <= letters[at] <= _ZERO + 9:
                    number = number * 10 + (letters[at] - _ZERO)
                    at, digits, divisor = at + one, digits + 1, divisor * 10
            if not 0 < digits <= _EXACT_DIGITS or (letters[at] != _TAB and letters[at] != _SPACE):
                return position, cells
            at += one
        if y >= intensity.shape[0] or x >= intensity.shape[1] or intensity[y, x] != _UNREAD:
            break
        intensity[y, x] = number / divisor
        while letters[at] != _NEWLINE:
            at += one
        at += one
        position, cells = int(np.int64(at)), cells - 1
    return position, cells


def _read_odd_line(data: bytes, position: int, intensity: Floats) -> int:
    """Read a line such as one with an exponent, or say what is wrong with it."""
    line = _CELL_LINE.match(data, position)
    try:
        if line and intensity[int(line[2]), int(line[1])] == _UNREAD:
            intensity[int(line[2]), int(line[1])] = float(line[3])
            return line.end()
        problem = "repeats a cell" if line else "is not a cell's x, y and intensity"
    except IndexError:
        problem = "is of a cell outside the chip"
    except ValueError:
        problem = "has an intensity that is not a number"
    if data.find(b"\n", position) < 0:
        raise FormatError("it is truncated: it ends among the intensities")
    number = data.count(b"\n", 0, position) + 1
    raise FormatError(f"line {number:,} {problem}: {shown(data[position:].splitlines()[0])}")


def _require_whole_lists(rest: bytes) -> None:
    """Nothing after the intensities is used, but a file that lacks it was cut short."""
    surplus, *sections = (b"\n" + rest).split(b"\n[")
    if surplus.strip():
        raise FormatError("it lists more cells than it claims")
    for name in ("MASKS", "OUTLIERS"):
        section = next((one for one in sections if one.startswith(name.encode())), b"")
        listed = re.findall(rb"\n *\d+[ \t]+\d+", section)
        if b"CellHeader" not in section or len(listed) < number_of(b"NumberCells", section):
            raise FormatError(f"it is truncated: its {name} section is missing or incomplete")
