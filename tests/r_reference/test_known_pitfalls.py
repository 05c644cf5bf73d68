"""Ways in which other ports and bridges have gone wrong, each put to both sides."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import python_impl
import r_reference
from r_reference import GlmnetControl, use_glmnet
from tests.generated import cohort, score

pytestmark = pytest.mark.r("glmnet", "survival")
TIGHT = GlmnetControl(thresh=1e-18, maxit=10**6, rank_times=True, centre_genes=True)


@pytest.fixture
def breast_cancer(run_r):
    """The German Breast Cancer Study Group's trial, from R's survival: unscaled, with tied days."""
    names = 'c("age", "meno", "size", "grade", "nodes", "pgr", "er", "hormon", "rfstime", "status")'
    table = run_r(f"list(table = as.matrix(survival::gbsg[{names}]))")["table"]
    return table[:, :-2], table[:, -2], table[:, -1]


def test_by_default_both_sides_fit_the_lasso_on_scaled_genes(breast_cancer):
    sd = breast_cancer[0].std(axis=0)[:, None]
    with use_glmnet(TIGHT):
        theirs = r_reference.fit_coxnet(*breast_cancer, lambdas=0.01).coef

    def gap(**options):
        ours = python_impl.fit_coxnet(*breast_cancer, lambdas=0.01, **options).coef
        return np.abs((ours - theirs) * sd).max()

    assert gap() < 1e-5
    assert gap(alpha=0.5) > 1e-3
    assert gap(standardize=False) > 1e-3


def test_cox_coefficients_are_per_unit_and_not_per_sd(breast_cancer):
    ours, theirs = (side.fit_cox(*breast_cancer) for side in (python_impl, r_reference))
    assert_allclose(ours.coef, theirs.coef, rtol=1e-7)


def test_the_smallest_penalty_can_be_fitted_alone_in_every_fold():
    x, time, event = cohort(50, 80)
    smallest = python_impl.fit_coxnet(x, time, event).lambdas[-1]
    for held_out in np.arange(50) % 5 == np.arange(5)[:, None]:
        training = x[~held_out], time[~held_out], event[~held_out]
        path = python_impl.fit_coxnet(*training, lambdas=smallest)
        assert score(path, *training).violation.max() <= 1e-6


def test_53_rows_in_ten_unequal_folds_give_rs_standard_error_and_choices():
    data, folds = cohort(53, 6), np.repeat(range(10), [3, 4, 4, 5, 5, 5, 6, 6, 7, 8])
    options = {"folds": folds, "lambdas": np.geomspace(0.4, 0.01, 15)}
    with use_glmnet(TIGHT):
        ours, theirs = (side.cv_coxnet(*data, **options) for side in (python_impl, r_reference))
    assert_allclose([ours.cv_mean, ours.cv_se], [theirs.cv_mean, theirs.cv_se], atol=1e-5)
    assert ours.lambda_1se > ours.lambda_min
    assert_allclose([ours.lambda_min, ours.lambda_1se], [theirs.lambda_min, theirs.lambda_1se])


@pytest.mark.parametrize("side", [python_impl, r_reference], ids=["python", "r"])
def test_a_missing_category_does_not_become_the_first_level(side):
    group = pd.Series(pd.Categorical(["AC", None, "SCC"]), ["P1", "P2", "P3"])
    with pytest.raises(python_impl.InputError, match=r"group has a missing value.*'P2'"):
        side.logrank_test([1, 2, 3], [1, 1, 1], group)


@pytest.mark.parametrize("side", [python_impl, r_reference], ids=["python", "r"])
def test_a_missing_integer_does_not_become_a_number(side):
    risk = pd.Series([1, None, 3], ["P1", "P2", "P3"], dtype="Int32")
    with pytest.raises(python_impl.InputError, match=r"risk.*'P2'"):
        side.concordance_index([1, 2, 3], [1, 1, 1], risk)


def test_r_may_fork_repeatedly(run_r):
    body = "list(x = unlist(parallel::mclapply(1:2, function(i) i * n, mc.cores = 2)))"
    for n in range(5):
        assert_array_equal(run_r(body, n=n)["x"], [n, 2 * n])
