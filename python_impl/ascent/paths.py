"""Climb the partial likelihood along many TGDR paths at once.

A path's state is its linear predictor η over all of a group's samples, held-out ones included.
Every τ and every fold moves in step, so that all share one pass over one matrix.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from python_impl.ascent.direction import Directions
from python_impl.inputs.tables import Flags, Floats, Integers
from python_impl.inputs.tgdr import TgdrProblem
from python_impl.likelihood.evaluate import evaluate
from python_impl.likelihood.risk_sets import RiskSets, build_risk_sets
from python_impl.runtime.jit import compiled
from python_impl.solver.scaling import inverse_sd, scaled_genes

FIRST_STEP_SIZE = 0.01
# A fall smaller than this share of the null loss is rounding at the optimum.
_ROUNDING = 1e-10


@dataclass(frozen=True)
class Training:
    """The samples of one fit, and what it multiplies each gene by: 0 if the gene is constant."""

    samples: Flags
    factor: Floats


def train_on(problem: TgdrProblem, samples: Flags) -> Training:
    factor, count = inverse_sd(problem.x.values, np.flatnonzero(samples)), samples.sum()
    scaled = factor * np.sqrt((count - 1) / count)
    return Training(samples, scaled if problem.standardize else np.sign(factor))


class Group:
    """Subtypes that share risk sets, laid out for each training set. The first is all samples."""

    def __init__(
        self, problem: TgdrProblem, subtypes: Integers, trainings: Sequence[Training]
    ) -> None:
        x, rows = problem.x.values, np.flatnonzero(np.isin(problem.subtype, subtypes))
        outcome = problem.outcome.subset(rows)
        used = np.array([training.samples[rows] for training in trainings], dtype=float)
        self.first_steps = None if problem.step_size is None else problem.step_size[subtypes]
        self.members = (problem.subtype[rows] == subtypes[:, None]).astype(float)
        self.mean_weights = (used / used.sum(axis=1, keepdims=True))[:, None, None, :]
        self.risk_sets = [build_risk_sets(replace(outcome, weights=w), "breslow") for w in used]
        factors = np.array([training.factor for training in trainings])
        if subtypes.size == 1:
            # A gene that is constant among those ever at risk has no gradient but rounding.
            for factor, kept in zip(factors, used > 0, strict=True):
                at_risk = kept & (outcome.time >= outcome.time[kept & outcome.event].min())
                factor[_constant_genes(x, rows[at_risk])] = 0
        self.factors = factors
        genes, shared = scaled_genes(x, rows, np.ones(rows.size), True)
        scales = np.divide(factors, shared, out=np.zeros_like(factors), where=shared > 0)
        self.directions = Directions(genes, scales)


class Ascent:
    """One path for each row of `taus` and each of the group's training sets.

    When an update lowers a likelihood, that row starts again with half the step size. If the
    step size was given, the row stops instead, and `fell_at` says when.
    Arrays run over training sets, rows of `taus`, subtypes, and samples or genes, in that order.
    """

    def __init__(self, group: Group, taus: Floats, keep_coef: bool = False) -> None:
        self._group, self._taus = group, taus
        fits, genes = group.factors.shape
        given = group.first_steps
        self.step_size = np.full(taus.shape, FIRST_STEP_SIZE if given is None else given)
        self.fell_at = np.zeros(len(taus), dtype=np.int64)
        self._gradient_sums = np.zeros((fits, *taus.shape, genes if keep_coef else 0))
        self.held_out_loss = np.empty((fits, len(taus), 0))
        """What the held-out samples add to the loss, after each number of updates."""
        self._done = np.zeros(len(taus), dtype=np.int64)
        self._eta = np.zeros((fits, len(taus), group.members.shape[1]))
        self._at_zero = self._evaluate(self._eta[:, :1])
        self._loss, self._residual = (np.repeat(a, len(taus), axis=1) for a in self._at_zero[:2])

    @property
    def coef(self) -> Floats:
        """Of the scaled genes. Empty unless asked for."""
        return self._gradient_sums * self.step_size[:, :, None]

    def extend(self, steps: int) -> None:
        """Carry every path on until it has had `steps` updates."""
        more = steps + 1 - self.held_out_loss.shape[2]
        self.held_out_loss = np.pad(self.held_out_loss, [(0, 0), (0, 0), (0, more)])
        self.held_out_loss[:, :, 0] = self._at_zero[2]
        # A step that is far too large may overflow, which counts as a fall.
        with np.errstate(over="ignore", invalid="ignore"):
            while (rows := ((self._done < steps) & (self.fell_at == 0)).nonzero()[0]).size:
                self._update(rows)

    def _update(self, rows: Integers) -> None:
        # A slice spares the copies.
        index = rows if rows.size < len(self._taus) else slice(None)
        moves = self._moves(index)
        eta = self._eta[:, index] + moves.sum(axis=2)
        loss, self._residual[:, index], held_out_loss = self._evaluate(eta)
        fell = ~np.isfinite(loss) | (loss > self._loss[:, index] + _ROUNDING * self._at_zero[0])
        self._eta[:, index], self._loss[:, index] = eta, loss
        self._done[index] += 1
        self.held_out_loss[:, rows, self._done[index]] = held_out_loss
        for position in np.nonzero(fell.any(axis=0))[0]:
            fit = fell[:, position].argmax()
            sizes = (moves[fit, position] ** 2 * self._group.mean_weights[fit, 0]).sum(axis=1)
            self._give_way(rows[position], sizes.argmax())

    def _moves(self, rows: Integers | slice) -> Floats:
        """What the next update adds to η, for each subtype."""
        group, step_size = self._group, self.step_size[rows, :, None]
        # Centring the genes on a training set is the same as centring what they are multiplied by.
        residual = self._residual[:, rows, None, :] * group.members
        residual -= residual.sum(axis=3, keepdims=True) * group.mean_weights
        sums = np.ascontiguousarray(self._gradient_sums[:, rows])
        # The step size comes last: a gradient that overflowed would pass no threshold, and be lost.
        moves = group.directions.follow(residual, self._taus[rows], sums) * step_size
        self._gradient_sums[:, rows] = sums
        moves -= (moves * group.mean_weights).sum(axis=3, keepdims=True)
        return moves * group.members

    def _give_way(self, row: int, subtype: np.intp) -> None:
        if self._group.first_steps is not None:
            self.fell_at[row] = self._done[row]
            return
        self.step_size[row, subtype] /= 2
        self._done[row] = self._eta[:, row] = self._gradient_sums[:, row] = 0
        self._loss[:, row], self._residual[:, row] = (start[:, 0] for start in self._at_zero[:2])

    def _evaluate(self, eta: Floats) -> tuple[Floats, Floats, Floats]:
        """The training loss, its residuals, and what the held-out samples add to it."""
        eta, risk_sets = np.ascontiguousarray(eta), self._group.risk_sets
        loss, residual = np.empty(eta.shape[:2]), np.empty(eta.shape)
        whole = np.empty(eta.shape[:2])
        _evaluate_rows(risk_sets[0], _flat(eta), whole.ravel(), _flat(residual))
        loss[0] = whole[0]
        for fit in range(1, len(eta)):
            _evaluate_rows(risk_sets[fit], eta[fit], loss[fit], residual[fit])
        return loss, residual, whole - loss


def _flat(values: Floats) -> Floats:
    return values.reshape(-1, values.shape[-1])


def _constant_genes(x: Floats, rows: Integers) -> Integers:
    """The genes with one value in all these rows. Nearly all are ruled out by the first few."""
    genes, done = np.arange(x.shape[1]), 1
    while genes.size and done < rows.size:
        same = x[rows[done : 2 * done, None], genes] == x[rows[0], genes]
        genes, done = genes[same.all(axis=0)], 2 * done
    return genes


@compiled
def _evaluate_rows(risk: RiskSets, eta: Floats, loss: Floats, residual: Floats) -> None:
    for row in range(len(eta)):
        at = evaluate(risk, eta[row])
        loss[row] = at.loss
        for i in range(eta.shape[1]):
            residual[row, i] = -at.gradient[i]
