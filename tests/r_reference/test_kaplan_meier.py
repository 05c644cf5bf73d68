from statistics import NormalDist

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from r_reference import kaplan_meier

pytestmark = pytest.mark.r("survival")


@pytest.mark.parametrize("unit", [1, 1e-12])
def test_a_curve_by_hand(unit):
    curve = kaplan_meier(np.array([3, 1, 2, 2, 5]) * unit, [1, 1, 1, 0, 1], confidence=0.8)
    survival = np.array([0.8, 0.6, 0.3, 0])
    greenwood = np.sqrt(np.cumsum([1 / 20, 1 / 12, 1 / 2, np.nan]))
    factor = np.exp(NormalDist().inv_cdf(0.9) * greenwood)
    assert_array_equal(curve.time, np.array([1, 2, 3, 5]) * unit)
    assert_array_equal(curve.at_risk, [5, 4, 2, 1])
    assert_array_equal([curve.events, curve.censored], [[1, 1, 1, 1], [0, 1, 0, 0]])
    assert_allclose([curve.survival, curve.se], [survival, survival * greenwood])
    assert_allclose(curve.lower, survival / factor)
    assert_allclose(curve.upper, np.minimum(survival * factor, 1))
    assert curve.median == 3 * unit


def test_times_equal_but_for_a_relative_hair_are_one():
    assert_array_equal(kaplan_meier([0.001, 0.001 + 1e-12, 0.002], [1, 1, 1]).events, [2, 1])


def test_without_events_there_is_no_median():
    assert np.isnan(kaplan_meier([0, 0], [0, 0]).median)
