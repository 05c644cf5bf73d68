"""Build a chip's layout from a CDF, from a probe sequence table, or from both."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from python_impl.affymetrix.cdf import BINARY_START, TEXT_START, Cdf, read_cdf
from python_impl.affymetrix.columns import letters_of, read_columns
from python_impl.affymetrix.content import MOST_CELLS_A_SIDE, FormatError, opened
from python_impl.inputs.chip import NO_CELL, PROBE_LENGTH, ChipLayout, unless_occupied
from python_impl.inputs.collation import collation_key
from python_impl.inputs.microarrays import File, are_bases, read_file_name
from python_impl.inputs.tables import InputError, Integers

_TABLE_COLUMNS = {
    "Probe Set Name": pa.dictionary(pa.int32(), pa.string()),
    "Probe X": pa.int64(),
    "Probe Y": pa.int64(),
    "Probe Sequence": pa.binary(PROBE_LENGTH),
}
_SEQUENCE = f"S{PROBE_LENGTH}"


def read_chip_layout(file: File, *, sequences: File | None = None) -> ChipLayout:
    """Read a CDF, text or binary, or Affymetrix's probe sequence table. Any may be gzipped.

    `sequences` is a probe table that gives a CDF's probes their sequences, which GCRMA needs.
    Raises InputError, naming the file, if one is truncated or corrupt, or if the two disagree.
    """
    layout = _read(read_file_name(file, "file"))
    if sequences is None:
        return layout
    return _with_sequences(layout, _read(read_file_name(sequences, "sequences")))


def _read(path: Path) -> ChipLayout:
    with opened(path, "a CDF or a probe table") as data:
        is_cdf = data.startswith((TEXT_START, BINARY_START))
        return replace(_from_cdf(read_cdf(data)) if is_cdf else _from_table(data), source=str(path))


def _from_table(data: bytes) -> ChipLayout:
    heading = data[:1000].partition(b"\n")[0].decode("utf-8-sig", "replace").strip().split("\t")
    if absent := [name for name in _TABLE_COLUMNS if name not in heading]:
        raise FormatError(f"it does not begin as a CDF, and it has no column '{absent[0]}'")
    table = read_columns(data, _TABLE_COLUMNS)
    if not len(table):
        raise FormatError("it lists no probe")
    named = table["Probe Set Name"].combine_chunks()
    names, place = _in_r_order(named.dictionary.to_pylist())
    probe_set = place[named.indices.to_numpy()]
    letters = letters_of(table["Probe Sequence"])
    if not (sound := are_bases(letters)).all():
        raise FormatError(f"probe {sound.argmin() + 1:,} has a base other than A, C, G and T")
    pm = np.column_stack([table["Probe X"].to_numpy(), table["Probe Y"].to_numpy()])
    _require_inside(pm, (MOST_CELLS_A_SIDE, MOST_CELLS_A_SIDE))
    order = np.argsort(probe_set, kind="stable")
    return ChipLayout(
        probe_sets=names,
        sizes=np.bincount(probe_set),
        pm=pm[order],
        mm=unless_occupied(pm[order] + np.array([0, 1]), pm),
        sequences=letters.view(_SEQUENCE).ravel()[order],
    )


def _from_cdf(cdf: Cdf) -> ChipLayout:
    if not len(cdf.cells):
        raise FormatError("it lists no probe")
    _require_inside(cdf.cells, cdf.shape)
    names, place = _in_r_order(cdf.names)
    if names.has_duplicates:
        raise FormatError(f"it has the probe set '{names[names.duplicated()][0]}' twice")
    probe_set = np.repeat(place, cdf.counts)
    order = np.lexsort([cdf.atom, probe_set])
    perfect, mismatch = order[cdf.perfect[order]], order[~cdf.perfect[order]]
    sizes, partners = (np.bincount(probe_set[c], minlength=len(names)) for c in (perfect, mismatch))
    if (unpaired := (sizes == 0) | ((partners != 0) & (partners != sizes))).any():
        at = unpaired.argmax()
        raise FormatError(
            f"'{names[at]}' has {sizes[at]} perfect-match and {partners[at]} mismatch cells, "
            "so it is not an expression probe set"
        )
    mm = np.full((perfect.size, 2), NO_CELL)
    mm[np.repeat(partners > 0, sizes)] = cdf.cells[mismatch]
    return ChipLayout(
        probe_sets=names,
        sizes=sizes,
        pm=cdf.cells[perfect],
        mm=mm,
        sequences=np.zeros(perfect.size, _SEQUENCE),
        shape=cdf.shape,
        chip=cdf.chip,
    )


def _with_sequences(layout: ChipLayout, table: ChipLayout) -> ChipLayout:
    """Match by cell, after dropping the table's probe sets that the layout lacks, as gcrma does."""
    shared = table.probe_sets.intersection(layout.probe_sets)
    if shared.empty or not table.has_sequence.any():
        raise InputError(f"{table.source} has no sequence for any probe set of {layout.source}")
    table = table.select(shared)
    wanted, offered = (one.pm @ np.array([1, MOST_CELLS_A_SIDE]) for one in (layout, table))
    if (stray := ~np.isin(offered, wanted)).any():
        at = int(stray.argmax())
        raise InputError(
            f"{table.source} does not fit {layout.source}: its probe of '{table.probe_set_of(at)}' "
            f"at x = {table.pm[at, 0]}, y = {table.pm[at, 1]} is not a perfect-match cell there"
        )
    cells, first = np.unique(offered, return_index=True)
    row = pd.Index(cells).get_indexer(wanted)
    return replace(layout, sequences=np.where(row >= 0, table.sequences[first[row]], b""))


def _in_r_order(names: list[str]) -> tuple[pd.Index, Integers]:
    """The names sorted, and the place that each has there."""
    order = sorted(range(len(names)), key=lambda at: collation_key(names[at]))
    return pd.Index(names)[order], np.argsort(order)


def _require_inside(cells: Integers, shape: tuple[int, int]) -> None:
    if (outside := (cells < 0) | (cells >= shape[::-1])).any():
        x, y = cells[outside.any(axis=1).argmax()]
        raise FormatError(f"its cell at x = {x}, y = {y} is outside {shape[1]} × {shape[0]} cells")
