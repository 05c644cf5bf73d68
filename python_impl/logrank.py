"""The log-rank test of equal survival in two or more groups."""

import numpy as np
import pandas as pd
import scipy
from scipy.special import chdtrc

from python_impl.inputs.metrics import read_logrank
from python_impl.inputs.tables import Data, Flags, Floats, Integers
from python_impl.numerics.timefix import merge_close_times
from python_impl.results import LogrankTest
from python_impl.runtime.jit import compiled


def logrank_test(time: Data, event: Data, group: Data, *, strata: Data = None) -> LogrankTest:
    """Compare the groups' survival within any `strata`, as R's `survdiff` does.

    A group that never shares a risk set with another adds no degree of freedom.
    Raises InputError if there is only one group, or no event.
    """
    problem = read_logrank(time, event, group, strata=strata)
    outcome = merge_close_times(problem.outcome)
    stratum = np.zeros_like(problem.group) if outcome.strata is None else outcome.strata
    order = np.lexsort((-outcome.time, stratum))
    count = len(problem.levels)
    expected, shared = _expect(
        outcome.time[order], outcome.event[order], stratum[order], problem.group[order], count
    )
    observed = np.bincount(problem.group[outcome.event], minlength=count)
    statistic, degrees = _chi_square(observed - expected, shared + shared.T)
    return LogrankTest(
        statistic=statistic,
        p_value=float(chdtrc(degrees, statistic)) if degrees else 1.0,
        degrees_of_freedom=degrees,
        observed=pd.Series(observed, index=problem.levels),
        expected=pd.Series(expected, index=problem.levels),
    )


def _chi_square(excess: Floats, shared: Floats) -> tuple[float, int]:
    """`shared` is minus the covariance between groups, with a zero diagonal."""
    # Rows of the covariance sum to 0, which gives the variances without a subtraction.
    variance = shared.sum(axis=1)
    covariance = np.diag(variance) - shared
    # Among linked groups the excesses sum to 0. Leaving out the largest is the best conditioned.
    linked = scipy.sparse.csgraph.connected_components(shared > 0, directed=False)[1]
    largest_first = np.argsort(-variance)
    free = np.delete(largest_first, np.unique(linked[largest_first], return_index=True)[1])
    statistic = excess[free] @ np.linalg.solve(covariance[np.ix_(free, free)], excess[free])
    return float(statistic), free.size


@compiled
def _expect(
    time: Floats, event: Flags, stratum: Integers, group: Integers, count: int
) -> tuple[Floats, Floats]:
    """Expected events, and the lower triangle of `shared`. Times descend within each stratum."""
    expected, rounding, at_risk = np.zeros(count), np.zeros(count), np.zeros(count)
    shared = np.zeros((count, count))
    total = deaths = 0.0
    for row in range(time.size):
        at_risk[group[row]] += 1
        total += 1
        deaths += event[row]
        ends_stratum = row + 1 == time.size or stratum[row + 1] != stratum[row]
        if deaths > 0 and (ends_stratum or time[row + 1] != time[row]):
            spread = deaths * (total - deaths) / (max(total - 1, 1.0) * total * total)
            for one in range(count):
                # Compensated, because observed minus expected cancels most of the digits.
                term = deaths * at_risk[one] / total - rounding[one]
                rounding[one] = (expected[one] + term - expected[one]) - term
                expected[one] += term
                for other in range(one):
                    shared[one, other] += spread * at_risk[one] * at_risk[other]
            deaths = 0.0
        if ends_stratum:
            at_risk.fill(0.0)
            total = 0.0
    return expected, shared
