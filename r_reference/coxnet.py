"""Penalised Cox paths from glmnet."""

from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import reduce
from numbers import Real

import numpy as np
import pandas as pd

from python_impl.inputs.coxnet import CoxnetProblem, read_coxnet
from python_impl.inputs.tables import Data, Floats, InputError, read_count
from python_impl.results import CoxnetPath
from r_reference.calls import Argument, RAnswer, RCall
from r_reference.engines import ask, setting
from r_reference.outcome import outcome_arguments

GLMNET_PACKAGES = ("glmnet", "survival")


@dataclass(frozen=True)
class GlmnetControl:
    """How hard glmnet works. The defaults are glmnet's own."""

    thresh: float = 1e-7
    maxit: int = 10**5
    """Passes over the data, for the whole path."""
    rank_times: bool = False
    """Replace times by ranks, which works round glmnet 4.1's handling of tied times."""
    move_late_rows: bool = False
    """Put first the rows that enter after the last death, which glmnet 4.1 takes to be at risk."""
    centre_genes: bool = False
    """Subtract each gene's mean. It changes no Cox fit, but glmnet 5.0 crawls without it."""

    def __post_init__(self) -> None:
        if not (isinstance(self.thresh, Real) and 0 < self.thresh < 1):
            raise InputError(f"thresh must lie between 0 and 1, not {self.thresh!r}")
        read_count(self.maxit, "maxit", least=1, most=2**31 - 1)


_AS_USERS_CALL_IT = GlmnetControl()
_CONTROL = ContextVar("glmnet control", default=_AS_USERS_CALL_IT)


def use_glmnet(control: GlmnetControl) -> AbstractContextManager[GlmnetControl]:
    """Within the block, this thread's glmnet fits run under `control`."""
    return setting(_CONTROL, control)


def fit_coxnet(
    x: Data,
    time: Data,
    event: Data,
    *,
    alpha: float = 1.0,
    lambdas: Data = None,
    ties: str = "breslow",
    standardize: bool = True,
    weights: Data = None,
    offset: Data = None,
    strata: Data = None,
    start: Data = None,
    penalty_factor: Data = None,
    n_lambdas: int = 100,
    lambda_min_ratio: float | None = None,
) -> CoxnetPath:
    """The path that `glmnet(family = "cox")` returns, even if it is cut short with a warning.

    Raises `InputError` for a time of zero unless times are ranked (see `use_glmnet`), and
    `RUnavailableError` for Efron ties before glmnet 5.0.
    """
    problem = read_coxnet(
        x,
        time,
        event,
        alpha=alpha,
        lambdas=lambdas,
        ties=ties,
        standardize=standardize,
        weights=weights,
        offset=offset,
        strata=strata,
        start=start,
        penalty_factor=penalty_factor,
        n_lambdas=n_lambdas,
        lambda_min_ratio=lambda_min_ratio,
    )
    answer = ask(RCall("coxnet.R", "fit_coxnet", glmnet_arguments(problem), GLMNET_PACKAGES))
    return read_path(problem, answer)


def glmnet_arguments(problem: CoxnetProblem) -> dict[str, Argument]:
    """The arguments of `coxnet_model` in coxnet.R, under the current control."""
    control, time = _CONTROL.get(), problem.outcome.time
    if not control.rank_times:
        fault = "a value that glmnet refuses unless GlmnetControl has rank_times=True"
        problem.x.samples.refuse(time == 0, "time", time, fault)
    x = problem.x.values
    return {
        "x": x - gene_means(x) if control.centre_genes else x,
        **outcome_arguments(problem.outcome),
        "alpha": problem.alpha,
        "lambdas": problem.lambdas,
        "ties": problem.ties,
        "standardize": problem.standardize,
        "penalty_factor": problem.penalty_factor,
        "n_lambdas": problem.n_lambdas,
        "lambda_min_ratio": problem.lambda_min_ratio,
        "thresh": float(control.thresh),
        "maxit": int(control.maxit),
        "rank_times": bool(control.rank_times),
        "move_late_rows": bool(control.move_late_rows),
    }


def gene_means(x: Floats) -> Floats:
    """Summed in row order, so that a call's hash is the same on every processor."""
    return reduce(np.add, x) / len(x)


def read_path(problem: CoxnetProblem, answer: RAnswer) -> CoxnetPath:
    lambdas = answer.values["lambdas"]
    columns = pd.Index(lambdas, name="lambda")
    return CoxnetPath(
        lambdas=lambdas,
        coef=problem.x.genes.label(answer.values["coef"], columns=columns),
        deviance_ratio=answer.values["deviance_ratio"],
        versions=answer.versions,
        warnings=answer.warnings,
    )
