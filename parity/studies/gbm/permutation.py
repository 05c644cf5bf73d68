"""Test 1-NN against chance. `cor.test` cannot: samples are often each other's neighbour."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_impl.inputs.tables import Data, Integers
from python_impl.similarity import unit_rows

PERMUTATIONS = 9_999
_ROUNDING = 1e-12
_BLOCK_CELLS = 2**19


@dataclass(frozen=True)
class PermutationTest:
    """One-sided: the share of arrangements, the observed among them, that do at least as well."""

    error_p_value: float
    correlation_p_value: float


def permutation_test(time: Data, patient: Data, neighbor: Integers, seed: int) -> PermutationTest:
    """Deal the times to other patients, and keep the neighbours, which do not depend on them."""
    time, random = np.asarray(time, dtype=float), np.random.default_rng(seed)
    groups = _exchangeable(pd.factorize(np.asarray(patient))[0])
    observed = _badness(time[None], neighbor)
    limit = observed + _ROUNDING * np.array([[time.max()], [1.0]])
    as_good, step = np.ones(2), max(1, _BLOCK_CELLS // time.size)
    for first in range(0, PERMUTATIONS, step):
        dealt = np.empty((min(step, PERMUTATIONS - first), time.size))
        for rows in groups:
            order = random.permuted(np.tile(np.arange(len(rows)), (len(dealt), 1)), axis=1)
            dealt[:, rows] = time[rows[order]]
        as_good += (_badness(dealt, neighbor) <= limit).sum(axis=1)
    p_values = np.where(np.isnan(observed[:, 0]), np.nan, as_good / (PERMUTATIONS + 1))
    return PermutationTest(*p_values.tolist())


def _exchangeable(patient: Integers) -> list[Integers]:
    """Patients × samples, for each number of samples. A patient's times move together."""
    order = patient.argsort(kind="stable")
    sizes = np.bincount(patient)[patient[order]]
    return [order[sizes == size].reshape(-1, size) for size in np.unique(sizes)]


def _badness(times: Data, neighbor: Integers) -> Data:
    """For each row of times, the mean absolute difference and the negated correlation."""
    predicted = times[:, neighbor]
    with np.errstate(invalid="ignore"):
        correlation = np.vecdot(unit_rows(times), unit_rows(predicted))
    return np.array([np.abs(times - predicted).mean(axis=1), -correlation])
