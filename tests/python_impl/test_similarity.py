import numpy as np
import pandas as pd
import pytest

import r_reference
from python_impl import InputError, sample_similarity
from python_impl.inputs.neighbors import SIMILARITIES

X = np.random.default_rng(0).lognormal(size=(70, 30)).round(1)


def test_correlations_by_hand_with_labels():
    x = pd.DataFrame([[1, 2, 3], [0, 0, 3], [9, 1, 0]], index=list("abc"))
    assert sample_similarity(x).loc["a", "b"] == pytest.approx(3 / np.sqrt(12))
    assert sample_similarity(x).loc["a", "c"] == pytest.approx(-9 / np.sqrt(2 * 146 / 3))
    assert sample_similarity(x, similarity="spearman").loc["c", "a"] == pytest.approx(-1)


@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_symmetric_and_the_same_for_any_threads_and_layout(similarity):
    x = X.copy()
    matrix = sample_similarity(x, similarity=similarity)
    np.testing.assert_array_equal(x, X)
    np.testing.assert_array_equal(matrix, matrix.T)
    other = sample_similarity(np.asfortranarray(x), similarity=similarity, n_jobs=2)
    np.testing.assert_array_equal(matrix, other)


@pytest.mark.parametrize(("scale", "shift"), [(1e300, 0), (1e-300, 0), (5e-324, 0), (1, 2.0**50)])
def test_pearson_ignores_the_unit_and_origin(scale, shift):
    x = np.round(X * 10)
    np.testing.assert_allclose(sample_similarity(x * scale + shift), np.corrcoef(x), atol=1e-13)


@pytest.mark.parametrize(
    ("x", "options", "message"),
    [
        (pd.DataFrame([[1, 2, 3], [0.1] * 3], index=["a", "b"]), {}, "constant.*sample 'b'"),
        (X[:, :2], {}, "at least 3 genes"),
        (X[:, :4], {"similarity": "hoeffding"}, "at least 5 genes"),
        ([[1, 2, np.nan]], {}, "missing"),
        (X, {"similarity": "kendall"}, "similarity must be"),
        (X, {"n_jobs": 0}, "n_jobs"),
    ],
)
def test_bad_input_is_named(x, options, message):
    with pytest.raises(InputError, match=message):
        sample_similarity(x, **options)


@pytest.mark.r("survival")
@pytest.mark.parametrize("similarity", ["pearson", "spearman"])
def test_matches_cor(similarity):
    theirs = r_reference.sample_similarity(X, similarity=similarity)
    np.testing.assert_allclose(sample_similarity(X, similarity=similarity), theirs, atol=1e-13)
