import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import r_reference
from python_impl import InputError, quantile_normalize
from tests.generated import SEEDS


def test_samples_take_the_mean_of_the_sorted_samples():
    x = pd.DataFrame([[5.0, 1, 3], [2, 4, 12]], ["p", "q"], list("abc"))
    given = x.copy()
    expected = pd.DataFrame([[8.5, 1.5, 3.5], [1.5, 3.5, 8.5]], x.index, x.columns)
    pd.testing.assert_frame_equal(quantile_normalize(x), expected)
    assert x.equals(given)


def test_ties_take_the_target_at_their_middle_rank_and_not_its_mean():
    # The target is 1, 2, 9, whose mean is 4.
    assert_array_equal(quantile_normalize([[2, 2, 2], [0, 2, 16]]), [[2, 2, 2], [1, 2, 9]])


def test_a_sample_with_a_gap_spans_the_whole_target():
    # The first sample's quantiles are 0, 2, 4.
    found = quantile_normalize([[0, np.nan, 4], [2, 4, 8]])
    assert_array_equal(found, [[1, np.nan, 6], [1, 3, 6]])


def test_a_lone_sample_is_unchanged():
    assert_array_equal(quantile_normalize([[5, 3, 11, np.nan]]), [[5, 3, 11, np.nan]])


@settings(max_examples=20)
@given(SEEDS)
def test_order_is_kept_and_distributions_become_one(seed):
    x = np.random.default_rng(seed).lognormal(size=(4, 15))
    found = quantile_normalize(x)
    assert_array_equal(found.argsort(), x.argsort())
    assert_allclose(np.sort(found), [np.sort(x).mean(axis=0)] * 4)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ([[1, np.inf], [1, 2]], "infinite"),
        ([[1, np.nan], [1, 2]], "fewer than two values in a sample"),
        ([[1, 2], [1]], "unequal length"),
        (pd.DataFrame([["low", 2], [1, None]]), "must hold numbers"),
    ],
)
def test_bad_input(x, message):
    with pytest.raises(InputError, match=message):
        quantile_normalize(x)


@pytest.mark.r("limma")
@settings(max_examples=40)
@given(SEEDS, st.integers(1, 5), st.integers(2, 25), st.sampled_from([0, 0.3]))
def test_ties_and_gaps_match_limma(seed, samples, genes, missing):
    random = np.random.default_rng(seed)
    x = random.poisson(3, (samples, genes)) * random.uniform(1, 2, (samples, 1))
    x[:, 2:][random.random((samples, genes - 2)) < missing] = np.nan
    assert_allclose(quantile_normalize(x), r_reference.quantile_normalize(x), atol=1e-9, rtol=0)
