import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import r_reference
from python_impl import InputError, integrative_correlation, integrative_filter
from tests.generated import SEEDS, cohort


def studies(first, second, genes, seed=0):
    x = cohort(first + second, genes, seed)[0]
    return x[:first], x[first:]


def by_definition(a, b, include_self):
    first, second = np.corrcoef(a.T), np.corrcoef(b.T)
    others = ~np.eye(len(first), dtype=bool) | include_self
    return [np.corrcoef(first[g, o], second[g, o])[0, 1] for g, o in enumerate(others)]


@settings(max_examples=30)
@given(SEEDS, st.integers(4, 30), st.integers(4, 30), st.integers(5, 20), st.booleans())
def test_equals_the_definition(seed, first, second, genes, include_self):
    a, b = studies(first, second, genes, seed)
    found = integrative_correlation(a, b, include_self=include_self)
    assert_allclose(found, by_definition(a, b, include_self), atol=1e-10)


def test_blocks_of_genes_join_up_in_a_tall_and_a_wide_study():
    a, b = studies(600, 9, 530)
    assert_allclose(integrative_correlation(a, b), by_definition(a, b, False), atol=1e-12)


def test_a_study_agrees_with_itself_in_any_unit():
    a = cohort(12, 20)[0]
    assert_allclose(integrative_correlation(a, 1e150 * (a[::-1] + 7)), 1)


def test_genes_match_by_name_and_a_constant_one_is_left_out():
    a, b = (pd.DataFrame(x, columns=list("pqrstuv")) for x in studies(9, 8, 7))
    found = integrative_correlation(a.assign(only=range(9)), b.assign(r=1.0).iloc[:, ::-1])
    assert found.index.tolist() == list("pqrstuv")
    assert np.isnan(found["r"])
    expected = by_definition(*(x.drop(columns="r").to_numpy() for x in (a, b)), False)
    assert_allclose(found.drop("r"), expected)


def test_copies_of_one_gene_have_no_correlation():
    a, b = studies(9, 9, 5)
    assert np.isnan(integrative_correlation(a[:, :1] * np.arange(1, 6), b)).all()


@pytest.mark.parametrize(("samples", "genes"), [((977, 169), 16_363), ((20_000, 20_000), 20)])
def test_memory_stays_far_below_300_mb(samples, genes):
    random = np.random.default_rng(0)
    a, b = (pd.DataFrame(random.random((size, genes)), copy=False) for size in samples)
    integrative_correlation(a.iloc[:5, :9], b.iloc[:5, :9])
    tracemalloc.start()
    try:
        integrative_correlation(a, b)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 100e6


def test_the_filter_is_strict_and_skips_missing_values():
    correlation = pd.Series([0.1, np.nan, 0.5, 0.9, 0.3, 0.7], list("abcdef"))
    assert correlation.index[integrative_filter(correlation)].tolist() == ["d", "f"]
    assert correlation.index[integrative_filter(correlation, quantile=0.9)].tolist() == ["d"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda b: b.add_prefix("other"), "no genes in common"),
        (lambda b: b.iloc[:, :2], "at least 3 common genes"),
        (lambda b: b[:2], "b needs at least 3 samples"),
        (lambda b: b.to_numpy()[:, :4], "matched by position"),
        (lambda b: b.assign(G0=np.nan), "missing or infinite"),
    ],
)
def test_bad_studies(change, message):
    a, b = (pd.DataFrame(x).add_prefix("G") for x in studies(6, 6, 5))
    with pytest.raises(InputError, match=message):
        integrative_correlation(a, change(b))


@pytest.mark.parametrize(("values", "quantile"), [([0.1], 1), ([0.1], 50), ([np.nan], 0.5)])
def test_bad_filters(values, quantile):
    with pytest.raises(InputError, match=r"quantile is the share|no value"):
        integrative_filter(values, quantile=quantile)


@pytest.mark.r("survival")
@pytest.mark.parametrize("include_self", [False, True])
@pytest.mark.parametrize("genes", [40, 3001], ids=["by definition", "by sums"])
def test_matches_r(genes, include_self):
    a, b = studies(12, 9, genes)
    theirs = r_reference.integrative_correlation(a, b, include_self=include_self)
    assert_allclose(integrative_correlation(a, b, include_self=include_self), theirs, atol=1e-10)


def test_the_filter_refuses_text():
    with pytest.raises(InputError, match="must hold numbers, but has 'a'"):
        integrative_filter(["a", "b"])
