"""Follow the penalised Cox optimum down a sequence of penalties, certifying each point."""

from math import log
from typing import NamedTuple

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.likelihood.evaluate import Evaluation, evaluate
from python_impl.likelihood.risk_sets import RiskSets
from python_impl.results import ConvergenceError
from python_impl.runtime.jit import compiled
from python_impl.solver.face import IS_WIDE, empty_face
from python_impl.solver.newton import Penalty
from python_impl.solver.screening import new_screen, scan
from python_impl.solver.working_set import Trail, settle

KKT_LIMIT = 1e-6
# Below this share of the lasso's largest penalty, violations are measured against that instead.
KKT_FLOOR = 1e-4
_AIM = 2e-7
_ROUGH = 1e-2
_LONGEST_STRIDE = 0.7
_LARGEST_FACTOR = 6000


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
        self._x, self._risk, self._alpha, self._factor = x, risk, alpha, factor
        self._face = empty_face(*x.shape)
        self._screen = new_screen(x)
        self._trail = Trail(*np.zeros((3, len(x))))
        self._costs = Penalty(np.where(factor == 0, 0.0, np.inf), np.zeros(len(x)))
        self._penalties = (np.inf, np.inf)
        """The last two."""

        point = evaluate(risk, np.zeros(x.shape[1]))
        self.null_loss = point.loss
        sizes = self._screen.norm * np.linalg.norm(risk.event_weight)
        if (factor == 0).any():
            point = self._settle(1.0, 0.0, 1e-13 * sizes[factor == 0].max())[0]
        self.null_residual = point.gradient
        near, gradient = scan(self._screen, x, point.gradient, np.where(factor < np.inf, 0, factor))
        self._trail.pull[near] = np.abs(gradient)
        self.lasso_max = lasso_max(gradient, factor[near])
        self.gradient_scale = lasso_max(sizes, factor)
        """The size of the terms that `lasso_max` is a sum of."""

    @property
    def largest_penalty(self) -> float:
        """Where glmnet starts its grid. Ridge has no such point, and borrows a slight lasso's."""
        return self.lasso_max / max(self._alpha, 1e-3)

    @property
    def _floor(self) -> float:
        return KKT_FLOOR * self.lasso_max

    @property
    def _last(self) -> float:
        return min(self._penalties[1], self.largest_penalty)

    def solve(self, penalty: float) -> Solution:
        """The optimum at `penalty`, which must not exceed the last one."""
        # A long stride would let in far more genes than end up selected.
        while (stop := self._last * _LONGEST_STRIDE) > max(penalty, 1e-2 * self._floor):
            self._advance(stop, _ROUGH)
        solution = self._advance(penalty, _AIM)
        if not solution.violation <= KKT_LIMIT and self._face.counters[IS_WIDE]:
            # Woodbury's form crawls if the ridge is tiny against the Hessian. A factor does not.
            self._face = empty_face(len(self._x), self._x.shape[1], _LARGEST_FACTOR)
            solution = self._advance(penalty, _AIM)
        if not solution.violation <= KKT_LIMIT:
            raise ConvergenceError(
                f"Coxnet did not reach the optimum at lambda = {penalty:.6g}: the optimality "
                f"conditions are violated by {solution.violation:.2g} of lambda. Use larger lambdas"
            )
        return solution

    def _advance(self, penalty: float, aim: float) -> Solution:
        _fill_costs(self._costs, self._factor, penalty * self._alpha, penalty * (1 - self._alpha))
        # It is the lasso part that decides which genes are selected, so that sets the precision.
        tolerance = aim * max(penalty * (self._alpha or 1), self._floor)
        growth = self._last / penalty if penalty else 0.0
        older, last = self._penalties
        is_falling = np.inf > older > last > penalty > 0
        stride = min(log(last / penalty) / log(older / last), 1.5) if is_falling else 0.0
        point, worst, genes = self._settle(growth, stride, tolerance)
        self._penalties = (last, penalty)
        violation = worst / (max(penalty, self._floor) or 1)
        # `genes` is a view that would keep a long array alive.
        return Solution(penalty, genes.copy(), self._trail.coef[genes], point.loss, violation)

    def _settle(
        self, growth: float, stride: float, tolerance: float
    ) -> tuple[Evaluation, float, Integers]:
        state = self._x, self._risk, self._face, self._screen, self._trail, self._costs
        return settle(*state, growth, stride, tolerance)


@compiled
def _fill_costs(costs: Penalty, factor: Floats, lasso: float, ridge: float) -> None:
    for gene, own in enumerate(factor):
        costs.lasso[gene] = lasso * own if own < np.inf else own
        costs.ridge[gene] = ridge * own if own < np.inf else 0.0
