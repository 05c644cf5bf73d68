"""Everything that the study computes on one cohort."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import python_impl
from parity.backend import Backend
from parity.studies.backends import Backends, Both
from parity.studies.gbm import paper
from parity.studies.gbm.grid import Cut, Nested, find_cut, nested
from parity.studies.gbm.inputs import ALL_GENES, GENE_SET, Samples, StudyCohort
from parity.studies.gbm.permutation import PermutationTest, permutation_test
from python_impl.inputs.tables import Floats
from python_impl.results import Baseline, ConvergenceError, NearestNeighbor, RandomPatient

RANDOM_SETS = "random sets"


@dataclass(frozen=True)
class GeneFindings:
    """On one list of genes."""

    neighbors: dict[str, Both[NearestNeighbor]]
    """By similarity."""
    permutation: PermutationTest
    cut: Cut
    coxnet: Both[Nested]
    with_censored: Nested | None


@dataclass(frozen=True, eq=False)
class Findings:
    cohort: StudyCohort
    seed: int
    random: Both[RandomPatient]
    median: Both[Baseline]
    by_genes: dict[str, GeneFindings]
    repeats: pd.DataFrame
    """A row for each draw of the folds and list of genes."""
    draws: dict[str, Floats]
    """For each list of genes, the correlations by draw and fold. A fold without one has 0."""


def analyse(cohort: StudyCohort, backends: Backends, seed: int, repeats: int) -> Findings:
    name, deaths = cohort.summary.name, cohort.deaths
    samples = {genes: deaths.on(columns) for genes, columns in cohort.genes.items()}
    # 1-NN is quick, and refuses the profiles that cannot be used.
    extras = {}
    for genes, chosen in samples.items():
        with _step(backends, f"{name}: Hoeffding's D, {genes}"):
            extras[genes] = Both(_neighbor(chosen, "hoeffding", backends.n_jobs, python_impl), None)
    cuts = {}
    for genes, chosen in samples.items():
        with _step(backends, f"{name}: the whole grid of penalties, {genes}"):
            cuts[genes] = find_cut(chosen, seed, backends.n_jobs)
    done = _with_both_backends(name, samples, cuts, backends, seed)

    by_genes = {}
    for genes, cut in cuts.items():
        neighbors = {kind: done[f"{kind} 1-NN, {genes}"] for kind in ("pearson", "spearman")}
        nearest = neighbors["pearson"].python.neighbor_position
        with _step(backends, f"{name}: censored patients kept, {genes}"):
            everyone, with_censored = cohort.everyone.on(cohort.genes[genes]), None
            if not everyone.event.all():
                with_censored = nested(python_impl, everyone, seed, cut.penalties, backends.n_jobs)
        by_genes[genes] = GeneFindings(
            neighbors=neighbors | {"hoeffding": extras[genes]},
            permutation=permutation_test(deaths.time, deaths.patient, nearest, seed),
            cut=cut,
            coxnet=done[f"nested Coxnet, {genes}"],
            with_censored=with_censored,
        )
    title = f"{name}: other folds and random gene sets"
    with _named(title):
        draws = backends.repeat(title, partial(_draw, samples, cuts, seed), repeats)
    rows = pd.DataFrame([row for draw in draws for row, _ in draw.values()])
    by_fold = {genes: np.array([draw[genes][1] for draw in draws]) for genes in draws[0]}
    return Findings(cohort, seed, done["random patient"], done["median"], by_genes, rows, by_fold)


def _with_both_backends(
    name: str, samples: dict[str, Samples], cuts: dict[str, Cut], backends: Backends, seed: int
) -> dict[str, Both[Any]]:
    """The paper's Tables 1 to 3, and the median."""
    time, patient = samples[ALL_GENES].time, samples[ALL_GENES].patient
    analyses: dict[str, Callable[[Backend], Any]] = {}
    for genes, chosen in samples.items():
        coxnet = partial(nested, samples=chosen, seed=seed, penalties=cuts[genes].asked)
        analyses[f"nested Coxnet, {genes}"] = coxnet
        for kind in ("pearson", "spearman"):
            analyses[f"{kind} 1-NN, {genes}"] = partial(_neighbor, chosen, kind, 1)
    analyses["median"] = lambda backend: backend.median_patient_survival(time, patient=patient)
    analyses["random patient"] = lambda backend: backend.random_patient_survival(
        time, patient=patient, repeats=paper.RANDOM_REPEATS, seed=seed
    )
    done = backends.compare({f"{name}: {title}": run for title, run in analyses.items()})
    return dict(zip(analyses, done.values(), strict=True))


def _neighbor(samples: Samples, similarity: str, n_jobs: int, backend: Backend) -> NearestNeighbor:
    return backend.nearest_neighbor_survival(
        samples.x, samples.time, patient=samples.patient, similarity=similarity, n_jobs=n_jobs
    )


def _draw(
    samples: dict[str, Samples], cuts: dict[str, Cut], first_seed: int, number: int
) -> dict[str, tuple[dict[str, Any], Floats]]:
    """Each list of genes on the same new folds, with a new random set as large as the gene set."""
    seed, everything = first_seed + 1 + number, samples[ALL_GENES]
    runs = {genes: (chosen, cuts[genes]) for genes, chosen in samples.items()}
    if GENE_SET in samples:
        columns, size = everything.x.columns, samples[GENE_SET].x.shape[1]
        drawn = np.sort(np.random.default_rng(seed).choice(len(columns), size, replace=False))
        runs[RANDOM_SETS] = everything.on(columns[drawn]), cuts[GENE_SET]
    kept = {}
    for genes, (chosen, cut) in runs.items():
        run = nested(python_impl, chosen, seed, cut.penalties)
        row = {"seed": seed, "genes": genes, **scores(run)}
        kept[genes] = row, run.fit.fold_correlation.fillna(0.0).to_numpy()
    return kept


def scores(run: Nested) -> dict[str, float]:
    fit = run.fit
    return {
        "mean_correlation": fit.mean_correlation,
        "mean_correlation_with_zeros": fit.mean_correlation_with_zeros,
        "empty_folds": fit.empty_folds,
        "pooled_correlation": fit.pooled_correlation,
        "mean_concordance": float(fit.fold_concordance.mean()),
        "pooled_concordance": fit.pooled_concordance,
        "genes_selected": int((fit.selection_count > 0).sum()),
        "penalties": run.penalties,
        "furthest_choice": max(run.positions),
    }


@contextmanager
def _step(backends: Backends, title: str) -> Iterator[None]:
    task = backends.progress.add_task(title, total=1)
    with _named(title):
        yield
    backends.progress.advance(task)
    backends.progress.remove_task(task)


@contextmanager
def _named(title: str) -> Iterator[None]:
    try:
        yield
    except (python_impl.InputError, ConvergenceError) as error:
        raise type(error)(f"{title}: {error}") from error
