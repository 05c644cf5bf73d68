"""Join clinical tables to the samples."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from parity.cohorts.descriptions import FileDescription
from parity.cohorts.names import PATIENT_LENGTH, barcode, match_rows, rough_key
from parity.cohorts.omissions import Omissions
from parity.readers.cells import is_number_like, plain
from parity.readers.sheet import ID_HEADING
from python_impl.inputs.tables import Axis, Data, InputError

PATIENT_HEADING = re.compile(
    r"(patient|case|subject|donor|participant|individual)(id|no|number)?"
    r"|bcrpatientbarcode|cases?submitterid"
)
# Stands in a cell on which a sample's rows differ. That matters only if the column is used.
_CONFLICT = "\0conflict"
_NEARLY_ALL = 0.9
_ROW = "(row number)"


class Wanted:
    """The names under which samples are looked up."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.keys = Counter(map(rough_key, filter(None, names)))

    @classmethod
    def of(cls, samples: Iterable[str], entry: FileDescription) -> Self:
        return cls([name[: entry.id_length] + entry.id_suffix for name in samples])


@dataclass(frozen=True)
class Table:
    """A clinical file, as text."""

    path: Path
    cells: pd.DataFrame
    _keys: dict[int, set[str]] = field(default_factory=dict, init=False)

    def id_columns(self, name: str | None) -> list[int]:
        """Positions of the column of that name, or else of all that could hold identifiers."""
        return (name is not None and _positions(self.cells, name)) or self._possible_ids

    @cached_property
    def _possible_ids(self) -> list[int]:
        return [
            position
            for position, (heading, cells) in enumerate(self.cells.items())
            if position == 0
            or ID_HEADING.fullmatch(plain(heading))
            or not all(map(is_number_like, filter(None, cells)))
        ]

    def with_ids(self, name: str | None) -> tuple["Table", str]:
        """The table and its column of identifiers. Failing one, the rows are numbered."""
        if name:
            _require_column(self.cells, name, str(self.path))
            return self, name
        # Samples' names are more various than their patients'.
        columns = sorted(self.cells.items(), key=lambda one: -one[1].nunique())
        found = [one for one, cells in columns if np.mean(cells.map(barcode) != "") > _NEARLY_ALL]
        found += [
            one for one, cells in columns if ID_HEADING.fullmatch(plain(one)) and cells.is_unique
        ]
        if found:
            return self, found[0]
        numbers = [f"row {n + 1}" for n in range(len(self.cells))]
        return replace(self, cells=self.cells.assign(**{_ROW: numbers})), _ROW

    def coverage(self, wanted: Wanted, column: str | None) -> dict[int, int]:
        """Roughly how many of the names each such column holds."""
        found = {}
        for position in self.id_columns(column):
            if position not in self._keys:
                self._keys[position] = set(map(rough_key, set(self.cells.iloc[:, position]) - {""}))
            shared = wanted.keys.keys() & self._keys[position]
            found[position] = sum(wanted.keys[key] for key in shared)
        return found

    def most(self, wanted: Wanted, column: str | None) -> int:
        return max(self.coverage(wanted, column).values())


@dataclass(frozen=True)
class Records:
    """Rows of the clinical files as text, labelled by the sample that each belongs to."""

    rows: pd.DataFrame
    ids: pd.Series
    """The identifier under which each sample was found."""
    tables: Sequence[Table]
    omissions: Omissions

    @property
    def source(self) -> str:
        return " and ".join(str(table.path) for table in self.tables)

    def named(self, heading: re.Pattern[str]) -> list[str]:
        """The columns whose names match, apart from case and punctuation."""
        return [name for name in self.rows.columns.unique() if heading.fullmatch(plain(name))]

    def column(self, name: str) -> pd.Series:
        """Several columns or rows may hold a sample's value, if they agree."""
        found = self.rows.iloc[:, _require_column(self.rows, name, self.source)]
        cells = found.iloc[:, 0]
        for _, other in list(found.items())[1:]:
            if ((cells != other) & (cells != "") & (other != "")).any():
                raise InputError(f"{self.source} has more than one column '{name}', which differ")
            cells = cells.where(cells != "", other)
        if conflicts := [sample for sample, cell in cells.items() if cell == _CONFLICT]:
            raise InputError(
                f"{self.source} has more than one row for '{conflicts[0]}', which differ in "
                f"column '{name}'. Keep one row for each"
            )
        return cells

    def spellings(self, name: str) -> set[str]:
        """Every value that the column takes in the files, also for samples that are not used."""
        columns = (table.cells.iloc[:, _positions(table.cells, name)] for table in self.tables)
        return {cell for cells in columns for cell in cells.to_numpy().flat} - {""}

    def without(self, unwanted: Data, reason: str) -> Self:
        return replace(self, rows=self.omissions.drop_samples(self.rows, unwanted, reason))

    def refuse(self, is_bad: Data, cells: pd.Series, problem: str) -> None:
        samples = Axis("sample", len(cells), cells.index)
        samples.refuse(np.asarray(is_bad), self.source, cells.map(repr).to_numpy(), problem)


