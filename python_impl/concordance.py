"""Harrell's concordance between risk scores and survival."""

import numpy as np

from python_impl.inputs.metrics import read_concordance, require_comparable_pair
from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import Data, Floats, Integers
from python_impl.numerics.timefix import merge_close_times
from python_impl.runtime.jit import compiled

_ADD, _REMOVE, _COMPARE = range(3)


def concordance_index(
    time: Data,
    event: Data,
    risk: Data,
    *,
    weights: Data = None,
    strata: Data = None,
    start: Data = None,
) -> float:
    """The share of comparable pairs in which the earlier event has the higher `risk`.

    Tied risks count half, a pair weighs the product of its `weights`, and pairs lie within a
    stratum, as in R's `concordance(reverse=TRUE)`. Raises InputError if no pair is comparable.
    """
    problem = read_concordance(time, event, risk, weights=weights, strata=strata, start=start)
    return require_comparable_pair(concordance(problem.outcome, problem.risk[:, None])[0])


def concordance(outcome: Outcome, risk: Floats) -> Floats:
    """Score each column of a samples × k array, unchecked. NaN if no pair is comparable."""
    rows, actions = _schedule(merge_close_times(outcome))
    weights = outcome.row_weights[rows]
    # A power of two keeps the weights exact and their products in range.
    weights = np.ldexp(weights, -np.frexp(weights.max(initial=0))[1])
    scores = np.empty(risk.shape[1])
    for column in range(risk.shape[1]):
        scores[column] = _sweep(actions, weights, *_place(risk[:, column], rows))
    return scores


def _schedule(outcome: Outcome) -> tuple[Integers, Integers]:
    """The row and action of each step of a sweep back through time, one stratum after another."""
    weighed = outcome.row_weights > 0
    deaths = np.flatnonzero(weighed & outcome.event)
    steps = [
        (np.flatnonzero(weighed & ~outcome.event), outcome.time, _ADD),
        (deaths, outcome.time, _COMPARE),
        (deaths, outcome.time, _ADD),
    ]
    if outcome.start is not None:
        steps.insert(0, (np.flatnonzero(weighed), outcome.start, _REMOVE))
    elif outcome.strata is not None:
        steps.append((np.flatnonzero(weighed), np.full(weighed.size, -np.inf), _REMOVE))
    rows = np.concatenate([members for members, _, _ in steps])
    times = np.concatenate([clock[members] for members, clock, _ in steps])
    actions = np.concatenate([np.full(members.size, action) for members, _, action in steps])
    # The sort is stable, so the steps of one instant stay in the order above: a death is compared
    # with samples censored at that instant, but not with those that die or start at it.
    order = np.lexsort([-times] if outcome.strata is None else [-times, outcome.strata[rows]])
    return rows[order], actions[order]


def _place(risk: Floats, rows: Integers) -> tuple[Integers, Integers, Integers, int]:
    """Each row's leaf in order of risk, the range of leaves tied with it, and the leaf count."""
    order = np.argsort(risk)
    leaf = np.empty_like(order)
    leaf[order] = np.arange(risk.size)
    ascending, leaves = risk[order], leaf[rows]
    first_tied = np.searchsorted(ascending, ascending, side="left")
    past_tied = np.searchsorted(ascending, ascending, side="right")
    return leaves, first_tied[leaves], past_tied[leaves], risk.size


@compiled
def _sweep(
    actions: Integers,
    weights: Floats,
    leaf: Integers,
    first_tied: Integers,
    past_tied: Integers,
    leaf_count: int,
) -> float:
    """Keep the weight at risk in a binary tree of sums.

    A node is always recomputed from its children, never subtracted from, so a sample that has
    left the risk set leaves no rounding error behind to be taken for a pair.
    """
    width = 1
    while width <= leaf_count:
        width *= 2
    tree = np.zeros(2 * width)
    concordant = comparable = 0.0
    for step in range(actions.size):
        if actions[step] == _COMPARE:
            below = _weight_before(tree, width + first_tied[step])
            not_above = _weight_before(tree, width + past_tied[step])
            concordant += weights[step] * (below + not_above) / 2
            comparable += weights[step] * tree[1]
        else:
            node = width + leaf[step]
            tree[node] = weights[step] if actions[step] == _ADD else 0.0
            while node > 1:
                node >>= 1
                tree[node] = tree[2 * node] + tree[2 * node + 1]
    return concordant / comparable


@compiled
def _weight_before(tree: Floats, node: int) -> float:
    total = 0.0
    while node > 1:
        total += (node & 1) * tree[node - 1]
        node >>= 1
    return total
