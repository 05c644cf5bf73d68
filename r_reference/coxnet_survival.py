"""Survival curves from glmnet's linear predictor and survival's `survfit`."""

import numpy as np

from python_impl.inputs.coxnet_survival import read_coxnet_survival
from python_impl.inputs.tables import Data
from python_impl.results import CoxnetPath, SurvivalCurves
from r_reference.calls import RCall
from r_reference.coxnet import GLMNET_PACKAGES
from r_reference.coxnet_predict import query_arguments
from r_reference.engines import ask
from r_reference.outcome import outcome_arguments


def coxnet_survival(
    path: CoxnetPath,
    x: Data,
    time: Data,
    event: Data,
    new_x: Data,
    *,
    penalty: float,
    times: Data = None,
    ties: str = "efron",
    weights: Data = None,
    offset: Data = None,
    strata: Data = None,
    start: Data = None,
    new_offset: Data = None,
    new_strata: Data = None,
) -> SurvivalCurves:
    """`survfit` of a `coxph` model that is held at the path's linear predictor."""
    problem = read_coxnet_survival(
        path,
        x,
        time,
        event,
        new_x,
        penalty=penalty,
        times=times,
        ties=ties,
        weights=weights,
        offset=offset,
        strata=strata,
        start=start,
        new_offset=new_offset,
        new_strata=new_strata,
    )
    arguments = {
        **query_arguments(problem.query),
        **outcome_arguments(problem.outcome),
        "x": problem.x,
        "new_x": problem.new_x.values,
        "new_offset": problem.new_offset,
        "new_strata": None if problem.new_strata is None else problem.new_strata.astype(np.int32),
        "times": problem.times,
        "ties": problem.ties,
    }
    answer = ask(RCall("coxnet_survival.R", "coxnet_survival", arguments, GLMNET_PACKAGES))
    return SurvivalCurves(
        time=problem.times,
        survival=problem.label(answer.values["survival"]),
        cumulative_hazard=problem.label(answer.values["cumulative_hazard"]),
        versions=answer.versions,
        warnings=answer.warnings,
    )
