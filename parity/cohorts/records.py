"""The clinical rows of the samples."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from parity.cohorts.omissions import Omissions
from parity.cohorts.tables import Table, positions, require_column
from parity.readers.cells import plain
from python_impl.inputs.tables import Axis, Data, InputError

PATIENT_HEADING = re.compile(
    r"(patient|case|subject|donor|participant|individual)(id|no|number)?"
    r"|bcrpatientbarcode|cases?submitterid"
)
# Stands in a cell on which a sample's rows differ. That matters only if the column is used.
CONFLICT = "\0conflict"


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
        found = self.rows.iloc[:, require_column(self.rows, name, self.source)]
        cells = found.iloc[:, 0]
        for _, other in list(found.items())[1:]:
            if ((cells != other) & (cells != "") & (other != "")).any():
                raise InputError(f"{self.source} has more than one column '{name}', which differ")
            cells = cells.where(cells != "", other)
        if conflicts := [sample for sample, cell in cells.items() if cell == CONFLICT]:
            raise InputError(
                f"{self.source} has more than one row for '{conflicts[0]}', which differ in "
                f"column '{name}'. Keep one row for each"
            )
        return cells

    def spellings(self, name: str) -> set[str]:
        """Every value that the column takes in the files, also for samples that are not used."""
        columns = (table.cells.iloc[:, positions(table.cells, name)] for table in self.tables)
        return {cell for cells in columns for cell in cells.to_numpy().flat} - {""}

    def without(self, unwanted: Data, reason: str) -> Self:
        return replace(self, rows=self.omissions.drop_samples(self.rows, unwanted, reason))

    def refuse(self, is_bad: Data, cells: pd.Series, problem: str) -> None:
        samples = Axis("sample", len(cells), cells.index)
        samples.refuse(np.asarray(is_bad), self.source, cells.map(repr).to_numpy(), problem)
