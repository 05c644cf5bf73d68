"""The expression values behind the simulation: TCGA's lung tumours, or synthetic ones."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from parity.cohorts import Cohort, real_specs
from parity.cohorts.descriptions import SurvivalRecipe, SyntheticDescription
from parity.cohorts.generate import generate_cohort
from parity.comparison.evidence import CohortSummary
from parity.studies.simulation.design import MARKERS, OTHER_GENES, PATIENTS, Pool
from parity.studies.symbols import SYMBOL_FILES, name_genes, read_symbols
from python_impl import InputError

COHORTS = ("tcga_lung", "xena_lung")
SYNTHETIC = SurvivalRecipe(
    patients=1000, genes=400, block_size=20, correlation=0.5, subtype_effects=[0, 0, 0, 0]
)


def synthetic_pool(seed: int) -> Pool:
    title = "Synthetic: normal expression values in correlated blocks"
    summary = CohortSummary(name="simulation", title=title, synthetic=True, credit="")
    cohort = generate_cohort(summary, SyntheticDescription(seed=seed, survival=SYNTHETIC))
    assert cohort.expression is not None
    markers = cohort.expression.columns[:: SYNTHETIC.block_size][: len(MARKERS)]
    return _pool(cohort, {"A": "AC", "B": "SCC"}, list(markers), {})


def real_pool(folder: Path) -> Pool:
    """Raises InputError if the cohort lacks a marker, or enough genes or patients of a subtype."""
    specs = {spec.name: spec for spec in real_specs(folder)}
    name = next((name for name in COHORTS if name in specs), None)
    if name is None:
        raise InputError(f"{folder} has no cohort {' or '.join(COHORTS)}")
    cohort = specs[name].load()
    symbol, hashes = name_genes(cohort, read_symbols(folder))
    found = {marker: symbol.index[symbol == marker] for marker in MARKERS}
    for marker, genes in found.items():
        if len(genes) != 1:
            raise InputError(
                f"Cohort '{name}' has {len(genes)} genes with the symbol {marker}, and the "
                f"simulation needs exactly one. Symbols are read from {', '.join(SYMBOL_FILES)}"
            )
    subtypes = {"LUAD": "AC", "LUSC": "SCC", "TCGA-LUAD": "AC", "TCGA-LUSC": "SCC"}
    return _pool(cohort, subtypes, [genes[0] for genes in found.values()], hashes)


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
