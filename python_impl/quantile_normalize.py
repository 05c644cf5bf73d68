"""Give every sample the same distribution, as limma's `normalizeQuantiles` does."""

from collections.abc import Iterable

import numpy as np

from python_impl.inputs.preprocessing import read_arrays
from python_impl.inputs.tables import Data, Floats, Integers
from python_impl.runtime.jit import compiled


def quantile_normalize(x: Data) -> Data:
    """Replace each value of samples × genes `x` by the samples' mean quantile at its rank.

    Ties take the quantile at their average rank. A missing value stays missing, and the sample's
    other values are spread over the whole distribution.
    Raises InputError for an infinite value, or a sample with fewer than two values.
    """
    matrix = read_arrays(x)
    table = np.array(matrix.values, order="C")
    if len(table) == 1:
        # Spreading a lone sample over its gaps and back would only blur it.
        return matrix.label(table)
    orders = [ascending(sample) for sample in table]
    replace_by_quantiles(table, orders, mean_quantiles(table, orders))
    return matrix.label(table)


def mean_quantiles(table: Floats, orders: Iterable[Integers]) -> Floats:
    """`orders` holds `ascending` of each sample."""
    total = np.zeros(table.shape[1])
    for sample, order in zip(table, orders, strict=True):
        _add_quantiles(sample, order, total)
    return total / len(table)


def replace_by_quantiles(table: Floats, orders: Iterable[Integers], target: Floats) -> None:
    for sample, order in zip(table, orders, strict=True):
        _replace_by_target(sample, order, target)


def ascending(sample: Floats) -> Integers:
    """The positions of the values that are present. NaN would keep NumPy from its fast sort."""
    missing = np.isnan(sample)
    return np.argsort(np.where(missing, np.inf, sample))[: sample.size - np.count_nonzero(missing)]


@compiled
def _add_quantiles(sample: Floats, order: Integers, total: Floats) -> None:
    values = sample[order]
    stretch = (order.size - 1) / (total.size - 1)
    for rank in range(total.size):
        total[rank] += _read_at(values, rank * stretch)


@compiled
def _replace_by_target(sample: Floats, order: Integers, target: Floats) -> None:
    stretch = (target.size - 1) / (order.size - 1)
    first = 0
    for last in range(order.size):
        if last + 1 == order.size or sample[order[last + 1]] != sample[order[last]]:
            value = _read_at(target, (first + last) / 2 * stretch)
            for tied in range(first, last + 1):
                sample[order[tied]] = value
            first = last + 1


@compiled
def _read_at(values: Floats, position: float) -> float:
    below = int(position)
    above = min(below + 1, values.size - 1)
    return values[below] + (values[above] - values[below]) * (position - below)
