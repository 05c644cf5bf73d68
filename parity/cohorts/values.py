"""Read a cohort's expression files into one table of samples × genes, with sound names."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from parity.cohorts.descriptions import FileDescription
from parity.cohorts.not_genes import without_clinical_names
from parity.cohorts.omissions import Omissions
from parity.cohorts.orientation import samples_are_rows
from parity.cohorts.scale import find_scale, require_one_scale
from parity.cohorts.tables import Table
from parity.readers import read_expression
from python_impl.inputs.tables import InputError

_SUMMARY = re.compile(
    r"N_(unmapped|multimapping|noFeature|ambiguous)"
    r"|_*(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
)
_TOTAL = re.compile(r"(grand )?totals?|sum", re.IGNORECASE)
_MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec)"
_DATE = re.compile(
    rf"X?\d\d?[-/. ]+{_MONTH}([-/. ]\d+)?|{_MONTH}[-/. ]\d\d?"
    r"|\d{4}-\d\d-\d\d([ T][\d:]+)?|\d\d?[/.]\d\d?[/.]\d{2,4}",
    re.IGNORECASE,
)
# Excel's numbers for the days from 2001 to 2036.
_SERIAL_DATE = re.compile(r"(3[6-9]|4\d)\d{3}")


class Values(NamedTuple):
    table: pd.DataFrame
    holds_counts: bool
    """The formats say so."""
    has_rows: bool
    """A file has its samples in rows, where clinical data often stand beside the genes."""


def read_values(
    paths: list[Path], tables: Sequence[Table], entry: FileDescription, omissions: Omissions
) -> Values:
    """The samples of every file, on the genes that all have."""
    files = [_read(path, tables, entry, omissions) for path in paths]
    if len(files) == 1:
        return files[0]
    parts, are_counts, have_rows = zip(*files, strict=True)
    if not entry.scale:
        scales = {
            name: "counts" if one.holds_counts else find_scale(one.table, entry, name)
            for name, one in zip(map(str, paths), files, strict=True)
        }
        require_one_scale(scales, entry)
    values, sources = pd.concat(parts, join="inner"), " and ".join(map(str, paths))
    if values.columns.empty:
        raise InputError(f"{sources} have no gene in common")
    if values.index.has_duplicates:
        raise InputError(f"{sources} share sample '{values.index[values.index.duplicated()][0]}'")
    genes = pd.Index([gene for part in parts for gene in part.columns])
    omissions.note(genes.difference(values.columns), "gene", "not in every expression file")
    return Values(values, all(are_counts), any(have_rows))


def _read(
    path: Path, tables: Sequence[Table], entry: FileDescription, omissions: Omissions
) -> Values:
    sheet = read_expression(path, [table.cells for table in tables])
    for names, kind, reason in sheet.left_out:
        omissions.note(names, kind, reason)
    values = sheet.values
    if has_rows := samples_are_rows(sheet, tables, entry, path):
        omissions.found.append(
            f"{path.name} has its samples in rows, and each column that is not left out is a gene"
        )
        values = without_clinical_names(values.T, omissions)
    values = _named(_named(values, "sample", path).T, "gene", path).T
    if values.index.has_duplicates:
        repeated = values.index[values.index.duplicated()][0]
        raise InputError(f"{path}: sample name {repeated[:60]!r} is repeated")
    values = omissions.drop_genes(
        values, _matching(_SUMMARY, values.columns), "that only counts unassigned reads", "row"
    )
    dates = _dates(values.columns)
    omissions.note(
        dates, "gene name", "kept as typed, though a spreadsheet seems to have made dates"
    )
    values = _one_of_each_gene(values, dates, entry, omissions, path)
    values.index.name = values.columns.name = None
    return Values(values, sheet.holds_counts, has_rows)


def _matching(pattern: re.Pattern[str], names: pd.Index) -> np.ndarray:
    return np.array([pattern.fullmatch(name) is not None for name in names.tolist()], dtype=bool)


def _named(values: pd.DataFrame, kind: str, path: Path) -> pd.DataFrame:
    """Drop the empty margin that spreadsheets leave, and refuse names that identify nothing."""
    unnamed = values.index == ""
    if unnamed.any():
        filled = np.flatnonzero(unnamed)[values[unnamed].notna().any(axis=1)]
        if filled.size:
            raise InputError(f"{path}: {kind} number {filled[0] + 1} has values but no name")
        if unnamed.all():
            raise InputError(f"{path} has no {kind}")
        values = values[~unnamed]
    names = values.index
    for is_bad, problem in [
        (_matching(_TOTAL, names), "looks like a total: remove it"),
        (names.str.contains("\n"), "runs over several lines: is a quotation mark left open?"),
    ]:
        if is_bad.any():
            raise InputError(f"{path}: {kind} name {names[is_bad][0][:60]!r} {problem}")
    return values


def _dates(genes: pd.Index) -> pd.Index:
    is_date, is_serial = _matching(_DATE, genes), _matching(_SERIAL_DATE, genes)
    # Among other numbers they would be identifiers.
    has_numbers = genes[~is_serial].str.isdigit().any() or is_serial.all()
    return genes[is_date if has_numbers else is_date | is_serial]


def _one_of_each_gene(
    values: pd.DataFrame, dates: pd.Index, entry: FileDescription, omissions: Omissions, path: Path
) -> pd.DataFrame:
    genes = values.columns
    if not genes.has_duplicates:
        return values
    if entry.repeated == "refuse":
        name = genes[genes.duplicated()][0]
        cause = ", since a spreadsheet made dates of two names" if name in dates else ""
        raise InputError(
            f"{path}: gene name {name[:60]!r} is repeated{cause}. "
            f"{entry.option('repeated', 'highest')} keeps the row with the highest mean"
        )
    order = np.argsort(-values.mean().to_numpy(), kind="stable")
    is_lower = np.empty(len(genes), dtype=bool)
    is_lower[order] = genes[order].duplicated()
    return omissions.drop_genes(values, is_lower, "under the name of one with a higher mean", "row")
