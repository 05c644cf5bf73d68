"""The expression values behind the simulation: TCGA's lung tumours, or synthetic ones."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from parity.cohorts import Cohort, chosen_specs
from parity.cohorts.descriptions import SurvivalRecipe, SyntheticDescription
from parity.cohorts.digest import hash_file
from parity.cohorts.generate import generate_cohort
from parity.cohorts.tables import read_clinical
from parity.evidence import CohortSummary
from parity.studies.simulation.design import MARKERS, OTHER_GENES, PATIENTS, Pool
from python_impl import InputError

COHORT = "tcga_lung"
GENE_TABLE = "tcga_lung/genes_gencode_v22.tsv.gz"
SYNTHETIC = SurvivalRecipe(
    patients=1000, genes=400, block_size=20, correlation=0.5, subtype_effects=[0, 0, 0, 0]
)
_GENE_COLUMNS = ("gene_id", "gene")


def synthetic_pool(seed: int) -> Pool:
    title = "Synthetic: normal expression values in correlated blocks"
    summary = CohortSummary(name="simulation", title=title, synthetic=True, credit="")
    cohort = generate_cohort(summary, SyntheticDescription(seed=seed, survival=SYNTHETIC))
    assert cohort.expression is not None
    markers = cohort.expression.columns[:: SYNTHETIC.block_size][: len(MARKERS)]
    return _pool(cohort, {"A": "AC", "B": "SCC"}, list(markers), {})


def real_pool(folder: Path) -> Pool:
    """Raises InputError if the cohort lacks a marker, or enough genes or patients of a subtype."""
    cohort = chosen_specs(folder, [COHORT])[0].load()
    if cohort.expression is None or cohort.subtype is None:
        raise InputError(f"Cohort '{COHORT}' must be described with 'time', 'event' and 'subtype'")
    genes, subtypes = cohort.expression.columns, {"LUAD": "AC", "LUSC": "SCC"}
    if set(MARKERS) <= set(genes):
        return _pool(cohort, subtypes, MARKERS, {})
    markers = _marker_ids(folder / GENE_TABLE, genes)
    return _pool(cohort, subtypes, markers, {GENE_TABLE: hash_file(folder / GENE_TABLE)})


def _marker_ids(path: Path, genes: pd.Index) -> list[str]:
    if not path.exists():
        absent = ", ".join(symbol for symbol in MARKERS if symbol not in genes)
        raise InputError(
            f"Cohort '{COHORT}' has no gene named {absent}, and there is no {path} to give the "
            "symbols of its genes"
        )
    table = read_clinical(path)
    if any(list(table.columns).count(column) != 1 for column in _GENE_COLUMNS):
        raise InputError(f"{path} must have one column 'gene_id', and one of symbols, 'gene'")
    table = table[table["gene_id"].isin(genes)].drop_duplicates("gene_id")
    found = {symbol: table["gene_id"][table["gene"] == symbol].tolist() for symbol in MARKERS}
    for symbol, ids in found.items():
        if len(ids) != 1:
            raise InputError(
                f"{path} gives the symbol {symbol} to {len(ids)} genes of cohort '{COHORT}'. "
                "The simulation needs exactly one"
            )
    return [ids[0] for ids in found.values()]


def _pool(
    cohort: Cohort, subtypes: Mapping[str, str], markers: Sequence[str], hashes: Mapping[str, str]
) -> Pool:
    assert cohort.expression is not None
    assert cohort.subtype is not None
    subtype, summary = cohort.subtype.replace(subtypes), cohort.summary
    for label, name in subtypes.items():
        if (have := (subtype == name).sum()) < PATIENTS[name]:
            raise InputError(
                f"Cohort '{summary.name}' has {have} samples of subtype {label} or {name}, and a "
                f"replicate needs {PATIENTS[name]}. Its subtypes are {', '.join(summary.subtypes)}"
            )
    others = cohort.expression.columns.drop(list(markers))
    if len(others) < OTHER_GENES:
        raise InputError(
            f"Cohort '{summary.name}' has {len(others)} genes besides the markers, and a "
            f"replicate needs {OTHER_GENES}"
        )
    summary = summary.model_copy(update={"hashes": {**summary.hashes, **hashes}})
    return Pool(cohort.expression[[*markers, *others]], subtype, summary)
