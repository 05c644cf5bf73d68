import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from r_reference import RWarning, voom

pytestmark = pytest.mark.r("limma")


@pytest.fixture(scope="module")
def counts():
    rng = np.random.default_rng(0)
    values = rng.poisson(np.geomspace(2, 900, 40) * rng.gamma(4, 0.25, (6, 40)))
    values[:, 0] = 0
    return pd.DataFrame(values, index=[*"uvwxyz"]).add_prefix("g")


@pytest.mark.parametrize("library_size", [None, np.arange(1, 7) * 2**33])
def test_log_cpm_and_weights_by_hand(counts, library_size):
    group = np.array([0, 0, 0, 1, 1, 1])
    fit = voom(counts, np.column_stack([np.ones(6), group]), library_size=library_size)
    sizes = counts.sum(axis=1).to_numpy() if library_size is None else library_size
    millions = np.log2((sizes[:, None] + 1) / 1e6)
    log_cpm = np.log2(counts + 0.5) - millions
    fitted = log_cpm.groupby(group).transform("mean")
    pd.testing.assert_frame_equal(fit.log_cpm, log_cpm, rtol=1e-12)
    assert_array_equal(fit.library_size, sizes)
    assert_allclose(fit.mean_log_count, log_cpm.mean().iloc[1:] + millions.mean())
    assert_allclose(fit.sqrt_sd, (((log_cpm - fitted) ** 2).sum().iloc[1:] / 4) ** 0.25)
    assert_allclose(fit.weights, np.interp(fitted + millions, fit.trend_x, fit.trend_y) ** -4)


@pytest.mark.parametrize("span", [0.3, 0.5])
def test_the_trend_is_lowess_at_the_given_span(counts, run_r, span):
    fit = voom(counts, span=span)
    curve = run_r("lowess(x, y, span)", x=fit.mean_log_count, y=fit.sqrt_sd, span=span)
    assert_array_equal(fit.trend_y, curve["y"])


def test_without_replication_weights_are_one(counts):
    with pytest.warns(RWarning, match="no replication"):
        fit = voom(counts, np.eye(6))
    assert_array_equal(fit.weights, np.ones(counts.shape))
    assert fit.trend_x.size == fit.sqrt_sd.size == 0