def join(
    tables: Sequence[Table], samples: pd.Index, entry: FileDescription, omissions: Omissions
) -> Records:
    """The clinical rows of each sample that has any.

    A table about patients may be reached through the patient column of one about samples.
    """
    if entry.id_column:
        every = pd.DataFrame(columns=[name for table in tables for name in table.cells])
        _require_column(every, entry.id_column, " and ".join(str(one.path) for one in tables))
    wanted = Wanted.of(samples, entry)
    keys, parts, ids = [wanted], [], np.full(len(samples), "", dtype=object)
    for table in sorted(tables, key=lambda one: -one.most(wanted, entry.id_column)):
        best = max(keys, key=lambda one: table.most(one, entry.id_column))
        position, found = _match(table, best, entry)
        names = table.cells.iloc[:, position]
        unused = names.drop(index=list({row for rows in found for row in rows}))
        omissions.note(unused.tolist(), "clinical row", "with no sample in the expression file")
        omissions.found.append(f"Samples are matched to column '{names.name}' of {table.path.name}")
        parts.append(part := _gather(table.cells, found).set_axis(samples))
        ids = np.where(ids == "", [names.iloc[rows[0]] if rows else "" for rows in found], ids)
        patients = (cells for name, cells in part.items() if PATIENT_HEADING.fullmatch(plain(name)))
        keys += [Wanted(cells.tolist()) for cells in patients]
    records = Records(pd.concat(parts, axis=1), pd.Series(ids, samples), tables, omissions)
    return records.without(ids == "", "with no clinical row")


def _match(table: Table, wanted: Wanted, entry: FileDescription) -> tuple[int, list[list[int]]]:
    """The position of the column of identifiers, and each name's rows."""
    names, coverage = wanted.names, table.coverage(wanted, entry.id_column)
    ids = {n: table.cells.iloc[:, n].tolist() for n, count in coverage.items() if count}
    matches = {position: match_rows(names, cells) for position, cells in ids.items()}
    counts = {position: sum(map(bool, found)) for position, found in matches.items()}
    if not any(counts.values()):
        first = table.cells.iloc[:, next(iter(coverage))]
        raise InputError(
            f"no sample of {' and '.join(entry.expression)} is in {table.path}: the first is "
            f"looked up as '{names[0]}', but column '{first.name}' starts with '{first.iloc[0]}'. "
            "Spell the names alike, or add a clinical file that gives each sample's patient"
        )
    rivals = [n for n, count in counts.items() if count >= _NEARLY_ALL * max(counts.values())]
    # A column of samples says more than one of patients.
    best = max(rivals, key=lambda n: (_names_samples(ids[n]), counts[n]))
    for rival in [] if any(map(barcode, names)) else rivals:
        pairs = zip(matches[best], matches[rival], strict=True)
        if any(ours and theirs and not set(ours) & set(theirs) for ours, theirs in pairs):
            raise InputError(
                f"{table.path}: columns '{table.cells.columns[best]}' and "
                f"'{table.cells.columns[rival]}' both hold the samples' names, in different rows. "
                f"Choose one with {entry.option('id_column', 'NAME')}"
            )
    return best, matches[best]


def _names_samples(ids: list[str]) -> bool:
    return any(len(barcode(one)) > PATIENT_LENGTH for one in ids)


def _gather(table: pd.DataFrame, found: list[list[int]]) -> pd.DataFrame:
    cells = table.to_numpy(dtype=object)
    gathered = np.full((len(found), table.shape[1]), "", dtype=object)
    for sample, rows in enumerate(found):
        if rows:
            gathered[sample] = cells[rows[0]]
            gathered[sample, (cells[rows] != cells[rows[0]]).any(axis=0)] = _CONFLICT
    return pd.DataFrame(gathered, columns=table.columns, dtype=object)


def _positions(table: pd.DataFrame, name: str) -> list[int]:
    """Of the columns of that name; failing those, of that name in another case."""
    names = list(enumerate(table.columns))
    exact = [position for position, one in names if one == name]
    return exact or [position for position, one in names if one.casefold() == name.casefold()]


def _require_column(table: pd.DataFrame, name: str, source: str) -> list[int]:
    if positions := _positions(table, name):
        return positions
    nearest = get_close_matches(name, table.columns.unique(), n=5, cutoff=0)
    raise InputError(f"{source} has no column '{name}'. The nearest are {str(nearest)[1:-1]}")
