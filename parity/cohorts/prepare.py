"""Turn a real cohort's files into a Cohort, using none of the numerics under test."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from parity.cohorts.clinical import draw_design, draw_outcome, join
from parity.cohorts.cohort import Cohort, assemble
from parity.cohorts.descriptions import RealDescription
from parity.cohorts.digest import hash_file
from parity.cohorts.omissions import Omissions
from parity.cohorts.tables import read_expression
from parity.evidence import CohortSummary
from python_impl.inputs.tables import Axis, InputError, Matrix


def prepare_cohort(summary: CohortSummary, entry: RealDescription, *, folder: Path) -> Cohort:
    hashes = {file: hash_file(folder / file) for file in entry.files}
    omissions = Omissions()
    for_survival = Omissions() if entry.has_counts else omissions
    values = _read_joined([folder / file for file in entry.expression], omissions)
    frames = {}
    design = pd.DataFrame({"intercept": 1.0}, values.index)
    if entry.clinical and (entry.design or entry.has_survival):
        records = join(folder / entry.clinical, values.index, entry, omissions)
        design = draw_design(records, entry.design)
        if entry.has_survival:
            frames["clinical"] = draw_outcome(replace(records, omissions=for_survival), entry)
    if entry.has_counts:
        values = _usable(values, folder, entry, omissions)
        frames |= {"counts": values.loc[design.index], "design": design}
    else:
        values = _usable(values.loc[frames["clinical"].index], folder, entry, omissions)
    if entry.has_survival:
        frames["expression"] = _for_cox(values.loc[frames["clinical"].index], entry, for_survival)
    if entry.has_counts:
        omissions.lines += [f"From the survival data: {line}" for line in for_survival.lines]
    facts = {"hashes": hashes, "left_out": omissions.lines}
    return assemble(summary.model_copy(update=facts), frames)


def _read_joined(paths: list[Path], omissions: Omissions) -> pd.DataFrame:
    """The samples of every file, on the genes that all of them have."""
    tables = [read_expression(path) for path in paths]
    if len(tables) == 1:
        return tables[0]
    values, sources = pd.concat(tables, join="inner"), " and ".join(map(str, paths))
    if values.columns.empty:
        raise InputError(f"{sources} have no gene in common")
    if values.index.has_duplicates:
        raise InputError(f"{sources} share sample '{values.index[values.index.duplicated()][0]}'")
    genes = pd.Index([gene for table in tables for gene in table.columns])
    omissions.note(genes.difference(values.columns), "gene", "not in every expression file")
    return values


def _usable(
    values: pd.DataFrame, folder: Path, entry: RealDescription, omissions: Omissions
) -> pd.DataFrame:
    """Drop genes with gaps if the description allows it, and refuse impossible values."""
    if entry.missing == "drop_genes":
        values = omissions.drop_genes(values, values.isna().any(), "with missing values")
    source = " and ".join(str(folder / file) for file in entry.expression)
    samples = Axis("sample", len(values), values.index)
    cells = values.to_numpy()
    matrix = Matrix(cells, samples, Axis("gene", values.shape[1], values.columns, source))
    matrix.refuse(np.isnan(cells), "a missing value", 'missing = "drop_genes" drops such genes')
    matrix.refuse(np.isinf(cells), "an infinite value")
    if entry.scale != "log":
        matrix.refuse(cells < 0, "a negative value", 'If these are logarithms, set scale = "log"')
    if entry.has_counts:
        libraries = cells.sum(axis=1)
        samples.refuse(libraries == 0, source, libraries, "an empty library")
    return values


def _for_cox(values: pd.DataFrame, entry: RealDescription, omissions: Omissions) -> pd.DataFrame:
    if entry.scale == "linear":
        values = np.log2(values + 1)
    elif entry.scale == "counts":
        libraries = values.to_numpy().sum(axis=1, keepdims=True)
        expressing = (values.to_numpy() > entry.min_cpm * libraries / 1e6).mean(axis=0)
        share = f"{entry.min_share * 100:g}% of the samples" if entry.min_share else "any sample"
        values = omissions.drop_genes(
            values,
            (expressing < entry.min_share) | (expressing == 0),
            f"not above {entry.min_cpm:g} per million in {share}",
        )
        values = np.log2((values + 0.5) / (libraries + 1) * 1e6)
    is_constant = np.ptp(values.to_numpy(), axis=0) == 0
    return omissions.drop_genes(values, is_constant, "constant over the samples kept")
