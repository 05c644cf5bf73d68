"""Join a clinical table to the samples, and draw the outcome and the design from it."""

from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Self
from unicodedata import normalize

import numpy as np
import pandas as pd

from parity.cohorts.descriptions import RealDescription
from parity.cohorts.omissions import Omissions
from parity.cohorts.tables import read_clinical
from python_impl.inputs.tables import Axis, Data, InputError


@dataclass(frozen=True)
class Records:
    """Rows of the clinical file as text, labelled by the sample that each belongs to."""

    rows: pd.DataFrame
    path: Path
    omissions: Omissions

    def column(self, name: str | None) -> pd.Series:
        """The column of that name, or else the first."""
        if name is None:
            return self.rows.iloc[:, 0]
        names = self.rows.columns.tolist()
        if names.count(name) > 1:
            raise InputError(f"{self.path} has more than one column '{name}'")
        if name not in names:
            nearest = ", ".join(map(repr, get_close_matches(name, names, n=5, cutoff=0)))
            raise InputError(f"{self.path} has no column '{name}'. The nearest are {nearest}")
        return self.rows[name]

    def without(self, unwanted: Data, reason: str) -> Self:
        return replace(self, rows=self.omissions.drop_samples(self.rows, unwanted, reason))

    def refuse(self, is_bad: Data, cells: pd.Series, problem: str) -> None:
        samples = Axis("sample", len(cells), cells.index)
        samples.refuse(np.asarray(is_bad), str(self.path), cells.map(repr).to_numpy(), problem)


def join(path: Path, samples: pd.Index, entry: RealDescription, omissions: Omissions) -> Records:
    """The clinical row of each sample that has one."""
    table = Records(read_clinical(path), path, omissions)
    ids = pd.Index(table.column(entry.id_column))
    wanted = samples.str[: entry.id_length] + entry.id_suffix
    is_used = ids.isin(wanted)
    if not is_used.any():
        raise InputError(
            f"no sample of {' and '.join(entry.expression)} is in {path}: the first is looked up "
            f"as '{wanted[0]}', but column '{ids.name}' starts with '{ids[0]}'. Samples must be "
            "the expression file's columns; see also id_column, id_length and id_suffix"
        )
    used = ids[is_used]
    if used.has_duplicates:
        raise InputError(f"{path} has more than one row for '{used[used.duplicated()][0]}'")
    omissions.note(ids[~is_used], "clinical row", "with no sample in the expression file")
    rows = table.rows[is_used].set_axis(used).reindex(wanted).set_axis(samples)
    return replace(table, rows=rows).without(~wanted.isin(used), "with no clinical row")


def draw_design(records: Records, groups: list[str]) -> pd.DataFrame:
    """An intercept, and an indicator for each level of each group but its first."""
    for group in groups:
        records = records.without(records.column(group) == "", f"not in the design: no {group}")
    indicators = [pd.get_dummies(records.column(g), prefix=g, drop_first=True) for g in groups]
    return pd.concat([pd.DataFrame({"intercept": 1.0}, records.rows.index), *indicators], axis=1)


def draw_outcome(records: Records, entry: RealDescription) -> pd.DataFrame:
    """Time and event of the samples that pass the filters, and maybe patient and subtype."""
    records = _filter(records, entry)
    if entry.subtype:
        records = records.without(records.column(entry.subtype) == "", f"with no {entry.subtype}")
    is_unknown = (_time_cells(records, entry) == "") | (records.column(entry.event) == "")
    records = records.without(is_unknown, "with no survival time or status")
    outcome = pd.DataFrame({"time": _times(records, entry), "event": _events(records, entry)})
    records = records.without(outcome["time"] == 0, "with a survival time of zero")
    patients = records.column(entry.patient or entry.id_column)
    records.refuse(patients == "", patients, f"no patient in column '{patients.name}'")
    if entry.one_per_patient:
        is_repeat = patients.sort_index().duplicated().loc[patients.index]
        records = records.without(is_repeat, "after the patient's first, by name")
    else:
        outcome["patient"] = pd.Series(pd.factorize(patients)[0], patients.index)
    outcome = outcome.loc[records.rows.index]
    if entry.subtype:
        outcome["subtype"] = records.column(entry.subtype)
    if not outcome["event"].any():
        raise InputError(f"{records.path} has no events among the {len(outcome)} samples kept")
    return outcome


def _filter(records: Records, entry: RealDescription) -> Records:
    if pattern := entry.sample_pattern:
        is_other = [not pattern.search(sample) for sample in records.rows.index]
        records = records.without(is_other, f"whose name does not match {pattern.pattern}")
    for column, values in entry.keep.items():
        cells = records.column(column)
        is_other = ~cells.isin(values)
        records.refuse(
            is_other & cells.map(_loosely).isin([_loosely(value) for value in values]),
            cells,
            f"another spelling of {values} in column '{column}' (mend it, or list it in keep)",
        )
        records = records.without(is_other, f"whose {column} is not {' or '.join(values)}")
    return records


def _loosely(text: str) -> str:
    return normalize("NFKC", text).casefold().rstrip(".")


def _time_cells(records: Records, entry: RealDescription) -> pd.Series:
    cells = records.column(entry.time[0])
    for column in entry.time[1:]:
        cells = cells.mask(cells == "", records.column(column))
    return cells


def _times(records: Records, entry: RealDescription) -> pd.Series:
    cells = _time_cells(records, entry)
    times = pd.to_numeric(cells, errors="coerce").astype(float)
    records.refuse(~np.isfinite(times), cells, "a time that is not a plain number")
    records.refuse(times < 0, cells, "a negative time")
    return times


def _events(records: Records, entry: RealDescription) -> pd.Series:
    cells = records.column(entry.event)
    # pandas writes 1 as 1.0 in a column that has gaps.
    codes = cells.where(cells.isin(entry.dead + entry.alive), cells.str.removesuffix(".0"))
    records.refuse(
        ~codes.isin(entry.dead + entry.alive),
        cells,
        f"a code in column '{entry.event}' that is neither dead = {entry.dead} "
        f"nor alive = {entry.alive}",
    )
    return codes.isin(entry.dead)
