"""Cross-validated penalised Cox paths from glmnet."""

from typing import Unpack

import numpy as np

from python_impl.inputs.coxnet import CoxnetOptions, read_coxnet
from python_impl.inputs.folds import (
    read_folds,
    read_patients,
    read_scoring,
    read_seed,
    require_events,
)
from python_impl.inputs.tables import Data
from python_impl.results import CoxnetCV, CVCurve
from r_reference.calls import RAnswer, RCall
from r_reference.coxnet import GLMNET_PACKAGES, glmnet_arguments, read_path
from r_reference.engines import ask
from r_reference.folds import r_dealer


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
    """`cv.glmnet`'s curve and chosen penalties. `options` are those of `fit_coxnet`.

    If the installed glmnet weighs folds by the other `convention`, its fits and deviances are
    combined by the one asked for. R runs serially, whatever `n_jobs` is.
    """
    problem = read_coxnet(x, time, event, **options)
    samples = problem.x.samples
    arguments = glmnet_arguments(problem)
    scoring = read_scoring(measure, convention)
    split = read_folds(samples, folds, read_patients(samples, patient), r_dealer(read_seed(seed)))
    require_events(split, problem.outcome, scoring)
    arguments |= {
        "folds": (split.codes + 1).astype(np.int32),
        "measure": scoring.measure,
        "convention": scoring.convention,
    }
    answer = ask(RCall("coxnet_cv.R", "cv_coxnet", arguments, GLMNET_PACKAGES))
    curve = read_curve(answer, samples.label(split.labels))
    return CoxnetCV(**vars(curve), path=read_path(problem, answer))


def read_curve(answer: RAnswer, folds: Data) -> CVCurve:
    return CVCurve(
        lambdas=answer.values["cv_lambdas"],
        cv_mean=answer.values["cv_mean"],
        cv_se=answer.values["cv_se"],
        lambda_min=answer.values["lambda_min"].item(),
        lambda_1se=answer.values["lambda_1se"].item(),
        folds=folds,
        versions=answer.versions,
        warnings=answer.warnings,
    )
