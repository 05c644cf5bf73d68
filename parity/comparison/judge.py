"""Score any Coxnet path by its objective and optimality conditions, whoever computed it.

This likelihood shares no code with the solver's, on purpose, and is as plain as it can be.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from python_impl.inputs.coxnet import CoxnetProblem
from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import Data, Floats

# Below this share of the lasso's largest penalty, violations are measured against that instead.
FLOOR = 1e-4


@dataclass(frozen=True)
class Score:
    """One value, or one column, for each penalty."""

    objective: Floats
    violation: Floats
    """The largest KKT violation, as a share of the penalty."""
    slack: Floats
    """How far each gene's gradient is from letting it enter, as a share of the penalty."""
    deviance_ratio: Floats


class Judge:
    def __init__(self, problem: CoxnetProblem) -> None:
        self.problem = problem
        x, weights = problem.x.values, problem.outcome.row_weights
        self._weights, share = weights, weights / weights.sum()
        self.centred = x - share @ x
        counted = x if weights.all() else x[weights > 0]
        self.centred[:, np.ptp(counted, axis=0) == 0] = 0
        self.sd = np.sqrt(np.einsum("i,ij,ij->j", share, self.centred, self.centred))
        self.scale = np.where(self.sd > 0, self.sd if problem.standardize else 1.0, 1.0)
        """The penalty applies to each coefficient times this."""
        given = np.ones(x.shape[1]) if problem.penalty_factor is None else problem.penalty_factor
        self._excluded = np.isinf(given) | (self.sd == 0)
        given = np.where(np.isinf(given), 1.0, given)
        self.factor = given / given.mean()
        self.unpenalised_fit = self._fit_unpenalised()
        self.lasso_max = self._steepest(self.unpenalised_fit)

    def score(self, lambdas: Floats, coef: Data) -> Score:
        """`coef` is genes × lambdas, on the original scale."""
        coef, alpha = np.asarray(coef), self.problem.alpha
        loss, gradient = self.loss_and_gradient(coef)
        beta, strength = coef * self.scale[:, None], self.factor[:, None] * lambdas
        penalty = strength * (alpha * np.abs(beta) + (1 - alpha) * beta**2 / 2)
        gradient += strength * (1 - alpha) * beta
        slack = strength * alpha - np.abs(gradient)
        violation = np.where(beta == 0, -slack, np.abs(gradient + strength * alpha * np.sign(beta)))
        violation[self._excluded] = np.where(beta[self._excluded] == 0, 0, np.inf)
        unit = np.maximum(lambdas, max(FLOOR * self.lasso_max, np.finfo(float).tiny))
        null = self.deviance(np.zeros((len(coef), 1)))[0]
        return Score(
            objective=loss + penalty.sum(axis=0),
            violation=violation.max(axis=0, initial=0) / unit,
            slack=slack / unit,
            deviance_ratio=1 - 2 * (loss - self._saturated_loss()) / null if null > 0 else 0 * loss,
        )

    def deviance(self, coef: Floats, ceiling: float = np.inf) -> Floats:
        """For each unit of sample weight."""
        return 2 * (self.loss_and_gradient(coef, ceiling)[0] - self._saturated_loss())

    def entry_penalty(self, coef: Floats) -> float:
        """The penalty at which a first gene would join a fit of the unpenalised ones."""
        return self._steepest(coef) / max(self.problem.alpha, 1e-3)

    def loss_and_gradient(self, coef: Floats, ceiling: float = np.inf) -> tuple[Floats, Floats]:
        """−ℓ/W for each column of `coef`, and its gradient on the scale of the penalty.

        A `ceiling` is for experiments: in the risk sets, no predictor then exceeds its stratum's
        mean by more.
        """
        eta, outcome = self.centred @ coef, self.problem.outcome
        if outcome.offset is not None:
            eta += outcome.offset[:, None]
        simple = outcome.start is None and self.problem.ties == "breslow"
        loss, expected = -(self._weights * outcome.event) @ eta, np.zeros_like(eta)
        for rows in self._strata():
            part = outcome.subset(rows), self._weights[rows], _capped(eta[rows], ceiling)
            log_sums, expected[rows] = (
                by_accumulation(*part) if simple else by_definition(*part, self.problem.ties)
            )
            loss += log_sums
        residual = expected - (self._weights * outcome.event)[:, None]
        total = self._weights.sum()
        return loss / total, self.centred.T @ (residual / total) / self.scale[:, None]

    def _strata(self) -> list[Data]:
        given = self.problem.outcome.strata
        strata = np.zeros(self._weights.size) if given is None else given
        members = [(strata == level) & (self._weights > 0) for level in np.unique(strata)]
        return [rows for rows in members if self.problem.outcome.event[rows].any()]

    def _saturated_loss(self) -> float:
        """The limit in which only those who die at a time carry any risk then."""
        outcome, total = self.problem.outcome, 0.0
        for rows in self._strata():
            dead = rows & outcome.event
            group = np.unique(outcome.time[dead], return_inverse=True)[1]
            for weight, count in zip(
                np.bincount(group, self._weights[dead]), np.bincount(group), strict=True
            ):
                total += weight * np.log(weight * (1 - _removed(count, self.problem.ties))).mean()
        return total / self._weights.sum()

    def _fit_unpenalised(self) -> Floats:
        free = (self.factor == 0) & ~self._excluded
        coef = np.zeros((free.size, 1))

        def unpenalised(beta: Floats) -> tuple[float, Floats]:
            coef[free, 0] = beta / self.sd[free]
            loss, gradient = self.loss_and_gradient(coef)
            return loss[0], (gradient[:, 0] * self.scale)[free] / self.sd[free]

        if free.any():
            near = scipy.optimize.minimize(unpenalised, np.zeros(free.sum()), jac=True, tol=1e-10).x
            # The loss is flat to rounding there, but its gradient can still be brought to zero.
            exact = scipy.optimize.root(lambda beta: unpenalised(beta)[1], near, tol=1e-13).x
            unpenalised(exact if np.abs(exact - near).max() < 1e-4 else near)
        return coef

    def _steepest(self, coef: Floats) -> float:
        penalised = (self.factor > 0) & ~self._excluded
        gradient = self.loss_and_gradient(coef)[1][penalised, 0]
        return float(np.max(np.abs(gradient) / self.factor[penalised], initial=0))


