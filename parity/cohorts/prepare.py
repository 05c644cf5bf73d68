"""Turn a real cohort's files into a Cohort, using none of the numerics under test."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from parity.cohorts import not_genes
from parity.cohorts import scale as scales
from parity.cohorts.clinical import draw_design, draw_outcome
from parity.cohorts.cohort import Cohort, assemble
from parity.cohorts.descriptions import COUNT_SCALES, FileDescription, Scale
from parity.cohorts.digest import digest_json, hash_file
from parity.cohorts.join import join
from parity.cohorts.omissions import Omissions
from parity.cohorts.outcome import Endpoint, find_endpoint, how_to_name
from parity.cohorts.records import Records
from parity.cohorts.tables import Table
from parity.cohorts.values import read_values
from parity.comparison.evidence import CohortSummary
from parity.readers.gdc import count_files, own_sample_sheets
from parity.readers.workbook import file_of
from python_impl.inputs.tables import InputError


def prepare_cohort(summary: CohortSummary, entry: FileDescription, *, folder: Path) -> Cohort:
    hashes = {file: _hash(folder / file) for file in entry.files}
    omissions = Omissions()
    paths = [folder / file for file in entry.expression]
    source = " and ".join(map(str, paths))
    tables = [Table.read(folder / file) for file in entry.clinical]
    values, holds_counts, has_rows = read_values(paths, tables, entry, omissions)
    records = endpoint = None
    if tables and (entry.design or entry.seeks_survival):
        records = join(tables, values.index, entry, omissions)
        endpoint = _endpoint(records, entry)
        values = not_genes.without_used_columns(values, endpoint, entry, omissions)

    outcome, for_survival = None, Omissions(found=omissions.found)
    design = pd.DataFrame({"intercept": 1.0}, values.index)
    if records and (entry.design or endpoint):
        design = draw_design(records, entry.design)
    if records and endpoint:
        outcome = draw_outcome(replace(records, omissions=for_survival), endpoint, entry)
    doubts = not_genes.doubts(values, outcome, records, has_rows)
    values = not_genes.settle(values, doubts, entry, source, omissions)
    scale = _scale(values, holds_counts, entry, source, omissions)
    if scale not in COUNT_SCALES:
        # Only counts keep samples and genes that the survival data leave out.
        omissions.lines += for_survival.lines
        for_survival = omissions
        values = _rows(values, (design if outcome is None else outcome).index)
    values = scales.finite(values, entry, source, omissions)
    values = scales.checked(values, scale, entry, source)

    frames = {}
    if scale in COUNT_SCALES:
        frames = {"counts": _rows(values, design.index), "design": design}
        if outcome is not None:
            # If the counts that are kept suffice, the whole table is freed first.
            values = frames["counts"] if outcome.index.isin(design.index).all() else values
            frames["expression"] = _log_cpm(values, outcome.index, entry, for_survival)
        elif entry.needs_expression:
            frames["expression"] = _log_cpm(values, values.index, entry, omissions)
    else:
        frames["expression"] = _logged(values, omissions) if scale == "linear" else values
    if outcome is not None:
        frames |= {"expression": _varying(frames["expression"], for_survival), "clinical": outcome}
    omissions.include(for_survival, "From the survival data")
    return _finished(summary, frames, hashes, omissions)


def prepare_outcome(summary: CohortSummary, entry: FileDescription) -> Cohort:
    """From the clinical files alone."""
    omissions = Omissions()
    first, *others = (Table.read(Path(file)) for file in entry.clinical)
    first, column = first.with_ids(entry.id_column)
    entry = entry.model_copy(update={"id_column": column})
    samples = pd.Index(
        list(filter(None, first.cells.iloc[:, first.id_columns(column)[0]].unique()))
    )
    records = join([first, *others], samples, entry, omissions)
    endpoint = _endpoint(records, entry)
    assert endpoint, "a cohort that needs survival is refused without it"
    outcome = draw_outcome(records, endpoint, entry)
    hashes = {file: _hash(Path(file)) for file in entry.clinical}
    return _finished(summary, {"expression": outcome[[]], "clinical": outcome}, hashes, omissions)


def _finished(
    summary: CohortSummary,
    frames: dict[str, pd.DataFrame],
    hashes: dict[str, str],
    omissions: Omissions,
) -> Cohort:
    summary = summary.model_copy(update={"hashes": hashes, "left_out": omissions.lines})
    return replace(assemble(summary, frames), found=tuple(omissions.found))


def _hash(path: Path) -> str:
    if not path.is_dir():
        return hash_file(file_of(path))
    files = count_files(path) + own_sample_sheets(path)
    return digest_json(sorted([file.name, hash_file(file)] for file in files))


def _endpoint(records: Records, entry: FileDescription) -> Endpoint | None:
    if not entry.seeks_survival:
        return None
    endpoint = find_endpoint(records, entry)
    if endpoint:
        times = " or ".join(f"'{name}'" for name in endpoint.time)
        records.omissions.found.append(f"Time is in {times}, and status in '{endpoint.event}'")
    elif entry.needs_survival:
        raise InputError(
            f"{records.source} has no columns of survival time and status under a known name, "
            f"among {records.rows.columns[:30].tolist()}. {how_to_name(entry)}"
        )
    else:
        records.omissions.found.append("There are no columns of survival time and status")
    return endpoint


def _scale(
    values: pd.DataFrame,
    holds_counts: bool,
    entry: FileDescription,
    source: str,
    omissions: Omissions,
) -> Scale:
    scale = entry.scale or ("counts" if holds_counts else scales.find_scale(values, entry, source))
    omissions.found.append(scales.describe(scale, values, entry))
    if entry.needs_counts and scale not in COUNT_SCALES:
        raise scales.refuse_as_counts(scale, entry, source)
    return scale


def _rows(values: pd.DataFrame, samples: pd.Index) -> pd.DataFrame:
    return values if values.index.equals(samples) else values.loc[samples]


def _logged(values: pd.DataFrame, omissions: Omissions) -> pd.DataFrame:
    omissions.found.append("Expression is taken as log2(x + 1)")
    return np.log2(values + 1)


def _log_cpm(
    counts: pd.DataFrame, samples: pd.Index, entry: FileDescription, omissions: Omissions
) -> pd.DataFrame:
    """A sample at a time, since a copy of a whole genome's counts is hundreds of megabytes."""
    omissions.found.append("Expression is taken as log2 counts per million")
    cells = counts.to_numpy()
    rows = [cells[position] for position in counts.index.get_indexer(samples)]
    libraries = [row.sum() for row in rows]
    expressing = np.zeros(counts.shape[1], dtype=np.int32)
    for row, library in zip(rows, libraries, strict=True):
        expressing += row > entry.min_cpm * library / 1e6
    share = f"{entry.min_share * 100:g}% of the samples" if entry.min_share else "any sample"
    kept = omissions.kept(
        counts.columns,
        (expressing / len(rows) < entry.min_share) | (expressing == 0),
        "gene",
        f"not above {entry.min_cpm:g} per million in {share}",
    )
    genes = counts.columns[kept]
    logs = np.empty((len(rows), len(genes)))
    for out, row, library in zip(logs, rows, libraries, strict=True):
        np.log2((row[kept] + 0.5) / (library + 1) * 1e6, out=out)
    return pd.DataFrame(logs, samples, genes, copy=False)


def _varying(values: pd.DataFrame, omissions: Omissions) -> pd.DataFrame:
    is_constant = np.ptp(values.to_numpy(), axis=0) == 0
    return omissions.drop_genes(values, is_constant, "constant over the samples kept")
