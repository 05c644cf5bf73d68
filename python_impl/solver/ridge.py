"""Ridge on wide data, solved in the samples' principal components."""

from dataclasses import replace

import numpy as np

from python_impl.inputs.coxnet import CoxnetProblem
from python_impl.inputs.tables import Floats
from python_impl.likelihood.evaluate import evaluate
from python_impl.likelihood.risk_sets import RiskSets
from python_impl.solver.continuation import KKT_FLOOR, KKT_LIMIT, PathSolver, lasso_max
from python_impl.solver.grid import Path, follow_grid


def solve_rotated_ridge(
    problem: CoxnetProblem, x: Floats, risk: RiskSets, factor: Floats, samples: int
) -> Path | None:
    """Ridge is blind to rotation, so the penalised genes reduce to one component for each sample.

    The result is judged on the genes themselves. None if the rotation has lost too many digits.
    """
    free = np.flatnonzero(factor == 0)
    inverse = np.divide(1, factor, out=np.zeros(len(x)), where=factor > 0)
    blocks = [
        slice(first, first + len(x) // 16 + 1) for first in range(0, len(x), len(x) // 16 + 1)
    ]
    gram = np.zeros((x.shape[1], x.shape[1]))
    for block in blocks:
        weighted = x[block] * np.sqrt(inverse[block, None])
        gram += weighted.T @ weighted
    variance, axes = np.linalg.eigh(gram)
    kept = variance > 1e-13 * variance[-1]
    spread, axes = np.sqrt(variance[kept]), axes[:, kept]
    components = np.ascontiguousarray(np.vstack([(axes * spread).T, x[free]]))
    if not spread.size:
        return None

    solver = PathSolver(components, risk, 0.0, np.repeat([1.0, 0.0], [spread.size, free.size]))
    solver.lasso_max = lasso_max(x @ solver.null_residual, factor)
    rotated = follow_grid(problem, solver, risk, samples)
    loadings = np.zeros((len(components), rotated.lambdas.size))
    loadings[rotated.genes] = rotated.coef
    coef = x @ ((axes / spread) @ loadings[: spread.size])
    coef *= inverse[:, None]
    coef[free] = loadings[spread.size :]

    residuals = np.column_stack([evaluate(risk, eta).gradient for eta in coef.T @ x])
    violation = np.zeros(rotated.lambdas.size)
    for block in blocks:
        included = np.isfinite(factor[block, None])
        cost = np.where(included, factor[block, None], 0.0) * rotated.lambdas
        slope = np.abs(x[block] @ residuals + cost * coef[block])
        violation = np.maximum(violation, slope.max(axis=0, where=included, initial=0.0))
    violation /= np.maximum(rotated.lambdas, KKT_FLOOR * solver.lasso_max or 1.0)
    if not violation.max() <= KKT_LIMIT:
        return None
    return replace(rotated, genes=np.arange(len(x)), coef=coef, violation=violation)
