"""Nested cross-validation by `cv.glmnet`, `predict`, `cor` and `survival::concordance`."""

from typing import Unpack

import numpy as np

from python_impl.inputs.coxnet import CoxnetOptions, read_coxnet
from python_impl.inputs.folds import read_scoring, read_seed
from python_impl.inputs.nested_cv import CHOICES, ZERO_COEFFICIENT, read_nested_folds
from python_impl.inputs.tables import Data, read_choice
from python_impl.results import NestedCV
from r_reference.calls import RCall
from r_reference.coxnet import GLMNET_PACKAGES, glmnet_arguments
from r_reference.coxnet_cv import read_curve
from r_reference.engines import ask
from r_reference.folds import r_dealer
from r_reference.outcome import outcome_arguments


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
    """Each outer fold is one call to R, with its own time limit. `n_jobs` is ignored."""
    problem = read_coxnet(x, time, event, **options)
    samples, genes = problem.x.samples, problem.x.genes
    scoring = read_scoring(measure, convention)
    arguments = glmnet_arguments(problem) | {
        **vars(scoring),
        "choose": read_choice(choose, "choose", CHOICES),
        "zero": ZERO_COEFFICIENT,
    }
    deal = r_dealer(read_seed(seed))
    folds = read_nested_folds(problem, outer_folds, inner_folds, patient, scoring, deal)

    risk, fits, curves = np.empty(samples.count), [], {}
    for fold, name in enumerate(folds.index):
        inner = folds.inner_labels(fold)
        given = arguments | {"folds": inner.astype(np.int32)}
        fits.append(ask(RCall("nested_cv.R", "fit_outer_fold", given, GLMNET_PACKAGES)))
        risk[inner == 0] = fits[-1].values["risk"]
        curves[name] = read_curve(fits[-1], samples.label(inner))
    coef = np.column_stack([fit.values["coef"] for fit in fits])
    given = {"folds": folds.outer.codes.astype(np.int32), "risk": risk, "coef": coef}
    given |= outcome_arguments(problem.outcome)
    summary = ask(RCall("nested_cv.R", "summarise_folds", given, GLMNET_PACKAGES))
    values = summary.values
    return NestedCV(
        risk=samples.label(risk),
        folds=samples.label(folds.outer.labels),
        inner=curves,
        chosen_lambda=folds.by_fold([fit.values["penalty"].item() for fit in fits]),
        coef=genes.label(coef, folds.index),
        selection_count=genes.label(values["selection_count"].astype(np.int64)),
        empty_folds=int(values["empty_folds"].item()),
        fold_correlation=folds.by_fold(values["fold_correlation"]),
        mean_correlation=values["mean_correlation"].item(),
        mean_correlation_with_zeros=values["mean_correlation_with_zeros"].item(),
        pooled_correlation=values["pooled_correlation"].item(),
        fold_concordance=folds.by_fold(values["fold_concordance"]),
        pooled_concordance=values["pooled_concordance"].item(),
        versions=summary.versions,
        warnings=tuple(dict.fromkeys(text for one in [*fits, summary] for text in one.warnings)),
    )
