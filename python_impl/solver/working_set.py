"""Solve one penalty over all genes, by growing a working set until no other gene wants to enter.

All of it is compiled, so that folds on other threads never wait for the interpreter.
"""

from typing import NamedTuple

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.likelihood.evaluate import Evaluation
from python_impl.likelihood.risk_sets import RiskSets
from python_impl.runtime.jit import compiled, subroutine
from python_impl.solver.face import Face
from python_impl.solver.newton import Penalty, minimise
from python_impl.solver.screening import Screen, scan

# Genes whose gradient is this share of their threshold are watched.
_NEAR = 0.92
_FEWEST_WATCHED = 64
_MAX_ROUNDS = 200


class Trail(NamedTuple):
    """What one penalty leaves to the next, for every gene."""

    coef: Floats
    past: Floats
    """The coefficients one penalty earlier."""
    pull: Floats
    """The size of the gradient, or 0 if it is known only to be below the gene's threshold."""


@compiled
def settle(
    x: Floats,
    risk: RiskSets,
    face: Face,
    screen: Screen,
    trail: Trail,
    penalty: Penalty,
    growth: float,
    stride: float,
    tolerance: float,
) -> tuple[Evaluation, float, Integers]:
    """Move `trail` to the optimum. Returns its evaluation, worst violation and non-zero genes.

    The last penalty was `growth` times this one. The start repeats `stride` of the last move.
    """
    coef, pull = trail.coef, trail.pull
    working = _choose(face, trail, penalty.lasso, _NEAR * growth)
    for gene in range(coef.size):
        last = coef[gene]
        guess = last + stride * (last - trail.past[gene])
        coef[gene], trail.past[gene] = guess if guess * last > 0 else 0.0, last
    for _ in range(_MAX_ROUNDS):
        point, known, worst = minimise(x, risk, face, penalty, working, coef, tolerance)
        limit = penalty.lasso.copy()
        for gene in range(coef.size):
            pull[gene] = 0.0
        for i, gene in enumerate(working):
            pull[gene], limit[gene] = abs(known[i]), np.inf
        near, gradient = scan(screen, x, point.gradient, limit)
        excess = 0.0
        for i, gene in enumerate(near):
            pull[gene] = abs(gradient[i])
            if not coef[gene]:
                excess = max(excess, pull[gene] - penalty.lasso[gene])
        if excess <= tolerance or not worst <= tolerance:
            break
        working = _choose(face, trail, penalty.lasso, _NEAR)
    count = 0
    for gene in working:
        working[count] = gene
        count += coef[gene] != 0
    return point, max(worst, excess), working[:count]


@subroutine
def _choose(face: Face, trail: Trail, lasso: Floats, share: float) -> Integers:
    """The face, every non-zero or unpenalised gene, and the genes nearest to entering."""
    genes, margin = np.empty(lasso.size, np.int64), np.empty(lasso.size)
    count, kept, widest = 0, 0, 0.0
    for gene, pull in enumerate(trail.pull):
        if face.contains[gene] or trail.coef[gene] or not lasso[gene]:
            genes[count], margin[count] = gene, np.inf
            count, kept = count + 1, kept + 1
        elif pull > share * lasso[gene]:
            genes[count], margin[count] = gene, pull - share * lasso[gene]
            count, widest = count + 1, max(widest, margin[count])
    bar = _bar(margin[:count], kept + max(_FEWEST_WATCHED, kept), widest)
    size = 0
    for i in range(count):
        genes[size] = genes[i]
        size += margin[i] > bar
    return genes[:size]


@subroutine
def _bar(values: Floats, wanted: int, high: float) -> float:
    """A bar that all the values pass, or else hardly more than `wanted`, found by bisection."""
    low = 0.0
    for _ in range(12 if values.size > wanted else 0):
        middle, passing = (low + high) / 2, 0
        for value in values:
            passing += value > middle
        low, high = (middle, high) if passing >= wanted else (low, middle)
    return low
