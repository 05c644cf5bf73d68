import subprocess

import numpy as np
import pytest
from numpy.testing import assert_allclose

from parity.comparison.tolerances import TOLERANCES
from python_impl.numerics.lowess import lowess

X = np.arange(20.0)
STEP = np.repeat([0.0, 1.0], 10)
NOISE = np.random.default_rng(0).normal(size=(2, 300))
R_LOWESS = """
v <- scan("stdin", quiet = TRUE); xy <- matrix(v[-(1:2)], ncol = 2)
cat(sprintf("%a", lowess(xy[, 1], xy[, 2], f = v[1], iter = v[2])$y))
"""


def test_a_line_comes_back_sorted():
    curve = lowess(X[::-1], 3 - 2 * X[::-1])
    assert np.array_equal(curve.x, X)
    assert_allclose(curve.y, 3 - 2 * X)


def test_a_symmetric_window_gives_the_tricube_mean():
    neighbour = (1 - 0.5**3) ** 3
    curve = lowess(X[:5], np.array([9.0, 0, 1, 0, 9]), span=1, robust_passes=0)
    assert curve.y[2] == pytest.approx(1 / (1 + 2 * neighbour))


@pytest.mark.parametrize("span", [0.01, 1])
def test_tied_points_share_their_mean_even_beyond_the_window(span):
    assert_allclose(lowess(np.ones(4), np.array([1.0, 2, 3, 6]), span=span, robust_passes=0).y, 3)


def test_robust_passes_discount_an_outlier():
    y = X + 0.01 * (-1) ** X + 50 * (X == 9)
    assert lowess(X, y, robust_passes=0).y[9] > 12
    assert lowess(X, y).y[9] == pytest.approx(9, abs=0.02)


@pytest.mark.r
@pytest.mark.parametrize(
    ("x", "y", "span", "passes"),
    [
        pytest.param(X, STEP, 2 / 3, 2, id="step"),
        pytest.param(X, STEP, 0.2, 3, id="step fitted exactly at most points"),
        pytest.param(X, 0 * X, 0.5, 3, id="no residuals"),
        pytest.param(*NOISE, 0.3, 3, id="skipped points"),
        pytest.param(*NOISE, 0.01, 3, id="residuals are rounding error"),
        pytest.param(NOISE[0].round(), NOISE[1] ** 5, 0.1, 3, id="ties and outliers"),
        pytest.param(np.arange(301) / 100, np.arange(301.0) ** 2, 0.1, 1, id="exact reach"),
    ],
)
def test_matches_r(x, y, span, passes):
    given = " ".join(float(value).hex() for value in [span, passes, *x, *y])
    printed = subprocess.check_output(["Rscript", "-e", R_LOWESS], input=given, text=True)
    expected = [float.fromhex(word) for word in printed.split()]
    curve = lowess(x, y, span=span, robust_passes=passes)
    assert_allclose(curve.y, expected, rtol=TOLERANCES["voom"].limit)
