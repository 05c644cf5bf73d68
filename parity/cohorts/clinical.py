"""Draw the outcome and the design from the samples' clinical rows."""

import re

import pandas as pd

from parity.cohorts.descriptions import FileDescription
from parity.cohorts.names import PATIENT_LENGTH, barcode, is_normal_barcode
from parity.cohorts.outcome import Endpoint, loosely, read_events, read_times
from parity.cohorts.records import PATIENT_HEADING, Records
from parity.readers.cells import is_number_like, plain
from python_impl.inputs.tables import InputError

_TISSUE_HEADING = re.compile(r"(sample|tissue)type(samples)?|tissue|definition")
_NORMAL = re.compile(
    r"(?<![a-z])(normal(?!.?like|i[sz])|non.?(tumou?r|cancer|malignant)|adjacent|healthy)"
    r"|^(nt?|control)$",
    re.IGNORECASE,
)
_TUMOUR = re.compile(r"tumou?r|cancer|carcinoma|malignant|metasta|^t[pmr]?$", re.IGNORECASE)
_LATER = re.compile("recurr|metasta|relapse", re.IGNORECASE)
# Such a column tells what else was taken from the patient.
_PAIRING_HEADING = re.compile("match|pair", re.IGNORECASE)
_MOST_NUMBERED_GROUPS = 12


def draw_design(records: Records, groups: list[str]) -> pd.DataFrame:
    """An intercept, and an indicator for each level of each group but its first."""
    for group in groups:
        records = records.without(records.column(group) == "", f"not in the design: no {group}")
    for group in groups:
        first = records.column(group).min()
        records.omissions.found.append(f"The baseline of '{group}' is '{first}'")
    indicators = [
        pd.get_dummies(_categories(records, group), prefix=group, drop_first=True)
        for group in groups
    ]
    return pd.concat([pd.DataFrame({"intercept": 1.0}, records.rows.index), *indicators], axis=1)


def _categories(records: Records, column: str) -> pd.Series:
    cells = records.column(column)
    levels = cells.drop_duplicates()
    is_measure = len(levels) > _MOST_NUMBERED_GROUPS or levels.str.contains(r"\.\d*[1-9]").any()
    if is_measure and all(map(is_number_like, levels)):
        raise InputError(
            f"{records.source}: column '{column}' looks like a measurement, but must name groups. "
            "If it does, put a letter before each number"
        )
    twins = levels[levels.map(loosely).duplicated()]
    records.refuse(cells.isin(twins), cells, f"a second spelling of a group in column '{column}'")
    return cells


def draw_outcome(records: Records, endpoint: Endpoint, entry: FileDescription) -> pd.DataFrame:
    """Time and event of the samples that pass the filters, and maybe patient and subtype."""
    records = _without_normals(_filter(records, entry), entry)
    if entry.subtype:
        records = records.without(records.column(entry.subtype) == "", f"with no {entry.subtype}")
    events = read_events(records, endpoint.event, entry)
    outcome = pd.DataFrame({"time": read_times(records, endpoint, events), "event": events})
    records = records.without(outcome.isna().any(axis=1), "with no survival time or status")
    records = _with_positive_times(records, outcome["time"])
    patients = _patients(records, entry)
    if entry.one_per_patient:
        is_repeat = patients.loc[_primary_first(records)].duplicated().loc[patients.index]
        records = records.without(is_repeat, "after the patient's first, by name")
    outcome = outcome.loc[records.rows.index]
    if not entry.one_per_patient:
        outcome["patient"] = pd.factorize(patients)[0]
    if entry.subtype:
        outcome["subtype"] = _categories(records, entry.subtype)
    if not outcome["event"].any():
        raise InputError(f"{records.source} has no events among the {len(outcome)} samples kept")
    return outcome


def _filter(records: Records, entry: FileDescription) -> Records:
    if pattern := entry.sample_pattern:
        is_other = [not pattern.search(sample) for sample in records.rows.index]
        records = records.without(is_other, f"whose name does not match {pattern.pattern}")
    for column, values in entry.keep.items():
        cells = records.column(column)
        is_other = ~cells.isin(values)
        records.refuse(
            is_other & cells.map(loosely).isin([loosely(value) for value in values]),
            cells,
            f"another spelling of {values} in column '{column}' (mend it, or list it in keep)",
        )
        records = records.without(is_other, f"whose {column} is not {' or '.join(values)}")
    return records


def _tissue_says(records: Records, pattern: re.Pattern[str]) -> pd.Series:
    is_tissue = [_tells_tissue(name, set(cells) - {""}) for name, cells in records.rows.items()]
    said = [any(map(pattern.search, row)) for row in records.rows.loc[:, is_tissue].to_numpy()]
    return pd.Series(said, records.rows.index)


def _tells_tissue(heading: str, cells: set[str]) -> bool:
    """By its heading, or because it parts all the samples into tumours and normal tissue."""
    if _TISSUE_HEADING.fullmatch(plain(heading)):
        return True
    return (
        not _PAIRING_HEADING.search(heading)
        and all(_NORMAL.search(cell) or _TUMOUR.search(cell) for cell in cells)
        and len({_NORMAL.search(cell) is None for cell in cells}) > 1
    )


def _without_normals(records: Records, entry: FileDescription) -> Records:
    is_normal = [
        is_normal_barcode(name) if len(barcode(name)) > PATIENT_LENGTH else said
        for name, said in _tissue_says(records, _NORMAL).items()
    ]
    was_asked_for = all(is_normal) and (entry.keep or entry.sample_pattern)
    return records if was_asked_for else records.without(is_normal, "of normal tissue")


def _with_positive_times(records: Records, times: pd.Series) -> Records:
    times = times.loc[records.rows.index]
    # TCGA's tables are known to hold a few. Elsewhere it is more likely a code or the wrong column.
    is_tcga = times.index.map(barcode) != ""
    records.refuse((times < 0) & ~is_tcga, times.map("{:g}".format), "a negative time")
    records = records.without(times < 0, "with a negative survival time")
    return records.without(times[times >= 0] == 0, "with a survival time of zero")


def _patients(records: Records, entry: FileDescription) -> pd.Series:
    if entry.patient:
        patients = records.column(entry.patient)
        records.refuse(patients == "", patients, f"no patient in column '{entry.patient}'")
        return patients
    ids = records.ids.loc[records.rows.index]
    barcodes = ids.map(lambda one: barcode(one)[:PATIENT_LENGTH])
    if (barcodes != "").all():
        return barcodes
    columns = records.named(PATIENT_HEADING)
    if len({tuple(pd.factorize(records.column(name))[0]) for name in columns}) > 1:
        raise InputError(
            f"{records.source}: any of {columns} could name the patient. "
            f"Choose one with {entry.option('patient', 'COLUMN')}"
        )
    if not columns:
        return barcodes.where(barcodes != "", ids)
    records.omissions.found.append(f"Patients are named in column '{columns[0]}'")
    patients = records.column(columns[0])
    return patients.where(patients != "", "sample " + ids)


def _primary_first(records: Records) -> list[str]:
    is_later = _tissue_says(records, _LATER)
    return sorted(records.rows.index, key=lambda name: (is_later[name], barcode(name) or name))
