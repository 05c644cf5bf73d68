"""glmnet's grid of penalties and its stopping rules, around the solver."""

from dataclasses import dataclass

import numpy as np

from python_impl.inputs.coxnet import CoxnetProblem
from python_impl.inputs.tables import Floats, InputError, Integers
from python_impl.likelihood.risk_sets import RiskSets
from python_impl.solver.continuation import PathSolver, Solution

_SATURATED = 0.99
_PLATEAU_LENGTH = 5
_PLATEAU_GAIN = 1e-3
# At this share of the largest possible gradient, the tolerance would sink below rounding.
_NO_GRADIENT = 1e-9


@dataclass(frozen=True)
class Path:
    """`coef` is `genes` × `lambdas`. Every other gene is zero all along."""

    lambdas: Floats
    genes: Integers
    coef: Floats
    deviance_ratio: Floats
    violation: Floats


def follow_grid(problem: CoxnetProblem, solver: PathSolver, risk: RiskSets, samples: int) -> Path:
    """`samples` counts those of weight zero too, as glmnet does in choosing the grid's end."""
    null_gap = solver.null_loss - risk.saturated_loss
    solutions: list[Solution] = []
    ratios: list[float] = []
    for penalty in _grid(problem, solver, samples):
        solutions.append(solver.solve(float(penalty)))
        ratios.append((solver.null_loss - solutions[-1].loss) / null_gap if null_gap > 0 else 0.0)
        if problem.lambdas is None and _has_levelled_off(ratios):
            break
    genes = np.flatnonzero(np.bincount(np.concatenate([fit.genes for fit in solutions])))
    coef = np.zeros((genes.size, len(solutions)))
    for column, fit in enumerate(solutions):
        coef[np.searchsorted(genes, fit.genes), column] = fit.coef
    return Path(
        lambdas=np.array([fit.penalty for fit in solutions]),
        genes=genes,
        coef=coef,
        deviance_ratio=np.array(ratios),
        violation=np.array([fit.violation for fit in solutions]),
    )


def _grid(problem: CoxnetProblem, solver: PathSolver, samples: int) -> Floats:
    if problem.lambdas is not None:
        return problem.lambdas
    if not solver.lasso_max > _NO_GRADIENT * solver.gradient_scale:
        raise InputError(
            "No penalised gene of x changes the likelihood, so there is no path to follow: "
            "the genes are constant, no event has another sample at risk, or the unpenalised "
            "genes and the offset already separate the outcome"
        )
    is_wide = samples < problem.x.genes.count
    ratio = problem.lambda_min_ratio or (1e-2 if is_wide else 1e-4)
    return solver.largest_penalty * np.geomspace(1, ratio, problem.n_lambdas)


def _has_levelled_off(ratios: list[float]) -> bool:
    if len(ratios) < _PLATEAU_LENGTH:
        return False
    gain = ratios[-1] - ratios[-_PLATEAU_LENGTH]
    return ratios[-1] > _SATURATED or gain < _PLATEAU_GAIN * ratios[-1]
