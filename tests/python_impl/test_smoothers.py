import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import r_reference
from python_impl import InputError, loess, running_median


def test_running_median_by_hand():
    # Inner medians are 3, 4, 4. An end is the median of itself, its neighbour and 3s₂ − 2s₃.
    np.testing.assert_array_equal(running_median([0, 9, 3, 4, 8], width=3), [1, 3, 4, 4, 4])


def test_loess_follows_a_line_past_an_outlier():
    x = np.arange(200.0)
    y = 2 * x + np.resize([0.01, -0.01], 200)
    y[77] += 1000
    np.testing.assert_allclose(loess(x, y), 2 * x, atol=0.01)


@pytest.mark.r("affy")
@settings(max_examples=40)
@given(st.integers(1, 40), st.integers(0, 40) | st.integers(0, 3000), st.integers(0, 99))
def test_running_median_equals_runmed(half, extra, seed):
    width = 2 * half + 1
    y = np.random.default_rng(seed).normal(size=width + extra).round(1)
    expected = r_reference.running_median(y, width=width)
    np.testing.assert_array_equal(running_median(y, width=width), expected)


@pytest.mark.r("affy")
@settings(max_examples=60)
@given(
    st.integers(150, 900),
    st.sampled_from([0.2, 0.35, 1.0]),
    st.sampled_from([1, 2, 9]),
    st.integers(0, 99),
)
def test_loess_equals_r_with_ties_and_outliers(points, span, digits, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=points).round(digits)
    y = np.sin(x) + random.standard_t(2, points) / 5
    expected = r_reference.loess(x, y, span=span)
    np.testing.assert_allclose(loess(x, y, span=span), expected, rtol=0, atol=1e-11)


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        (lambda: running_median(range(30), width=4), "width must be odd"),
        (lambda: running_median(range(9)), "at most y's length"),
        (lambda: loess(range(99), range(99), span=2), "span must be"),
        (lambda: loess(range(9), range(9)), "leaves a window"),
        (lambda: loess([0, 1] * 50, range(100)), "can fit no line"),
        (lambda: loess([1] * 100, range(100)), "can fit no line"),
    ],
)
def test_bad_input_is_refused(call, problem):
    with pytest.raises(InputError, match=problem):
        call()
