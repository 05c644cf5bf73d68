"""The bytes of a chip's layout: a text CDF, a binary CDF or a probe table."""

import struct
from collections.abc import Iterator

import numpy as np

from python_impl.inputs.chip import NO_CELL, ChipLayout

_CELL_COLUMNS = (
    "X Y PROBE FEAT QUAL EXPOS POS CBASE PBASE TBASE ATOM INDEX CODONIND CODON REGIONTYPE REGION"
)
# The target's base is A throughout, so T marks a perfect match.
_PERFECT, _MISMATCH, _TARGET = "T", "A", "A"


def probe_table(layout: ChipLayout) -> bytes:
    heading = "Probe Set Name\tProbe X\tProbe Y\tProbe Interrogation Position\tProbe Sequence"
    names = layout.probe_sets.repeat(layout.sizes)
    lines = [
        f"{name}\t{x}\t{y}\t13\t{sequence.decode()}\tAntisense\n"
        for name, (x, y), sequence in zip(names, layout.pm.tolist(), layout.sequences, strict=True)
        if sequence
    ]
    return "".join([f"{heading}\tTarget Strandedness\n", *lines]).encode()


def text_cdf(layout: ChipLayout) -> bytes:
    assert layout.shape is not None
    (rows, columns), units = layout.shape, layout.sizes.size
    lines = ["[CDF]", "Version=GC3.0", "", "[Chip]", f"Name={layout.chip}", f"Rows={rows}"]
    lines += [f"Cols={columns}", f"NumberOfUnits={units}", f"MaxUnit={units}", "NumQCUnits=0"]
    lines += ["ChipReference=", ""]
    for unit, (name, atoms, cells) in enumerate(_units(layout), 1):
        counts = [f"NumAtoms={atoms}", f"NumCells={len(cells)}"]
        lines += [f"[Unit{unit}]", "Name=NONE", "Direction=2", *counts, f"UnitNumber={unit}"]
        lines += ["UnitType=3", "NumberBlocks=1", "", f"[Unit{unit}_Block1]", f"Name={name}"]
        lines += ["BlockNumber=1", *counts, "StartPosition=0", f"StopPosition={atoms - 1}"]
        lines += ["CellHeader=" + _CELL_COLUMNS.replace(" ", "\t")]
        lines += [
            f"Cell{number}={x}\t{y}\tN\tcontrol\t{name}\t{atom}\t13\t{_TARGET}\t{base}\t{_TARGET}"
            f"\t{atom}\t{y * columns + x}\t-1\t-1\t99\t"
            for number, (atom, x, y, base) in enumerate(cells, 1)
        ]
        lines += [""]
    return "\r\n".join(lines).encode()


def binary_cdf(layout: ChipLayout) -> bytes:
    assert layout.shape is not None
    units = []
    for unit, (name, atoms, cells) in enumerate(_units(layout), 1):
        count, in_atom = len(cells), len(cells) // atoms
        parts = [
            struct.pack("<HBiiiiB", 1, 2, atoms, 1, count, unit, in_atom),
            struct.pack("<iiBBii64s", atoms, count, in_atom, 2, 0, 0, name.encode()),
        ]
        for atom, x, y, base in cells:
            parts.append(struct.pack("<iHHi2s", atom, x, y, atom, (base + _TARGET).encode()))
        units.append(b"".join(parts))
    header = struct.pack("<iiHHiii", 67, 1, *layout.shape[::-1], len(units), 0, 0)
    header += np.array(layout.probe_sets, "S64").tobytes()
    positions = np.cumsum([len(header) + 4 * len(units), *map(len, units[:-1])])
    return b"".join([header, positions.astype("<i4").tobytes(), *units])


LAYOUT_FORMS = {"text CDF": text_cdf, "binary CDF": binary_cdf, "probe table": probe_table}


def _units(layout: ChipLayout) -> Iterator[tuple[str, int, list[tuple[int, int, int, str]]]]:
    """Each probe set's name, number of pairs, and cells: atom, x, y and base. Last atom first."""
    pairs = np.split(np.stack([layout.pm, layout.mm], axis=1), layout.sizes.cumsum()[:-1])
    for name, of_set in zip(layout.probe_sets, pairs, strict=True):
        cells = [
            (atom, x, y, base)
            for atom, pair in enumerate(of_set.tolist())
            for (x, y), base in zip(pair, (_PERFECT, _MISMATCH), strict=True)
            if x != NO_CELL
        ]
        yield name, len(of_set), cells[::-1]
