"""Load the study's cohorts, and give their probes and identifiers gene symbols."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pandas as pd

from parity.cohorts import Cohort, real_specs
from parity.comparison.evidence import CohortSummary
from parity.studies.lung.designs import SUBTYPES, Dataset, Sources
from parity.studies.lung.synthetic import SYNTHETIC, synthetic_cohort
from parity.studies.symbols import name_genes, read_symbols
from python_impl import InputError

_BUILT_IN = Path(__file__).with_name("cohorts.toml")
_SUBSET = "microarray_subset"
# The cohorts that can fill each place. The first that the folder has is used.
_MICROARRAY = ("microarray", _SUBSET)
_RNASEQ = {"A": ("rnaseq_early", "xena_early"), "B": ("rnaseq_all", "xena_all")}
_SPELLINGS = {
    "AC": ("ac", "luad", "tcga-luad", "adenocarcinoma"),
    "SCC": ("scc", "lusc", "tcga-lusc", "squamous cell carcinoma"),
}


def load_sources(folder: Path | None) -> Sources:
    """The cohorts in `folder`, or without one the synthetic cohorts."""
    loaders: Mapping[str, Callable[[], Cohort]]
    if folder is None:
        loaders = {name: partial(synthetic_cohort, name) for name in SYNTHETIC}
    else:
        loaders = {spec.name: spec.load for spec in real_specs(folder, _BUILT_IN)}
    parts = {part: _first_of(names, loaders) for part, names in _RNASEQ.items()}
    for part, name in parts.items():
        if not name:
            raise InputError(
                f"{folder} has no RNA-seq cohort for part {part}. The study needs TCGA's lung "
                f"counts, or a cohorts.toml that describes '{_RNASEQ[part][0]}'"
            )
    symbols = read_symbols(folder) if folder else {}
    summaries: list[CohortSummary] = []

    def load(name: str, label: str) -> Dataset:
        cohort = loaders[name]()
        symbol, hashes = name_genes(cohort, symbols)
        summaries.append(cohort.summary.model_copy(update={"hashes": hashes}))
        return _dataset(cohort, label, symbol)

    array = _first_of(_MICROARRAY, loaders)
    microarray = load(array, "microarray") if array else None
    rnaseq = {part: load(name, "RNA-seq") for part, name in parts.items()}
    for one in rnaseq.values():
        if one.subtypes != list(SUBTYPES):
            raise InputError(f"The RNA-seq cohorts need both subtypes, not {one.subtypes[0]} alone")
    return Sources(microarray, rnaseq, summaries, is_subset=array == _SUBSET)


def _first_of(names: tuple[str, ...], present: Mapping[str, object]) -> str:
    return next((name for name in names if name in present), "")


def _dataset(cohort: Cohort, label: str, symbol: pd.Series) -> Dataset:
    values: pd.DataFrame = cohort.expression
    clinical: pd.DataFrame = cohort.clinical
    clinical = clinical[["time", "event"]].assign(subtype=_subtypes(cohort))
    title = cohort.summary.title
    if cohort.counts is not None:
        symbol = symbol.dropna()
        clinical["library_size"] = cohort.counts.sum(axis=1)
        counts = cohort.counts.loc[values.index, symbol.index]
        return Dataset(label, title, counts, symbol, clinical, "voom")
    # A chosen subset of probes need not have the same distribution in every sample.
    is_whole_array = label == "microarray" and cohort.summary.name != _SUBSET
    return Dataset(label, title, values, symbol, clinical, "quantile" if is_whole_array else "none")


def _subtypes(cohort: Cohort) -> pd.Series:
    names = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings}
    for given in cohort.summary.subtypes:
        if given.lower() not in names:
            raise InputError(
                f"Cohort '{cohort.summary.name}' has the subtype '{given}', which is none of "
                f"{', '.join(names)}. Leave it out with the key keep"
            )
    subtype: pd.Series = cohort.subtype
    return subtype.str.lower().map(names)
