"""Choose Coxnet's penalty by cross-validation, as `cv.glmnet` does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Unpack

import numpy as np

from python_impl.concordance import concordance
from python_impl.coxnet import path_record
from python_impl.coxnet_predict import interpolate
from python_impl.inputs.coxnet import CoxnetOptions, CoxnetProblem, read_coxnet
from python_impl.inputs.folds import (
    Folds,
    Scoring,
    read_folds,
    read_patients,
    read_scoring,
    read_seed,
    require_events,
)
from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import Data, Flags, Floats, InputError, Integers
from python_impl.likelihood.evaluate import deviances
from python_impl.likelihood.risk_sets import build_risk_sets
from python_impl.numerics.r_random import RRandom
from python_impl.results import ConvergenceError, CoxnetCV, CVCurve
from python_impl.runtime.parallel import map_parallel, sent_once
from python_impl.solver.grid import Path
from python_impl.solver.path import solve_path

_FITS_AT_ONCE = 128


@dataclass(frozen=True)
class Curve:
    path: Path
    mean: Floats
    se: Floats
    best: int
    within_one_se: int


def cv_coxnet(
    x: Data,
    time: Data,
    event: Data,
    *,
    folds: Data = 10,
    seed: int = 1,
    patient: Data = None,
    measure: str = "deviance",
    convention: str = "current",
    n_jobs: int = -1,
    **options: Unpack[CoxnetOptions],
) -> CoxnetCV:
    """Cross-validate `fit_coxnet`, whose keywords are accepted too.

    Args:
        folds: A number of folds, or a label for each sample.
        seed: Gives the folds that `set.seed(seed)` gives `cv.glmnet`.
        patient: Samples of one patient stay in one fold.
        measure: "deviance" (lower is better) or "concordance" (higher is better).
        convention: "current" weighs a fold's deviance by its samples, as glmnet has from 4.1-9.
            "4.1-6" weighs it by its events.
        n_jobs: Threads, −1 for one a core, unless joblib has another backend. No result changes.

    Raises:
        InputError: An argument cannot be used, or a fold cannot be fitted or scored.
        ConvergenceError: As for `fit_coxnet`.
    """
    problem = read_coxnet(x, time, event, **options)
    samples, scoring = problem.x.samples, read_scoring(measure, convention)
    deal = RRandom(read_seed(seed)).deal
    split = read_folds(samples, folds, read_patients(samples, patient), deal)
    require_events(split, problem.outcome, scoring)
    curve = cross_validate(problem, np.arange(samples.count), split, scoring, n_jobs)
    record = curve_record(curve, samples.label(split.labels))
    return CoxnetCV(**vars(record), path=path_record(problem, curve.path))


def curve_record(curve: Curve, folds: Data) -> CVCurve:
    return CVCurve(
        lambdas=curve.path.lambdas,
        cv_mean=curve.mean,
        cv_se=curve.se,
        lambda_min=float(curve.path.lambdas[curve.best]),
        lambda_1se=float(curve.path.lambdas[curve.within_one_se]),
        folds=folds,
    )


def cross_validate(
    problem: CoxnetProblem, rows: Integers, folds: Folds, scoring: Scoring, n_jobs: int
) -> Curve:
    """Cross-validate within `rows`, which `folds` divides. Each fold follows its own grid."""

    def score(fold: int, own_eta: Floats, own_lambdas: Floats) -> tuple[Floats, float]:
        eta = interpolate(own_eta, own_lambdas, full.lambdas)
        scorer = _deviance if scoring.measure == "deviance" else _concordance
        return scorer(outcome, folds.codes == fold, eta, scoring.convention)

    outcome = problem.outcome.subset(rows)
    with sent_once([problem]):
        fits = _fit_all(problem, rows, folds, n_jobs)
        full = next(fits)
        scored = [score(fold, *fit) for fold, fit in enumerate(fits)]
    scores, weights = map(np.array, zip(*scored, strict=True))
    if np.isnan(scores).any():
        raise InputError(
            f"fold {folds.levels[np.isnan(scores).any(axis=1).argmax()]} has no comparable pair "
            "of samples, so its concordance is undefined. Use fewer folds"
        )
    mean = np.average(scores, axis=0, weights=weights)
    se = np.sqrt(np.average((scores - mean) ** 2, axis=0, weights=weights) / (folds.count - 1))
    badness = mean if scoring.measure == "deviance" else -mean
    best = int(badness.argmin())
    return Curve(full, mean, se, best, int((badness <= badness[best] + se[best]).argmax()))


def _fit_all(problem: CoxnetProblem, rows: Integers, folds: Folds, n_jobs: int) -> Iterator[Any]:
    """In batches, since leave-one-out would otherwise hold samples² × penalties predictions."""
    tasks = [(problem, fold) for fold in [None, *range(folds.count)]]
    for first in range(0, len(tasks), _FITS_AT_ONCE):
        batch = tasks[first : first + _FITS_AT_ONCE]
        yield from map_parallel(partial(_fit_without, rows, folds), batch, n_jobs)


def _fit_without(rows: Integers, folds: Folds, task: tuple[CoxnetProblem, int | None]) -> Any:
    """For None, the path. For a fold, only the linear predictor of all rows, and its penalties."""
    problem, fold = task
    if fold is None:
        return solve_path(problem, rows)
    try:
        fit = solve_path(problem, rows[folds.codes != fold])
    except (InputError, ConvergenceError) as error:
        raise type(error)(f"Without fold {folds.levels[fold]}: {error}") from error
    # Centring changes no score, and keeps the digits of genes with a large mean.
    genes = problem.x.values[np.ix_(rows, fit.genes)]
    genes -= genes.mean(axis=0)
    return genes @ fit.coef, fit.lambdas


def _deviance(
    outcome: Outcome, held_out: Flags, eta: Floats, convention: str
) -> tuple[Floats, float]:
    """What the fold adds to the deviance of the training samples, for each unit of its weight."""

    def deviance(part: Outcome, predictors: Floats) -> Floats:
        scale = 1.0 if convention == "current" else 1 / part.row_weights.mean()
        # glmnet scores by Breslow's rule whichever rule it fitted by.
        risk = build_risk_sets(part, "breslow", scale)
        return deviances(risk, np.ascontiguousarray(predictors.T))

    added = deviance(outcome, eta) - deviance(outcome.subset(~held_out), eta[~held_out])
    weights = outcome.row_weights if convention == "current" else outcome.event_weights
    weight = float(weights[held_out].sum())
    return added / weight, weight


def _concordance(outcome: Outcome, held_out: Flags, eta: Floats, _: str) -> tuple[Floats, float]:
    fold = replace(outcome.subset(held_out), strata=None)
    return concordance(fold, eta[held_out]), float(fold.row_weights.sum())
