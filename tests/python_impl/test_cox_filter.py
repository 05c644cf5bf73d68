import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import r_reference
from python_impl import ConvergenceError, InputError, cox_filter, cox_filter_risk, fit_cox
from python_impl.numerics.fdr import benjamini_hochberg
from tests.generated import SEEDS, cohort


def lung(samples=160, genes=8):
    """G0 raises the hazard in AC alone, and G1 lowers it in SCC alone."""
    random = np.random.default_rng(3)
    x = pd.DataFrame(random.normal(5, 1, (samples, genes))).add_prefix("G")
    subtype = pd.Series(np.where(np.arange(samples) % 2, "AC", "SCC"))
    risk = np.where(subtype == "AC", x["G0"] - 5, 5 - x["G1"])
    return x, random.exponential(np.exp(-risk)), random.random(samples) < 0.8, subtype


X, TIME, EVENT, SUBTYPE = lung()


def test_three_patients_by_hand():
    # The likelihood is r / ((r + 2)(r + 1)) with r = exp(β), which is largest at r = √2.
    fit, r = cox_filter([0, 1, 0], [1, 2, 3], [1, 1, 1], ["a"] * 3), np.sqrt(2)
    se = (2 * r / (r + 2) ** 2 + r / (r + 1) ** 2) ** -0.5
    expected = [np.log(r), se, 2 * stats.norm.sf(np.log(r) / se)]
    assert_allclose([fit.coef.item(), fit.se.item(), fit.p_value.item()], expected)
    assert np.isnan(fit.difference_p_value).all()


def test_each_subtype_gets_its_own_gene():
    fit = cox_filter(X, TIME, EVENT, SUBTYPE, fdr=0.01)
    assert {name: X.columns[kept].tolist() for name, kept in fit.selected.items()} == {
        "AC": ["G0"],
        "SCC": ["G1"],
    }
    assert X.columns[fit.difference_adjusted_p < 0.01].tolist() == ["G0", "G1"]
    assert cox_filter(X, TIME, EVENT, SUBTYPE, fdr=1).selected.all(axis=None)


def test_the_model_is_a_cox_fit_with_an_interaction():
    fit, scc = cox_filter(X, TIME, EVENT, SUBTYPE), 1.0 * (SUBTYPE == "SCC")
    plain = fit_cox(np.column_stack([scc, X["G0"], scc * X["G0"]]), TIME, EVENT)
    assert_allclose(fit.coef.loc["G0"], np.cumsum(plain.coef[1:]))
    assert_allclose([fit.p_value.loc["G0", "AC"], fit.difference_p_value["G0"]], plain.p_value[1:])


def test_adjustment_skips_missing_values():
    assert_allclose(
        benjamini_hochberg(np.array([0.04, np.nan, 0.01, 0.03])), [0.04, np.nan, 0.03, 0.04]
    )


@settings(max_examples=10)
@given(SEEDS)
def test_units_and_order_change_no_test(seed):
    random = np.random.default_rng(seed)
    order, unit = random.permutation(len(X)), 10.0 ** random.uniform(-6, 6, X.shape[1])
    moved = cox_filter((X * unit).iloc[order], TIME[order] * 365, EVENT[order], SUBTYPE)
    assert_allclose(moved.p_value, cox_filter(X, TIME, EVENT, SUBTYPE).p_value, rtol=1e-8)


AWKWARD = {
    "orders every death": -stats.rankdata(TIME),
    "is seen in the censored only": 1.0 * ~EVENT,
    "is constant in one subtype": np.where(SUBTYPE == "AC", 0.1, X["G1"]),
}


@pytest.mark.parametrize("side", ["python", pytest.param("r", marks=pytest.mark.r("survival"))])
@pytest.mark.parametrize("kind", AWKWARD)
def test_a_diverging_gene_is_no_discovery_and_no_test(side, kind):
    method = cox_filter if side == "python" else r_reference.cox_filter
    fit = method(X.assign(odd=AWKWARD[kind]), TIME, EVENT, SUBTYPE, fdr=1)
    assert fit.diverged.tolist() == [False] * X.shape[1] + [True]
    assert not fit.selected.loc["odd"].any()
    assert not fit.score_coef.loc["odd"].any()
    assert fit.p_value.loc["odd"].isna().all()
    plain = cox_filter(X, TIME, EVENT, SUBTYPE)
    assert_allclose(fit.adjusted_p.drop("odd"), plain.adjusted_p, rtol=1e-6)


