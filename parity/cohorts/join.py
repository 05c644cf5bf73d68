"""Join clinical tables to the samples."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from parity.cohorts.descriptions import FileDescription
from parity.cohorts.names import PATIENT_LENGTH, barcode
from parity.cohorts.omissions import Omissions
from parity.cohorts.records import CONFLICT, PATIENT_HEADING, Records
from parity.cohorts.tables import NEARLY_ALL, Table, Wanted, require_column
from parity.readers.cells import plain
from python_impl.inputs.tables import InputError


def join(
    tables: Sequence[Table], samples: pd.Index, entry: FileDescription, omissions: Omissions
) -> Records:
    """The clinical rows of each sample that has any.

    A table about patients may be reached through the patient column of one about samples.
    """
    if entry.id_column:
        every = pd.DataFrame(columns=[name for table in tables for name in table.cells])
        require_column(every, entry.id_column, " and ".join(str(one.path) for one in tables))
    wanted = Wanted.of(samples, entry)
    keys, parts, ids = [wanted], [], np.full(len(samples), "", dtype=object)
    for table in sorted(tables, key=lambda one: -one.most(wanted, entry.id_column)):
        best = max(keys, key=lambda one: table.most(one, entry.id_column))
        position, found = _match(table, best, entry)
        names = table.cells.iloc[:, position]
        unused = names.drop(index=list({row for rows in found.values() for row in rows}))
        omissions.note(unused.tolist(), "clinical row", "with no sample in the expression file")
        omissions.found.append(f"Samples are matched to column '{names.name}' of {table.path.name}")
        parts.append(part := _gather(table.cells, found, samples))
        for sample, rows in found.items():
            ids[sample] = ids[sample] or names.iloc[rows[0]]
        patients = (cells for name, cells in part.items() if PATIENT_HEADING.fullmatch(plain(name)))
        keys += [Wanted(cells.tolist()) for cells in patients]
    records = Records(pd.concat(parts, axis=1), pd.Series(ids, samples), tables, omissions)
    return records.without(ids == "", "with no clinical row")


def _match(
    table: Table, wanted: Wanted, entry: FileDescription
) -> tuple[int, dict[int, list[int]]]:
    """The position of the column of identifiers, and the rows of each name that it holds."""
    matches = {n: table.rows(wanted, n) for n in table.id_columns(entry.id_column)}
    most = max(map(len, matches.values()))
    if not most:
        first = table.cells.iloc[:, next(iter(matches))]
        raise InputError(
            f"no sample of {' and '.join(entry.expression)} is in {table.path}: the first is "
            f"looked up as '{wanted.names[0]}', but column '{first.name}' starts with "
            f"'{first.iloc[0]}'. "
            "Spell the names alike, or add a clinical file that gives each sample's patient"
        )
    rivals = [n for n, found in matches.items() if len(found) >= NEARLY_ALL * most]
    # A column of samples says more than one of patients.
    best = max(rivals, key=lambda n: (_names_samples(table.cells.iloc[:, n]), len(matches[n])))
    for rival in [] if wanted.has_barcodes else rivals:
        ours, theirs = matches[best], matches[rival]
        if any(set(ours[n]).isdisjoint(theirs[n]) for n in ours.keys() & theirs.keys()):
            raise InputError(
                f"{table.path}: columns '{table.cells.columns[best]}' and "
                f"'{table.cells.columns[rival]}' both hold the samples' names, in different rows. "
                f"Choose one with {entry.option('id_column', 'NAME')}"
            )
    return best, matches[best]


def _names_samples(ids: pd.Series) -> bool:
    return any(len(barcode(one)) > PATIENT_LENGTH for one in ids)


def _gather(table: pd.DataFrame, found: dict[int, list[int]], samples: pd.Index) -> pd.DataFrame:
    cells = table.to_numpy(dtype=object)
    gathered = np.full((len(samples), table.shape[1]), "", dtype=object)
    for sample, rows in found.items():
        gathered[sample] = cells[rows[0]]
        gathered[sample, (cells[rows] != cells[rows[0]]).any(axis=0)] = CONFLICT
    return pd.DataFrame(gathered, samples, table.columns, dtype=object)
