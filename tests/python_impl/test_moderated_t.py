import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import r_reference
from python_impl import InputError, moderated_t, voom
from tests.generated import SEEDS

DESIGN = pd.DataFrame({"intercept": 1, "group": [0, 0, 0, 1, 1, 1]})
GENE = np.array([1.0, 2, 3, 5, 6, 7])


def test_one_gene_gives_students_t():
    found = moderated_t(GENE, DESIGN).table.iloc[0]
    student = stats.ttest_ind(GENE[3:], GENE[:3])
    assert_allclose(found[["log_fc", "mean_expression"]], [4, 4])
    assert_allclose(found[["t", "p_value"]], [student.statistic, student.pvalue])


def test_equal_variances_are_pooled_and_genes_ranked_by_size_of_t():
    found = moderated_t(pd.DataFrame({"up": GENE, "down": GENE - 10 * DESIGN["group"]}), DESIGN)
    assert (found.prior_df, found.prior_variance) == (np.inf, pytest.approx(1))
    assert found.table.index.tolist() == ["down", "up"]
    t = np.array([-6, 4]) / np.sqrt(2 / 3)
    assert_allclose(found.table["t"], t)
    assert_allclose(found.table["p_value"], 2 * stats.t.sf(abs(t), 8))


def test_weights_give_weighted_means():
    found = moderated_t(GENE, DESIGN, weights=[2, 1, 1, 1, 1, 1], coef="intercept")
    assert found.table["log_fc"].item() == pytest.approx(7 / 4)


def test_the_prior_of_simulated_variances_is_recovered():
    random = np.random.default_rng(0)
    variances = 0.5 * 6 / random.chisquare(6, 20_000)
    found = moderated_t(random.normal(size=(6, variances.size)) * np.sqrt(variances), DESIGN)
    assert_allclose([found.prior_df, found.prior_variance], [6, 0.5], rtol=0.05)
    assert (found.table["p_value"] < 0.05).mean() == pytest.approx(0.05, abs=0.005)


def test_a_constant_gene_gives_a_warning_and_no_discovery():
    with pytest.warns(UserWarning, match="fits 1 genes exactly"):
        found = moderated_t(pd.DataFrame({"up": GENE, "flat": 0.1}), DESIGN)
    assert found.table.loc["flat", "p_value"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("design", "options", "message"),
    [
        (DESIGN.assign(copy=DESIGN["group"]), {}, "column 'copy' of design cannot be tested"),
        (np.eye(6), {}, "no replication"),
        (DESIGN, {"coef": "sex"}, "coef must be"),
        (DESIGN, {"coef": 2}, "coef must be"),
        (DESIGN, {"weights": [0, 1, 1, 1, 1, 1]}, "not positive"),
        (DESIGN[:5], {}, "design has length 5"),
    ],
)
def test_bad_input(design, options, message):
    with pytest.raises(InputError, match=message):
        moderated_t(GENE, design, **options)


def assert_same(ours, theirs):
    pd.testing.assert_frame_equal(ours.table, theirs.table, rtol=1e-9, atol=1e-12)
    for name in ("residual_df", "prior_df", "prior_variance"):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), rel=1e-9)


@pytest.mark.r("limma")
@settings(max_examples=40)
@given(SEEDS, st.integers(5, 12), st.integers(1, 40), st.integers(0, 2), st.booleans())
def test_matches_limma(seed, samples, genes, coef, weighted):
    random = np.random.default_rng(seed)
    x = random.normal(size=(samples, genes)) * random.lognormal(0, seed % 3, genes)
    design = np.column_stack([np.ones(samples), random.normal(size=(samples, 2))])
    if seed % 2:
        design = np.column_stack([design, design.sum(axis=1)])
    options = {"coef": coef, "weights": random.uniform(0.2, 3, x.shape) if weighted else None}
    # limma warns of the redundant column.
    with warnings.catch_warnings(action="ignore", category=r_reference.RWarning):
        theirs = r_reference.moderated_t(x, design, **options)
    assert_same(moderated_t(x, design, **options), theirs)


@pytest.mark.r("limma")
def test_counts_reach_limmas_ranked_table():
    random = np.random.default_rng(1)
    counts = random.poisson(random.lognormal(4, 1, 200) * random.gamma(5, 0.2, (6, 200)))
    ours = moderated_t(voom(counts, DESIGN), DESIGN)
    assert_same(ours, r_reference.moderated_t(r_reference.voom(counts, DESIGN), DESIGN))
