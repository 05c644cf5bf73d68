"""Follow the penalised Cox optimum down a sequence of penalties, certifying each point."""

from typing import NamedTuple

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.likelihood.evaluate import Evaluation, evaluate
from python_impl.likelihood.risk_sets import RiskSets
from python_impl.results import ConvergenceError
from python_impl.solver.face import empty_face
from python_impl.solver.newton import Penalty, minimise
from python_impl.solver.screening import new_screen, scan

KKT_LIMIT = 1e-6
# Below this share of the lasso's largest penalty, violations are measured against that instead.
KKT_FLOOR = 1e-4
_AIM = 2e-7
_ROUGH = 1e-2
_LONGEST_STRIDE = 0.7
# Genes whose gradient is this share of their threshold are watched at the next penalty.
_NEAR = 0.92
_FEWEST_WATCHED = 64
_MAX_ROUNDS = 200


class Solution(NamedTuple):
    penalty: float
    genes: Integers
    coef: Floats
    """Of `genes`; all others are zero."""
    loss: float
    violation: float
    """As a share of the penalty, or of the floor."""


def lasso_max(gradient: Floats, factor: Floats) -> float:
    """The smallest lasso penalty at which every penalised gene is zero."""
    penalised = factor > 0
    return float(np.max(np.abs(gradient[penalised]) / factor[penalised], initial=0.0))


class PathSolver:
    """Starts at infinite penalty. `factor` scales each gene's penalty; infinity excludes it."""

    def __init__(self, x: Floats, risk: RiskSets, alpha: float, factor: Floats) -> None:
        self._x, self._risk, self._alpha = x, risk, alpha
        excluded = np.isinf(factor)
        self._factor = np.where(excluded, 0.0, factor)
        self._barrier = np.where(excluded, np.inf, 0.0)
        self._face = empty_face(*x.shape)
        self._screen = new_screen(x)
        self._coef = np.zeros(len(x))
        self._working = np.flatnonzero(factor == 0)
        self._history: list[Solution] = []

        point = evaluate(risk, np.zeros(x.shape[1]))
        self.null_loss = point.loss
        if self._working.size:
            point = self._fit_unpenalised()
        self.null_residual = point.gradient
        self._near, self._gradient = scan(self._screen, x, point.gradient, self._barrier)
        self.lasso_max = lasso_max(self._gradient, factor[self._near])
        self.gradient_scale = lasso_max(
            self._screen.norm * np.linalg.norm(risk.event_weight), factor
        )
        """The size of the terms that `lasso_max` is a sum of."""
        self._penalty = np.inf

    @property
    def largest_penalty(self) -> float:
        """Where glmnet starts its grid. Ridge has no such point, and borrows a slight lasso's."""
        return self.lasso_max / max(self._alpha, 1e-3)

    @property
    def _floor(self) -> float:
        return KKT_FLOOR * self.lasso_max

    def solve(self, penalty: float) -> Solution:
        """The optimum at `penalty`, which must not exceed the last one."""
        self._penalty = min(self._penalty, self.largest_penalty)
        # A long stride would let in far more genes than end up selected.
        while (stop := self._penalty * _LONGEST_STRIDE) > max(penalty, 1e-2 * self._floor):
            self._advance(stop, _ROUGH)
        solution = self._advance(penalty, _AIM)
        if not solution.violation <= KKT_LIMIT:
            raise ConvergenceError(
                f"Coxnet did not reach the optimum at lambda = {penalty:.6g}: the optimality "
                f"conditions are violated by {solution.violation:.2g} of lambda. Use larger lambdas"
            )
        return solution

    def _fit_unpenalised(self) -> Evaluation:
        size = self._screen.norm[self._working].max() * np.linalg.norm(self._risk.event_weight)
        none = Penalty(self._barrier, np.zeros(len(self._x)))
        return self._minimise(none, 1e-13 * size)[0]

    def _minimise(self, penalty: Penalty, tolerance: float) -> tuple[Evaluation, float]:
        return minimise(
            self._x, self._risk, self._face, penalty, self._working, self._coef, tolerance
        )

    def _advance(self, penalty: float, aim: float) -> Solution:
        lasso = penalty * self._alpha * self._factor + self._barrier
        costs = Penalty(lasso, penalty * (1 - self._alpha) * self._factor)
        # It is the lasso part that decides which genes are selected, so that sets the precision.
        tolerance = aim * max(penalty * (self._alpha or 1), self._floor)
        self._choose_working_set(lasso, _NEAR * self._penalty / penalty if penalty else 0)
        self._extrapolate(penalty)
        for _ in range(_MAX_ROUNDS):
            point, worst = self._minimise(costs, tolerance)
            self._near, self._gradient = scan(self._screen, self._x, point.gradient, lasso)
            outside = self._coef[self._near] == 0
            excess = (np.abs(self._gradient) - lasso[self._near])[outside].max(initial=0.0)
            if excess <= tolerance or not worst <= tolerance:
                break
            self._choose_working_set(lasso, _NEAR)
        genes = self._working[self._coef[self._working] != 0]
        violation = max(worst, excess) / (max(penalty, self._floor) or 1)
        solution = Solution(penalty, genes, self._coef[genes], point.loss, violation)
        self._penalty, self._history = penalty, [*self._history[-1:], solution]
        return solution

    def _choose_working_set(self, lasso: Floats, share: float) -> None:
        """The face, every non-zero gene, and the genes nearest to entering."""
        kept = self._working[self._face.contains[self._working] | (self._coef[self._working] != 0)]
        outside = ~self._face.contains[self._near] & (self._coef[self._near] == 0)
        near = self._near[outside]
        margin = np.abs(self._gradient[outside]) - share * lasso[near]
        chosen = np.flatnonzero(margin > 0)
        most = max(_FEWEST_WATCHED, kept.size)
        if self._alpha and chosen.size > most:
            chosen = chosen[np.argpartition(-margin[chosen], most)[:most]]
        self._working = np.sort(np.concatenate([kept, near[chosen]]))

    def _extrapolate(self, penalty: float) -> None:
        """Continue the last move in log penalty, stopping each coefficient at zero."""
        if len(self._history) < 2:
            return
        older, last = self._history
        if not older.penalty > last.penalty > penalty > 0:
            return
        stride = np.log(last.penalty / penalty) / np.log(older.penalty / last.penalty)
        past = np.zeros(self._coef.size)
        past[older.genes] = older.coef
        guess = last.coef + min(stride, 1.5) * (last.coef - past[last.genes])
        self._coef[last.genes] = np.where(guess * last.coef > 0, guess, 0.0)