def test_the_score_sums_the_subtypes_own_genes_by_name():
    fit = cox_filter(X, TIME, EVENT, SUBTYPE, fdr=0.01)
    new = pd.DataFrame({"G1": [7, 7], "G0": [4, 4]}, ["p", "q"])
    assert cox_filter_risk(fit, new, ["AC", "SCC"]).to_dict() == pytest.approx(
        {
            "p": fit.coef.loc["G0", "AC"] * (4 - X["G0"].mean()),
            "q": fit.coef.loc["G1", "SCC"] * (7 - X["G1"].mean()),
        }
    )
    with pytest.raises(InputError, match=r"unknown subtype \(the fit has AC, SCC\): LCC"):
        cox_filter_risk(fit, new, ["AC", "LCC"])
    with pytest.raises(InputError, match="gene 'G0' is in the signature but not in x"):
        cox_filter_risk(fit, new[["G1"]], ["AC", "SCC"])


def test_an_empty_signature_scores_0():
    fit = cox_filter(X.iloc[:, 2:], TIME, EVENT, SUBTYPE, fdr=1e-6)
    assert_array_equal(cox_filter_risk(fit, X, SUBTYPE), 0)


def test_the_refit_is_one_model_of_the_subtypes_genes():
    fit, rows = cox_filter(X, TIME, EVENT, SUBTYPE, fdr=1, refit=True), SUBTYPE == "SCC"
    assert_allclose(fit.score_coef["SCC"], fit_cox(X[rows], TIME[rows], EVENT[rows]).coef)
    with pytest.raises(ConvergenceError, match="joint refit diverges in subtype 'AC'"):
        cox_filter(*lung(30, 20), fdr=1, refit=True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"event": EVENT & (SUBTYPE == "AC")}, "subtype 'SCC' has no events"),
        ({"subtype": ["LCC"] * 2 + ["AC"] * 158}, "subtype 'LCC' has too few samples: 2"),
        ({"subtype": SUBTYPE.mask(SUBTYPE.index == 4)}, "subtype has a missing value"),
        ({"time": TIME + 1000 * (SUBTYPE == "AC")}, "cannot share a baseline hazard"),
        ({"fdr": 5}, "fdr must be above 0 and at most 1"),
    ],
)
def test_bad_input(changes, message):
    with pytest.raises(InputError, match=message):
        cox_filter(X, **{"time": TIME, "event": EVENT, "subtype": SUBTYPE} | changes)


@pytest.mark.r("survival")
def test_a_gene_that_is_all_but_silent_in_one_subtype_matches_coxph():
    gene = np.where(SUBTYPE == "AC", -6 + 1e-4 * X["G0"], X["G1"])
    ours = cox_filter(gene, TIME, EVENT, SUBTYPE)
    assert ours.selected.all()
    theirs = r_reference.cox_filter(gene, TIME, EVENT, SUBTYPE)
    assert_allclose(ours.p_value, theirs.p_value, rtol=1e-6)


@pytest.mark.r("survival")
@settings(max_examples=25)
@given(SEEDS, st.integers(1, 4), st.booleans())
def test_matches_coxph_and_p_adjust(seed, subtypes, tied):
    # More genes than one tile holds, a third of them sparse enough for some to diverge.
    x, time, event = cohort(15 * subtypes + 10, 70, seed, tied)
    x[:, ::3] = x[:, ::3] > 1
    data = x, time, event, np.arange(len(x)) % subtypes
    ours, theirs = cox_filter(*data, fdr=0.3), r_reference.cox_filter(*data, fdr=0.3)
    for name in ("diverged", "selected"):
        assert_array_equal(getattr(ours, name), getattr(theirs, name), name)
    for name in ("p_value", "adjusted_p", "difference_p_value", "se"):
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-6, err_msg=name)
    assert_allclose(ours.coef, theirs.coef, atol=1e-6)
