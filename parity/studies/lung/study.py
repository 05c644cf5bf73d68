"""Run every analysis of the lung study."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from parity.backend import Backend
from parity.studies.backends import Backends, Both
from parity.studies.lung.analysis import DIRECTIONS, Analysis, Transfer, analyse
from parity.studies.lung.designs import Pair, Sources, plan
from parity.studies.lung.genes import Contrast, contrast_subtypes
from parity.studies.lung.scrutiny import Variant, cross_validated, permuted, random_genes, variants
from python_impl import InputError

_CONTRAST = "AC against SCC"


@dataclass(frozen=True)
class Run:
    """One method trained on one cohort of a pair, with everything that was learnt of it."""

    pair: Pair
    method: str
    side: int
    answers: Both[Transfer]
    candidates: pd.Index
    cross_validated: dict[str, float] | str
    permuted: pd.DataFrame
    random_genes: pd.DataFrame
    """Empty if the signature is."""

    @property
    def training(self) -> str:
        return self.pair.cohorts[self.side].name

    @property
    def test(self) -> str:
        return self.pair.cohorts[1 - self.side].name

    @property
    def signature(self) -> pd.Index:
        return self.answers.python.model.coef.index


@dataclass(frozen=True)
class Study:
    sources: Sources
    designs: dict[str, str]
    """Each design's name, and what a reader must know of it."""
    pairs: list[tuple[Pair, Both[Analysis]]]
    runs: list[Run]
    variants: dict[str, list[Variant]]
    """By design."""
    contrast: Both[Contrast]
    gene_sets: Mapping[str, Sequence[str]] | None

    def runs_of(self, pair: Pair, method: str) -> list[Run]:
        return [run for run in self.runs if run.pair is pair and run.method == method]


def run_study(
    backends: Backends,
    sources: Sources,
    gene_sets: Mapping[str, Sequence[str]] | None,
    permutations: int,
    seed: int,
) -> Study:
    pairs, designs = plan(sources)
    if gene_sets is not None:
        _require_known_genes(gene_sets, sources.rnaseq["A"].symbol)
    analyses: dict[str, Callable[[Backend], Any]] = {
        pair.title: partial(analyse, pair=pair, seed=seed) for pair in reversed(pairs)
    }
    analyses[_CONTRAST] = partial(contrast_subtypes, cohort=sources.rnaseq["A"])
    answers = backends.compare(analyses)
    analysed = [(pair, answers[pair.title]) for pair in pairs]
    runs = [run for one in analysed for run in _scrutinise(backends, *one, permutations, seed)]
    varied = [pair for pair in pairs if pair.part == "B"]
    found = backends.repeat("Sensitivity", lambda at: variants(varied[at], seed), len(varied))
    by_design = {pair.design: one for pair, one in zip(varied, found, strict=True)}
    return Study(sources, designs, analysed, runs, by_design, answers[_CONTRAST], gene_sets)


def _scrutinise(
    backends: Backends, pair: Pair, both: Both[Analysis], permutations: int, seed: int
) -> Iterator[Run]:
    cohorts = both.python.cohorts
    validated = backends.map(
        lambda way: cross_validated(way[0], cohorts[way[1]], seed),
        DIRECTIONS,
        lambda way: f"{pair.title}, {way[0]} cross-validated",
    )
    for (method, side), out_of_fold in zip(DIRECTIONS, validated, strict=True):
        patients = cohorts[side]
        title = f"{pair.title}, {method} on {patients.name} with permuted outcomes"
        null = backends.repeat(title, partial(permuted, method, patients, seed), permutations)
        in_r = None if both.r is None else both.r.transfers[method, side]
        answers = Both(both.python.transfers[method, side], in_r, both.r_absence)
        coef = answers.python.model.coef
        drawn = random_genes(coef, patients, cohorts[1 - side], seed, permutations)
        controls = out_of_fold, pd.DataFrame(null), drawn
        yield Run(pair, method, side, answers, patients.x.columns, *controls)


def _require_known_genes(gene_sets: Mapping[str, Sequence[str]], symbols: pd.Series) -> None:
    listed = [gene for genes in gene_sets.values() for gene in genes]
    if not symbols.isin(listed).any():
        raise InputError(
            f"The gene sets name no gene of the cohorts: they have such as '{listed[0]}', and the "
            f"cohorts such as '{symbols.iloc[0]}'. Give a GMT file of gene symbols"
        )
