from itertools import permutations

import numpy as np
import pytest

from parity.studies.gbm.permutation import permutation_test


def exact(arrangements, neighbor):
    """The first arrangement is the observed one."""
    errors = np.array([np.abs(t - t[neighbor]).mean() for t in arrangements])
    correlations = np.array([np.corrcoef(t, t[neighbor])[0, 1] for t in arrangements])
    return (errors <= errors[0] + 1e-9).mean(), (correlations >= correlations[0] - 1e-9).mean()


def p_values(*arguments):
    return tuple(vars(permutation_test(*arguments, seed=1)).values())


def test_it_nears_the_count_over_all_arrangements():
    time, neighbor = [0.1, 0.3, 0.4, 0.9, 1.1, 2.0], np.array([1, 0, 3, 4, 3, 2])
    expected = exact(np.array(list(permutations(time))), neighbor)
    assert p_values(time, range(6), neighbor) == pytest.approx(expected, abs=0.015)


def test_a_patients_times_move_together():
    patient, neighbor = np.array([0, 1, 2, 3, 0, 1, 2, 3]), np.array([1, 0, 3, 2, 5, 4, 7, 6])
    time = np.array([10.0, 12, 50, 53])
    # Of the three ways to pair four patients, this is the best. Loose samples would give 0.09.
    assert p_values(time[patient], patient, neighbor) == pytest.approx((1 / 3, 1 / 3), abs=0.015)


def test_the_observed_arrangement_counts_so_p_is_never_zero():
    assert p_values(np.arange(40.0), range(40), np.arange(40) ^ 1) == (1e-4, 1e-4)


def test_a_constant_prediction_has_no_correlation_to_test():
    error, correlation = p_values([5.0, 5, 9, 20], range(4), np.array([1, 0, 0, 0]))
    assert 0 < error <= 1
    assert np.isnan(correlation)
