import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import r_reference
from python_impl import InputError, tmm_factors
from tests.generated import SEEDS


def test_depth_alone_needs_no_factor():
    assert_allclose(tmm_factors(np.outer([1, 3, 10], [5, 0, 20, 7, 100])), 1)


def test_one_dominant_gene_is_trimmed_away():
    # The second library is four times as large, yet all its other genes are as in the first.
    counts = pd.DataFrame([[10] * 10, [10] * 9 + [310]], ["plain", "dominated"])
    assert tmm_factors(counts).to_dict() == pytest.approx({"plain": 2, "dominated": 0.5})


@settings(max_examples=20)
@given(SEEDS)
def test_factors_multiply_to_one_whatever_the_silent_genes_and_order(seed):
    random = np.random.default_rng(seed)
    counts = random.lognormal(3, 1, (5, 40))
    factors = tmm_factors(counts)
    assert factors.prod() == pytest.approx(1)
    padded = random.permutation(np.hstack([counts, np.zeros((5, 30))]), axis=1)
    assert_allclose(tmm_factors(padded), factors)


def test_a_sample_that_shares_no_gene_is_named():
    with pytest.warns(UserWarning, match="shares no expressed gene"):
        assert_allclose(tmm_factors([[1, 2, 0, 0], [0, 0, 3, 4]]), 1)


@pytest.mark.parametrize(
    ("cell", "message"), [(-1, "raw counts"), (0, "empty library"), (np.nan, "missing")]
)
def test_bad_input(cell, message):
    with pytest.raises(InputError, match=message):
        tmm_factors([[1, 2], [0, cell]])


@pytest.mark.r("edgeR")
@settings(max_examples=60)
@given(SEEDS, st.integers(1, 6), st.integers(1, 80), st.sampled_from([0.1, 2, 200]))
def test_sparse_and_tied_counts_match_edger(seed, samples, genes, level):
    random = np.random.default_rng(seed)
    counts = random.poisson(level * random.lognormal(size=(samples, genes)))
    counts[np.arange(samples), random.integers(genes, size=samples)] += 1
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        assert_allclose(tmm_factors(counts), r_reference.tmm_factors(counts), rtol=1e-9)
