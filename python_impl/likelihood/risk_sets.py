"""Describe an outcome's risk sets as a graph of sums.

The partial likelihood is a weighted sum of logs of sums of exp(η). Samples are the first nodes of
the graph, each edge adds one node into another, and some nodes are the likelihood's denominators.
Ties, weights, strata and late entry change only the graph, so one evaluator serves them all.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import Floats, Integers

# Unsigned, because Numba then spares each lookup its test for a negative index.
Nodes = NDArray[np.uint32]
Edges = list[tuple[Integers, Integers, Floats | float]]


class RiskSets(NamedTuple):
    """Edge e adds share[e] × node source[e] to node target[e]; a source is complete by then."""

    nodes: int
    source: Nodes
    target: Nodes
    share: Floats
    terms: Nodes
    """The nodes that are denominators."""
    term_weight: Floats
    event_weight: Floats
    offset: Floats
    saturated_loss: float
    """The lowest loss that any linear predictor could approach."""


class EventTimes(NamedTuple):
    """The distinct event times of each stratum. Sample i is at risk at first[i] <= t < end[i]."""

    time: Floats
    stratum: Integers
    first: Integers
    end: Integers


def event_times(outcome: Outcome) -> EventTimes:
    distinct, rank = np.unique(outcome.time, return_inverse=True)
    span = distinct.size + 1
    base = np.zeros_like(rank) if outcome.strata is None else outcome.strata * span
    keys = np.unique((base + rank)[outcome.event_weights > 0])
    entry = 0 if outcome.start is None else np.searchsorted(distinct, outcome.start, "right")
    first, end = np.searchsorted(keys, base + entry), np.searchsorted(keys, base + rank, "right")
    return EventTimes(distinct[keys % span], keys // span, first, end)


def build_risk_sets(outcome: Outcome, ties: str, weight_scale: float = 1.0) -> RiskSets:
    """The graph for an outcome. Under Breslow's rule the terms are `event_times`, in order."""
    weights = outcome.row_weights * weight_scale
    samples = weights.size
    times = event_times(outcome)
    rows = np.flatnonzero((weights > 0) & (times.first < times.end))
    connect = _chain if outcome.start is None else _interval_tree
    edges, terms = connect(times, rows, weights, samples)
    nodes = int(terms[-1]) + 1

    deaths = np.flatnonzero(outcome.event_weights > 0)
    died_at = times.end[deaths] - 1
    term_weight = np.bincount(died_at, weights[deaths]).astype(np.float64)
    saturated_sums = term_weight
    if ties == "efron":
        # Of d tied deaths, the j-th sees the risk set less j/d of those deaths' own risk.
        tied = np.bincount(died_at)
        time = np.repeat(np.arange(tied.size), tied)
        removed = (np.arange(time.size) - (np.cumsum(tied) - tied)[time]) / tied[time]
        later = np.flatnonzero(removed)
        shared = tied[died_at] > 1
        tied_sum = nodes + np.cumsum(tied > 1) - 1
        reduced = tied_sum[-1] + 1 + np.arange(later.size)
        edges.append((deaths[shared], tied_sum[died_at[shared]], weights[deaths[shared]]))
        edges.append((terms[time[later]], reduced, 1.0))
        edges.append((tied_sum[time[later]], reduced, -removed[later]))
        nodes = int(tied_sum[-1]) + 1 + later.size
        terms = terms[time]
        terms[later] = reduced
        saturated_sums = term_weight[time] * (1 - removed)
        term_weight = (term_weight / tied)[time]

    return RiskSets(
        nodes=nodes,
        source=np.concatenate([source for source, _, _ in edges]).astype(np.uint32),
        target=np.concatenate([target for _, target, _ in edges]).astype(np.uint32),
        share=np.concatenate([np.broadcast_to(share, to.shape) for _, to, share in edges]),
        terms=terms.astype(np.uint32),
        term_weight=term_weight,
        event_weight=weights * outcome.event,
        offset=np.zeros(samples) if outcome.offset is None else outcome.offset.copy(),
        saturated_loss=float(term_weight @ np.log(saturated_sums)),
    )


def _chain(
    times: EventTimes, rows: Integers, weights: Floats, first_node: int
) -> tuple[Edges, Integers]:
    """Without late entry, each risk set is the next one plus the samples that leave in between."""
    terms = first_node + np.arange(times.time.size)
    followed = np.flatnonzero(times.stratum[:-1] == times.stratum[1:])[::-1]
    leaving = (rows, terms[times.end[rows] - 1], weights[rows])
    return [leaving, (terms[followed + 1], terms[followed], 1.0)], terms


def _interval_tree(
    times: EventTimes, rows: Integers, weights: Floats, first_node: int
) -> tuple[Edges, Integers]:
    """Spread each sample over a segment tree whose leaves are the event times.

    A running sum would have to subtract samples that have not yet entered, and loses every digit
    when their risk dwarfs that of the rest.
    """
    leaves = times.time.size
    low, high = times.first[rows] + leaves, times.end[rows] + leaves
    edges: Edges = []
    while rows.size:
        for odd, node in [(low % 2 == 1, low), (high % 2 == 1, high - 1)]:
            edges.append((rows[odd], first_node + node[odd], weights[rows[odd]]))
        low, high = (low + 1) // 2, high // 2
        rows, low, high = (values[low < high] for values in (rows, low, high))
    children = np.arange(2, 2 * leaves)
    edges.append((first_node + children // 2, first_node + children, 1.0))
    return edges, first_node + leaves + np.arange(leaves)
