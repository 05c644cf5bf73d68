"""Score Coxnet on samples that had no part in its fit or in the choice of its penalty."""

from dataclasses import dataclass
from functools import partial
from typing import Unpack

import numpy as np

from python_impl.concordance import concordance
from python_impl.coxnet_cv import cross_validate, curve_record
from python_impl.coxnet_predict import linear_predictor
from python_impl.inputs.coxnet import CoxnetOptions, CoxnetProblem, read_coxnet
from python_impl.inputs.folds import Scoring, read_scoring, read_seed
from python_impl.inputs.nested_cv import CHOICES, ZERO_COEFFICIENT, NestedFolds, read_nested_folds
from python_impl.inputs.tables import Data, Floats, InputError, Integers, read_choice
from python_impl.numerics.r_random import RRandom
from python_impl.results import ConvergenceError, CVCurve, NestedCV
from python_impl.runtime.parallel import map_parallel
from python_impl.solver.grid import Path


@dataclass(frozen=True)
class _OuterFit:
    """All that is kept of an outer fold's paths."""

    curve: CVCurve
    penalty: float
    coef: Floats
    held_out_risk: Floats


def nested_cv_coxnet(
    x: Data,
    time: Data,
    event: Data,
    *,
    outer_folds: Data = 10,
    inner_folds: int = 10,
    patient: Data = None,
    seed: int = 1,
    choose: str = "min",
    measure: str = "deviance",
    convention: str = "current",
    n_jobs: int = -1,
    **options: Unpack[CoxnetOptions],
) -> NestedCV:
    """Predict each outer fold from `cv_coxnet` on the rest, whose keywords are accepted too.

    Args:
        outer_folds: A number of folds, or a label for each sample.
        patient: Samples of one patient stay in one fold, at both levels.
        seed: As `set.seed(seed)`, before the outer folds and then each `cv.glmnet`'s are drawn.
        choose: "min" takes each inner curve's `lambda_min`, and "1se" its `lambda_1se`.
        n_jobs: Threads, −1 for one a core, unless joblib has another backend. No result changes.

    Raises:
        InputError: An argument cannot be used, or a fold cannot be fitted or scored.
        ConvergenceError: As for `fit_coxnet`.
    """
    problem = read_coxnet(x, time, event, **options)
    scoring, choose = read_scoring(measure, convention), read_choice(choose, "choose", CHOICES)
    deal = RRandom(read_seed(seed)).deal
    folds = read_nested_folds(problem, outer_folds, inner_folds, patient, scoring, deal)
    fit = partial(_fit_outer, problem, folds, scoring, choose)
    return _summarise(problem, folds, map_parallel(fit, range(folds.outer.count), n_jobs))


def _fit_outer(
    problem: CoxnetProblem, folds: NestedFolds, scoring: Scoring, choose: str, fold: int
) -> _OuterFit:
    training = np.flatnonzero(folds.outer.codes != fold)
    try:
        curve = cross_validate(problem, training, folds.inner[fold], scoring, n_jobs=1)
    except (InputError, ConvergenceError) as error:
        raise type(error)(f"Outer fold {folds.outer.levels[fold]}: {error}") from error
    position = curve.best if choose == "min" else curve.within_one_se
    coef, risk = _predict(problem, training, curve.path, position)
    record = curve_record(curve, problem.x.samples.label(folds.inner_labels(fold)))
    return _OuterFit(record, record.lambdas[position], coef, risk[folds.outer.codes == fold])


def _predict(
    problem: CoxnetProblem, training: Integers, path: Path, position: int
) -> tuple[Floats, Floats]:
    """Every gene's coefficient, and every sample's risk less the training samples' mean."""
    values, outcome = problem.x.values.take(path.genes, axis=1), problem.outcome
    fitted = path.coef[:, position]
    effect = (values[training] * fitted).std(axis=0)
    coef = np.zeros(problem.x.genes.count)
    coef[path.genes] = np.where(effect > ZERO_COEFFICIENT, fitted, 0.0)
    risk = linear_predictor(values, coef[path.genes, None])[:, 0]
    if outcome.offset is not None:
        risk += outcome.offset
    return coef, risk - np.average(risk[training], weights=outcome.row_weights[training])


def _summarise(problem: CoxnetProblem, folds: NestedFolds, fits: list[_OuterFit]) -> NestedCV:
    samples, genes, outcome = problem.x.samples, problem.x.genes, problem.outcome
    held_out = [np.flatnonzero(folds.outer.codes == fold) for fold in range(len(fits))]
    risk = np.empty(samples.count)
    risk[np.concatenate(held_out)] = np.concatenate([fit.held_out_risk for fit in fits])
    coef = np.column_stack([fit.coef for fit in fits])
    is_empty = ~coef.any(axis=0)
    correlations = folds.by_fold(
        [_correlation(outcome.time[rows], risk[rows]) for rows in held_out]
    ).mask(is_empty)
    return NestedCV(
        risk=samples.label(risk),
        folds=samples.label(folds.outer.labels),
        inner={name: fit.curve for name, fit in zip(folds.index, fits, strict=True)},
        chosen_lambda=folds.by_fold([fit.penalty for fit in fits]),
        coef=genes.label(coef, folds.index),
        selection_count=genes.label(np.count_nonzero(coef, axis=1)),
        empty_folds=int(is_empty.sum()),
        fold_correlation=correlations,
        mean_correlation=float(correlations.mean()),
        mean_correlation_with_zeros=float(correlations.mask(is_empty, 0.0).mean()),
        pooled_correlation=_correlation(outcome.time, risk),
        fold_concordance=folds.by_fold(
            [concordance(outcome.subset(rows), risk[rows, None])[0] for rows in held_out]
        ),
        pooled_concordance=float(concordance(outcome, risk[:, None])[0]),
    )


def _correlation(time: Floats, risk: Floats) -> float:
    """Of time with exp(risk). NaN if either is constant."""
    if not (np.ptp(time) and np.ptp(risk)):
        return np.nan
    # Correlation ignores scale and shift, so this neither overflows nor loses a small spread.
    return float(np.corrcoef(time, np.expm1(risk - risk.max()))[0, 1])