def by_definition(
    outcome: Outcome, weights: Floats, eta: Floats, ties: str
) -> tuple[Floats, Floats]:
    """The weighted sum of the log risk-set sums, and its gradient, one event time after another."""
    total, expected = np.zeros(eta.shape[1]), np.zeros_like(eta)
    start = -np.inf if outcome.start is None else outcome.start
    for time in np.unique(outcome.time[outcome.event]):
        at_risk = (start < time) & (time <= outcome.time)
        dies = (outcome.event & (outcome.time == time))[at_risk]
        shift = eta[at_risk].max(axis=0)
        risk = weights[at_risk, None] * np.exp(eta[at_risk] - shift)
        fractions = _removed(dies.sum(), ties)
        weight = weights[at_risk][dies].sum() / fractions.size
        for fraction in fractions:
            counted = risk * (1 - fraction * dies)[:, None]
            total += weight * (np.log(counted.sum(axis=0)) + shift)
            expected[at_risk] += weight * counted / counted.sum(axis=0)
    return total, expected


def by_accumulation(outcome: Outcome, weights: Floats, eta: Floats) -> tuple[Floats, Floats]:
    """The same for Breslow ties without late entry, in O(n log n): running sums, kept as logs."""
    log_risk = (eta + np.log(weights)[:, None]).astype(np.longdouble)
    times, group = np.unique(outcome.time[outcome.event], return_inverse=True)
    deaths = np.bincount(group, weights[outcome.event])
    order = np.argsort(outcome.time)
    from_last = np.logaddexp.accumulate(log_risk[order[::-1]])[::-1]
    log_sums = from_last[np.searchsorted(outcome.time[order], times)]
    log_steps = np.vstack([np.full(eta.shape[1], -np.inf), np.log(deaths)[:, None] - log_sums])
    log_hazard = np.logaddexp.accumulate(log_steps)[np.searchsorted(times, outcome.time, "right")]
    return (deaths @ log_sums).astype(float), np.exp(log_risk + log_hazard).astype(float)


def _capped(eta: Floats, ceiling: float) -> Floats:
    return eta if ceiling == np.inf else np.minimum(eta, eta.mean(axis=0) + ceiling)


def _removed(deaths: int, ties: str) -> Floats:
    """The share of the tied deaths' own risk that each term leaves out of the risk set."""
    return np.arange(deaths) / deaths if ties == "efron" else np.zeros(1)
