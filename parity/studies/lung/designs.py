"""Pair the cohorts as the paper does, or as nearly as the data allow."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
import pandas as pd

from parity.comparison.evidence import CohortSummary
from python_impl import InputError
from python_impl.inputs.tables import Data

SUBTYPES = ("AC", "SCC")


@dataclass(frozen=True)
class Dataset:
    """One cohort before preprocessing. The columns of `values` are probes or gene identifiers."""

    name: str
    title: str
    values: pd.DataFrame
    symbol: pd.Series
    """The gene of each column."""
    clinical: pd.DataFrame
    """Time, event and subtype, and for counts library_size."""
    normalisation: Literal["voom", "quantile", "none"]

    @property
    def subtypes(self) -> list[str]:
        return sorted(set(self.clinical["subtype"]))

    def patients(self, kept: Data, name: str = "") -> Self:
        rows = np.asarray(kept)
        return replace(
            self, name=name or self.name, values=self.values[rows], clinical=self.clinical[rows]
        )

    def genes(self, symbols: Data) -> Self:
        kept = self.symbol.isin(symbols).to_numpy()
        return replace(self, values=self.values.loc[:, kept], symbol=self.symbol[kept])


@dataclass(frozen=True)
class Sources:
    microarray: Dataset | None
    rnaseq: dict[str, Dataset]
    """By the part of Table 1 that uses it."""
    summaries: list[CohortSummary]
    is_subset: bool = False
    """The microarray holds only some of its probes."""

    @property
    def synthetic(self) -> bool:
        return any(summary.synthetic for summary in self.summaries)


@dataclass(frozen=True)
class Pair:
    """Each cohort is trained on and tested on. The first has the place of the microarray."""

    design: str
    part: str
    cohorts: tuple[Dataset, Dataset]
    rnaseq: tuple[bool, bool] = (False, True)

    @property
    def title(self) -> str:
        return f"{self.design}, part {self.part}"


def plan(sources: Sources) -> tuple[list[Pair], dict[str, str]]:
    """The pairs to analyse, and what a reader must know of each design, by its name."""
    pairs: list[Pair] = []
    notes: dict[str, str] = {}
    array = sources.microarray
    if array is not None:
        design, notes[design] = _name_transfer(array, sources)
        for part, rnaseq in sources.rnaseq.items():
            shared = rnaseq.patients(rnaseq.clinical["subtype"].isin(array.subtypes))
            pairs.append(Pair(design, part, _on_common_genes(array, shared)))
    is_whole = array is not None and len(array.subtypes) == len(SUBTYPES)
    has_sites = all(_sites(one).notna().all() for one in sources.rnaseq.values())
    if has_sites and not is_whole:
        design = "Stand-in: TCGA halves"
        notes[design] = (
            "There is no microarray cohort with both subtypes, so the RNA-seq patients are split "
            "in two by tissue source site, without regard to outcome. Half 1 has the place of the "
            "microarray. The halves share a platform, so they test no transfer between platforms."
        )
        for part, rnaseq in sources.rnaseq.items():
            pairs.append(Pair(design, part, split_by_site(rnaseq), (True, True)))
    if not pairs:
        raise InputError(
            "The study needs a microarray cohort, or RNA-seq samples named by TCGA barcode, "
            "which it can split by tissue source site"
        )
    return pairs, notes


def split_by_site(cohort: Dataset) -> tuple[Dataset, Dataset]:
    """From the largest site down, each goes to the half that has fewer of its subtypes."""
    sites = _sites(cohort)
    sizes = pd.crosstab(sites, cohort.clinical["subtype"])
    lead, first = np.zeros(sizes.shape[1]), []
    for site in sizes.sum(axis=1).sort_values(ascending=False, kind="stable").index:
        size = sizes.loc[site].to_numpy()
        if lead @ size <= 0:
            first.append(site)
        lead += size if site in first else -size
    in_first = sites.isin(first)
    halves = cohort.patients(in_first, "half 1"), cohort.patients(~in_first, "half 2")
    for half in halves:
        if half.subtypes != cohort.subtypes:
            lacking = min(set(cohort.subtypes) - set(half.subtypes))
            raise InputError(
                f"The {lacking} patients of {cohort.name} come from too few tissue source sites "
                "to be split in two"
            )
    return halves


def _sites(cohort: Dataset) -> pd.Series:
    return cohort.clinical.index.to_series().str.extract(r"^TCGA-(\w\w)-", expand=False)


def _name_transfer(array: Dataset, sources: Sources) -> tuple[str, str]:
    if sources.synthetic:
        return "Synthetic cohorts", (
            "These data are generated, with prognostic genes planted in both cohorts. They show "
            "that the analysis runs, and say nothing of lung cancer or of the paper."
        )
    lacks = []
    if len(array.subtypes) < len(SUBTYPES):
        lacks.append(f"{array.subtypes[0]} only")
    if sources.is_subset:
        lacks.append("probe subset")
    if not lacks:
        return "The paper's design", (
            "Both subtypes on both platforms. The array values are taken as they are given, where "
            "the paper recomputed GCRMA, and the RNA-seq data need not be its release of 2014."
        )
    note = "The transfer between platforms, on the subtypes and genes that the microarray has."
    if sources.is_subset:
        note += (
            " Its probes are a subset that others chose for a package on survival signatures, by "
            "a rule that we could not confirm. If survival had a part in it, the transfer is "
            "flattered. They are not normalised again."
        )
    return f"Stand-in: {', '.join(lacks)}", note


def _on_common_genes(first: Dataset, second: Dataset) -> tuple[Dataset, Dataset]:
    """An array keeps its other probes until it has been normalised."""
    if not first.symbol.dropna().isin(second.symbol).any():
        raise InputError(
            f"{first.name} and {second.name} have no genes in common: one has such as "
            f"'{first.symbol.dropna().iloc[0]}', and the other '{second.symbol.iloc[0]}'. "
            "Is the file that gives their gene symbols, such as GPL570.annot.gz, in the folder?"
        )
    return first, second.genes(first.symbol.dropna())
