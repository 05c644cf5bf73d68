"""Cox regression with an elastic-net penalty, solved to the optimum at every penalty."""

import numpy as np
import pandas as pd

from python_impl.inputs.coxnet import CoxnetProblem, read_coxnet
from python_impl.inputs.tables import Data
from python_impl.results import CoxnetPath
from python_impl.solver.grid import Path
from python_impl.solver.path import solve_path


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
    """Minimise −ℓ/W + λ Σ v (α |β| + (1 − α) β² / 2) along a path of penalties λ, as glmnet does.

    Args:
        x: Samples × genes. Constant genes get coefficient 0.
        time: Time of the event or of censoring, in any unit.
        event: 1 for an event, 0 for censoring.
        alpha: The lasso's share of the penalty: 1 is the lasso, 0 is ridge.
        lambdas: Penalties, all of which are fitted, largest first. By default glmnet's grid of
            `n_lambdas`, down to `lambda_min_ratio` of the largest (0.01 with more genes than
            samples, else 0.0001), which ends early once the deviance has levelled off.
        ties: "breslow" or "efron".
        standardize: Penalise each coefficient per standard deviation of its gene.
        weights: Of the samples; W is their sum.
        offset: Added to the linear predictor.
        strata: Each stratum has its own risk sets.
        start: Entry times. A row is at risk when start < t <= time.
        penalty_factor: v for each gene, rescaled to average 1. 0 leaves a gene unpenalised and
            infinity excludes it.

    Raises:
        InputError: An argument cannot be used.
        ConvergenceError: A fit misses the optimality conditions by more than 1e-6 of its penalty.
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
    return path_record(problem, solve_path(problem))


def path_record(problem: CoxnetProblem, path: Path) -> CoxnetPath:
    genes, coef = problem.x.genes, path.coef
    if path.genes.size < genes.count:
        coef = np.zeros((genes.count, path.lambdas.size))
        coef[path.genes] = path.coef
    return CoxnetPath(
        lambdas=path.lambdas,
        coef=genes.label(coef, columns=pd.Index(path.lambdas, name="lambda")),
        deviance_ratio=path.deviance_ratio,
        kkt_violation=path.violation,
    )
