"""A clinical file, and which of its columns hold the samples' names."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from parity.cohorts.descriptions import FileDescription
from parity.cohorts.names import barcode, match_rows, rough_key
from parity.readers import read_clinical
from parity.readers.cells import is_number_like, plain
from parity.readers.sheet import ID_HEADING
from python_impl.inputs.tables import InputError

NEARLY_ALL = 0.9
_ROW = "(row number)"


class Wanted:
    """The names under which samples are looked up."""

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.by_key: dict[str, list[int]] = {}
        for position, name in enumerate(names):
            if name:
                self.by_key.setdefault(rough_key(name), []).append(position)

    @cached_property
    def has_barcodes(self) -> bool:
        return any(map(barcode, filter(None, self.names)))

    @classmethod
    def of(cls, samples: Iterable[str], entry: FileDescription) -> Self:
        return cls([name[: entry.id_length] + entry.id_suffix for name in samples])


@dataclass(frozen=True)
class Table:
    """A clinical file, as text."""

    path: Path
    cells: pd.DataFrame
    _keys: dict[int, set[str]] = field(default_factory=dict, init=False)

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls(path, read_clinical(path))

    def id_columns(self, name: str | None) -> list[int]:
        """Positions of the column of that name, or else of all that could hold identifiers."""
        return (name is not None and positions(self.cells, name)) or self._possible_ids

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
            require_column(self.cells, name, str(self.path))
            return self, name
        # Samples' names are more various than their patients'.
        columns = sorted(self.cells.items(), key=lambda one: -one[1].nunique())
        found = [one for one, cells in columns if np.mean(cells.map(barcode) != "") > NEARLY_ALL]
        found += [
            one for one, cells in columns if ID_HEADING.fullmatch(plain(one)) and cells.is_unique
        ]
        if found:
            return self, found[0]
        numbers = [f"row {n + 1}" for n in range(len(self.cells))]
        return replace(self, cells=self.cells.assign(**{_ROW: numbers})), _ROW

    def near(self, wanted: Wanted, position: int) -> list[int]:
        """The positions of the names that this column may hold."""
        if position not in self._keys:
            self._keys[position] = set(map(rough_key, set(self.cells.iloc[:, position]) - {""}))
        return [
            n for key in wanted.by_key.keys() & self._keys[position] for n in wanted.by_key[key]
        ]

    def most(self, wanted: Wanted, column: str | None) -> int:
        """Roughly how many of the names the best column holds."""
        return max(len(self.near(wanted, position)) for position in self.id_columns(column))

    def rows(self, wanted: Wanted, position: int) -> dict[int, list[int]]:
        """By the position of each name that this column holds, its rows."""
        near = self.near(wanted, position)
        ids = self.cells.iloc[:, position].tolist() if near else []
        found = match_rows([wanted.names[n] for n in near], ids)
        return {n: rows for n, rows in zip(near, found, strict=True) if rows}


def positions(table: pd.DataFrame, name: str) -> list[int]:
    """Of the columns of that name; failing those, of that name in another case."""
    names = list(enumerate(table.columns))
    exact = [position for position, one in names if one == name]
    return exact or [position for position, one in names if one.casefold() == name.casefold()]


def require_column(table: pd.DataFrame, name: str, source: str) -> list[int]:
    if found := positions(table, name):
        return found
    nearest = get_close_matches(name, table.columns.unique(), n=5, cutoff=0)
    raise InputError(f"{source} has no column '{name}'. The nearest are {str(nearest)[1:-1]}")
