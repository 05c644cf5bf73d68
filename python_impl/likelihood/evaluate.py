"""The negative log partial likelihood and its derivatives in the linear predictor η."""

from typing import NamedTuple

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.likelihood.risk_sets import Nodes, RiskSets
from python_impl.runtime.jit import compiled, subroutine


class Evaluation(NamedTuple):
    """Node i's sum is sums[i] × exp(shift[i]), where the shift is the largest η that reaches it.

    Each risk set thus has its own scale, and η may span any range.
    """

    loss: float
    gradient: Floats
    expected: Floats
    """Each sample's expected event weight: its risk times its cumulative hazard."""
    shift: Floats
    sums: Floats
    factor: Floats
    """Each edge's share, converted between the scales of its two ends."""


@compiled
def evaluate(risk: RiskSets, eta: Floats) -> Evaluation:
    """Evaluate at `eta` plus the outcome's offset."""
    samples, source, target = eta.size, risk.source, risk.target
    shift, sums, hazard = np.empty(risk.nodes), np.empty(risk.nodes), np.empty(risk.nodes)
    for node in range(risk.nodes):
        shift[node], sums[node], hazard[node] = -1e300, 0.0, 0.0
    loss = 0.0
    for i in range(samples):
        shift[i], sums[i] = eta[i] + risk.offset[i], 1.0
        loss -= risk.event_weight[i] * shift[i]
    for e in range(source.size):
        shift[target[e]] = max(shift[target[e]], shift[source[e]])
    factor = np.empty(source.size)
    for e in range(source.size):
        gap = shift[source[e]] - shift[target[e]]
        factor[e] = risk.share[e] * np.exp(gap) if gap else risk.share[e]
        sums[target[e]] += factor[e] * sums[source[e]]
    for t, node in enumerate(risk.terms):
        loss += risk.term_weight[t] * (np.log(sums[node]) + shift[node])
        hazard[node] = risk.term_weight[t] / sums[node]
    for e in range(source.size - 1, -1, -1):
        hazard[source[e]] += factor[e] * hazard[target[e]]
    gradient = np.empty(samples)
    for i in range(samples):
        gradient[i] = hazard[i] - risk.event_weight[i]
    return Evaluation(loss, gradient, hazard[:samples], shift, sums, factor)


@compiled
def hessian_rows(risk: RiskSets, at: Evaluation, x: Floats, rows: Integers) -> Floats:
    """Multiply some rows of `x` by the exact samples × samples Hessian, which is never formed."""
    samples, width = x.shape[1], rows.size
    forward, backward = np.zeros((risk.nodes, width)), np.zeros((risk.nodes, width))
    for i in range(samples):
        for c in range(width):
            forward[i, c] = x[rows[c], i]
    _flow(forward, risk.source, risk.target, at.factor)
    for t, node in enumerate(risk.terms):
        weight = risk.term_weight[t] / at.sums[node] / at.sums[node]
        for c in range(width):
            backward[node, c] = weight * forward[node, c]
    _flow(backward, risk.target[::-1], risk.source[::-1], at.factor[::-1])
    product = np.empty((width, samples))
    for c in range(width):
        for i in range(samples):
            product[c, i] = at.expected[i] * forward[i, c] - backward[i, c]
    return product


@subroutine
def _flow(values: Floats, source: Nodes, target: Nodes, factor: Floats) -> None:
    for e in range(source.size):
        origin, destination, weight = source[e], target[e], factor[e]
        for c in range(values.shape[1]):
            values[destination, c] += weight * values[origin, c]


@compiled
def deviances(risk: RiskSets, predictors: Floats) -> Floats:
    """One for each row."""
    out = np.empty(len(predictors))
    for row in range(len(predictors)):
        out[row] = 2 * (evaluate(risk, predictors[row]).loss - risk.saturated_loss)
    return out
