"""A whole Coxnet path: glmnet's scaling, grid and stopping rules around the solver."""

from dataclasses import dataclass, replace

import numpy as np

from python_impl.inputs.coxnet import CoxnetProblem
from python_impl.inputs.tables import Floats, InputError, Integers
from python_impl.likelihood.evaluate import evaluate
from python_impl.likelihood.risk_sets import RiskSets, build_risk_sets
from python_impl.solver.continuation import KKT_FLOOR, KKT_LIMIT, PathSolver, Solution, lasso_max
from python_impl.solver.scaling import scaled_genes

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


def solve_path(problem: CoxnetProblem, rows: Integers | None = None) -> Path:
    """Fit to some rows of the problem, by default all. Coefficients are on the original scale."""
    weights = problem.outcome.row_weights
    rows = np.arange(weights.size) if rows is None else rows
    is_wide = rows.size < problem.x.genes.count
    problem = replace(
        problem, lambda_min_ratio=problem.lambda_min_ratio or (1e-2 if is_wide else 1e-4)
    )
    rows = rows[weights[rows] > 0]
    # In order of time, the risk-set sums walk through memory in order.
    rows = rows[np.argsort(problem.outcome.time[rows], kind="stable")]
    x, scale = scaled_genes(problem.x.values, rows, weights[rows], problem.standardize)
    risk = build_risk_sets(problem.outcome.subset(rows), problem.ties, 1 / weights[rows].sum())
    factor = np.where(scale > 0, _rescaled_factors(problem), np.inf)

    path = _solve_rotated_ridge(problem, x, risk, factor) if is_wide and not problem.alpha else None
    if path is None:
        path = _follow(problem, PathSolver(x, risk, problem.alpha, factor), risk)
    np.multiply(path.coef, scale[path.genes, None], out=path.coef)
    return path


def _rescaled_factors(problem: CoxnetProblem) -> Floats | float:
    """As in glmnet, the factors average 1, with each excluded gene counted as 1."""
    given = problem.penalty_factor
    return 1.0 if given is None else given / np.where(np.isinf(given), 1.0, given).mean()


def _follow(problem: CoxnetProblem, solver: PathSolver, risk: RiskSets) -> Path:
    null_gap = solver.null_loss - risk.saturated_loss
    solutions: list[Solution] = []
    ratios: list[float] = []
    for penalty in _grid(problem, solver):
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


def _grid(problem: CoxnetProblem, solver: PathSolver) -> Floats:
    if problem.lambdas is not None:
        return problem.lambdas
    if not solver.lasso_max > _NO_GRADIENT * solver.gradient_scale:
        raise InputError(
            "No penalised gene of x changes the likelihood, so there is no path to follow: "
            "the genes are constant, no event has another sample at risk, or the unpenalised "
            "genes and the offset already separate the outcome"
        )
    ratio = problem.lambda_min_ratio
    assert ratio is not None
    return solver.largest_penalty * np.geomspace(1, ratio, problem.n_lambdas)


def _has_levelled_off(ratios: list[float]) -> bool:
    if len(ratios) < _PLATEAU_LENGTH:
        return False
    gain = ratios[-1] - ratios[-_PLATEAU_LENGTH]
    return ratios[-1] > _SATURATED or gain < _PLATEAU_GAIN * ratios[-1]


def _solve_rotated_ridge(
    problem: CoxnetProblem, x: Floats, risk: RiskSets, factor: Floats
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
    rotated = _follow(problem, solver, risk)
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
