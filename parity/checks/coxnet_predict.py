"""Coefficients, predictions and survival curves at any penalty. Both sides read one fit, R's."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from parity.checks.glmnet import require_genes
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial
from python_impl.inputs.outcome import TIE_METHODS
from python_impl.results import CoxnetPath
from r_reference import GlmnetControl, use_glmnet

PREDICTION = Requirement(
    key="coxnet-prediction",
    text="Coefficients and predictions at, between and above a path's penalties equal glmnet's.",
)
CURVES = Requirement(
    key="coxnet-survival",
    text="Survival curves from a path equal survfit's, under both rules for ties.",
)
_NEW_SAMPLES = 4
_TIMES = 10


def cases(subject: Subject) -> Iterator[Case]:
    if subject.has_survival:
        yield Case("predict_coxnet", "on R's fit", (PREDICTION,), partial(_predict, subject))
        yield Case("coxnet_survival", "on R's fit", (CURVES,), partial(_survival, subject))


def _fit(subject: Subject, trial: Trial) -> CoxnetPath:
    require_genes(subject)
    grid = {"n_lambdas": 5, "lambda_min_ratio": 0.4}
    with use_glmnet(GlmnetControl(rank_times=True, move_late_rows=True)):
        return trial.r("fit_coxnet", subject.x, *subject.outcome, **subject.extras, **grid)


def _spread(count: int, most: int) -> list[int]:
    """Evenly spaced positions, from the first to the last."""
    return sorted({step * (count - 1) // (most - 1) for step in range(most)})


def _new(subject: Subject, *names: str) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    """A few samples with their genes in another order, and their clinical columns."""
    rows = _spread(len(subject.x), _NEW_SAMPLES)
    columns = {name: column.iloc[rows] for name, column in subject.columns(*names).items()}
    return subject.x.iloc[rows, ::-1], columns


def _between(path: CoxnetPath) -> float:
    """Between the last two penalties. Halving is exact on any processor."""
    return float(path.lambdas[0] / 2)


def _predict(subject: Subject, trial: Trial) -> None:
    path, (x, offset) = _fit(subject, trial), _new(subject, "offset")
    lambdas = [_between(path), 2 * path.lambdas[0], path.lambdas[-1], path.lambdas[1]]
    trial.compare("prediction", "coefficients", *trial.both("coxnet_coef", path, lambdas))
    predictors = trial.both("predict_coxnet", path, x, lambdas=lambdas, **offset)
    trial.compare("prediction", "linear predictor", *predictors)


def _survival(subject: Subject, trial: Trial) -> None:
    path, (x, columns) = _fit(subject, trial), _new(subject, "offset", "strata")
    observed = np.unique(subject.outcome[0])
    options = {
        "penalty": _between(path),
        "times": np.unique([0, *observed[_spread(observed.size, _TIMES)], 2 * observed[-1]]),
        **subject.extras,
        **{f"new_{name}": column for name, column in columns.items()},
    }
    for ties in TIE_METHODS:
        data = (path, subject.x, *subject.outcome, x)
        ours, theirs = trial.both("coxnet_survival", *data, ties=ties, **options)
        hazards = ours.cumulative_hazard, theirs.cumulative_hazard
        trial.compare("prediction", f"cumulative hazard, {ties.title()}", *hazards, "relative")
        trial.compare("prediction", f"survival, {ties.title()}", ours.survival, theirs.survival)
        trial.compare_warnings(ours, theirs)
