import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import python_impl
import r_reference
from python_impl import InputError, coxnet_coef, fit_coxnet, predict_coxnet
from python_impl.results import CoxnetPath
from tests.generated import cohort

PATH = CoxnetPath(
    lambdas=np.array([4.0, 2.0, 1.0]),
    coef=pd.DataFrame([[0.0, 1, 3], [0, 0, -2]], ["A", "B"]),
    deviance_ratio=np.array([0, 0.1, 0.2]),
)
X = pd.DataFrame({"B": [1.0, 0], "note": ["text", None], "A": [10.0, 20]}, ["p", "q"])
BOTH = pytest.mark.parametrize(
    "side", [python_impl, pytest.param(r_reference, marks=pytest.mark.r("glmnet"))]
)


@BOTH
def test_coefficients_are_linear_in_lambda_and_keep_the_order_asked_for(side):
    coef = side.coxnet_coef(PATH, [1.25, 9, 3, 1])
    assert_allclose(coef, [[2.5, 0, 0.5, 3], [-1.5, 0, 0, -2]], atol=1e-14)
    assert (list(coef.index), list(coef.columns)) == (["A", "B"], [1.25, 9, 3, 1])


@BOTH
def test_genes_and_offsets_are_matched_by_name(side):
    eta = side.predict_coxnet(PATH, X, lambdas=1.5, offset=pd.Series({"q": 0.5, "p": 0}))
    assert eta.to_dict() == pytest.approx({"p": 19, "q": 40.5})


@BOTH
def test_arrays_give_arrays_at_every_penalty(side):
    eta = side.predict_coxnet(PATH, [[10, 1]])
    assert isinstance(eta, np.ndarray)
    assert_allclose(eta, [[0, 10, 28]])


@BOTH
@pytest.mark.parametrize("lambdas", [[0.1], [0.2, 0.1, 0.1]])
def test_a_path_may_have_one_penalty_or_repeat_one(side, lambdas):
    path = fit_coxnet(*cohort(40, 3), lambdas=lambdas)
    assert_allclose(side.coxnet_coef(path, 0.1), path.coef[:, -1], atol=1e-7)


def test_a_penalty_below_the_path_is_refused_unless_by_rounding():
    with pytest.raises(InputError, match=r"0\.99, outside.*fit_coxnet\(lambdas="):
        predict_coxnet(PATH, X, lambdas=[2, 0.99])
    assert_array_equal(coxnet_coef(PATH, 1 - 1e-12), [3, -2])


@pytest.mark.parametrize("options", [{"lambdas": [0.1, 0.05]}, {"alpha": 0}])
def test_a_penalty_above_a_first_fit_that_is_not_zero_is_refused(options):
    path = fit_coxnet(*cohort(40, 3), **options)
    with pytest.raises(InputError, match="outside the path"):
        coxnet_coef(path, 2 * path.lambdas[0])


@pytest.mark.parametrize(
    ("path", "x", "message"),
    [
        (PATH, X[["A"]], "lacks 1 of the path's genes: 'B'"),
        (PATH, np.ones((2, 3)), "the path's 2 genes"),
        (PATH, X.assign(A=[1, np.nan]), "gene 'A' in sample 'q'"),
        (PATH, X.rename(columns={"note": "A"}), "duplicate gene name: 'A'"),
        (PATH.coef, X, "path must be"),
    ],
)
def test_bad_input_is_named(path, x, message):
    with pytest.raises(InputError, match=message):
        predict_coxnet(path, x)


@pytest.mark.parametrize("genes", [7, 33, 150])
def test_equal_samples_get_exactly_equal_predictions(genes):
    x, time, event = cohort(60, genes)
    path = fit_coxnet(x, time, event, alpha=0, lambdas=[1.0])
    assert np.ptp(predict_coxnet(path, np.tile(x[0], (23, 1)))) == 0
