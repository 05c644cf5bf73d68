"""A whole Coxnet path, from the user's scale to the solver's and back."""

import numpy as np

from python_impl.inputs.coxnet import CoxnetProblem
from python_impl.inputs.tables import Floats, Integers
from python_impl.likelihood.risk_sets import build_risk_sets
from python_impl.solver.continuation import PathSolver
from python_impl.solver.grid import Path, follow_grid
from python_impl.solver.ridge import solve_rotated_ridge
from python_impl.solver.scaling import scaled_genes


def solve_path(problem: CoxnetProblem, rows: Integers | None = None) -> Path:
    """Fit to some rows of the problem, by default all. Coefficients are on the original scale."""
    weights = problem.outcome.row_weights
    rows = np.arange(weights.size) if rows is None else rows
    samples, rows = rows.size, rows[weights[rows] > 0]
    # In order of time, the risk-set sums walk through memory in order.
    rows = rows[np.argsort(problem.outcome.time[rows], kind="stable")]
    x, scale = scaled_genes(problem.x.values, rows, weights[rows], problem.standardize)
    risk = build_risk_sets(problem.outcome.subset(rows), problem.ties, 1 / weights[rows].sum())
    factor = np.where(scale > 0, _rescaled_factors(problem), np.inf)

    is_wide_ridge = samples < len(x) and not problem.alpha
    path = solve_rotated_ridge(problem, x, risk, factor, samples) if is_wide_ridge else None
    if path is None:
        path = follow_grid(problem, PathSolver(x, risk, problem.alpha, factor), risk, samples)
    np.multiply(path.coef, scale[path.genes, None], out=path.coef)
    return path


def _rescaled_factors(problem: CoxnetProblem) -> Floats | float:
    """As in glmnet, the factors average 1, with each excluded gene counted as 1."""
    given = problem.penalty_factor
    return 1.0 if given is None else given / np.where(np.isinf(given), 1.0, given).mean()
