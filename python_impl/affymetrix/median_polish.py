"""Tukey's median polish, as preprocessCore runs it, on many tables of one shape at once."""

import numpy as np

from python_impl.inputs.tables import Floats
from python_impl.runtime.jit import compiled

_MOST_ROUNDS = 10
_SETTLED = 0.01


def polish(tables: Floats) -> Floats:
    """The overall plus the array effect, arrays × sets, of arrays × probes × sets.

    `tables` is overwritten.
    """
    arrays, probes, sets = tables.shape
    array_effect, probe_effect = np.zeros((arrays, sets)), np.zeros((probes, sets))
    active, before = np.arange(sets), np.zeros(sets)
    for _ in range(_MOST_ROUNDS):
        by_probe = _median_of_rows(tables)
        tables -= by_probe
        by_array = _median_of_rows(tables.swapaxes(0, 1))
        tables -= by_array[:, None]
        probe_effect[:, active] += by_probe
        array_effect[:, active] += by_array
        misfit = np.abs(tables).sum(axis=(0, 1))
        moving = (misfit > 0) & (np.abs(misfit - before) >= _SETTLED * misfit)
        if not moving.any():
            break
        tables, active, before = tables.compress(moving, axis=2), active[moving], misfit[moving]
    # Moving medians from the effects to the overall term never changes a residual, and in the end
    # it has moved the probe effects' median.
    return array_effect + _median_of_rows(probe_effect)


def _median_of_rows(values: Floats) -> Floats:
    rows = np.array(values, order="C")
    _sort_columns(rows.reshape(len(rows), -1))
    return (rows[(len(rows) - 1) // 2] + rows[len(rows) // 2]) / 2


@compiled
def _sort_columns(table: Floats) -> None:
    """Batcher's merge exchange. It compares whole rows without a branch, which vectorises."""
    rows, columns = table.shape
    top = 1
    while 2 * top < rows:
        top *= 2
    bit = top
    while bit > 0:
        reach, wanted, distance = top, 0, bit
        while distance > 0:
            for row in range(rows - distance):
                if row & bit == wanted:
                    low, high = table[row], table[row + distance]
                    for column in range(columns):
                        first, second = low[column], high[column]
                        low[column] = first if first < second else second
                        high[column] = second if first < second else first
            reach, wanted, distance = reach // 2, bit, reach - bit
        bit //= 2
