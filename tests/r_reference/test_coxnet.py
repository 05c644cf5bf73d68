import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from r_reference import (
    GlmnetControl,
    RUnavailableError,
    RWarning,
    current_engine,
    fit_cox,
    fit_coxnet,
    use_glmnet,
)

pytestmark = pytest.mark.r("glmnet")
MATCHED = GlmnetControl(thresh=1e-16, maxit=10**7, rank_times=True)


def test_the_first_penalty_by_hand():
    # Gene 0 is 1 in the first to die only, so its score is 1 - 1/4. Its SD is √3 / 4.
    x, time, event = np.array([[1, 0, 0, 0], [0, 1, 0, 1]]).T, [1, 2, 3, 4], [1, 1, 1, 1]
    grid = {"n_lambdas": 3, "lambda_min_ratio": 0.25}
    raw = fit_coxnet(x, time, event, standardize=False, **grid)
    assert_allclose(raw.lambdas, np.array([1, 0.5, 0.25]) * 0.75 / 4)
    mixed = fit_coxnet(x, time, event, alpha=0.5, **grid)
    assert mixed.lambdas[0] == pytest.approx(0.75 / 4 / (3**0.5 / 4) / 0.5)


def test_the_default_is_glmnet_as_users_call_it(cohort, run_r):
    data = {"x": cohort.x, "time": cohort.time, "event": cohort.event}
    body = """fit <- glmnet::glmnet(x, survival::Surv(time, event), family = 'cox')
        list(lambdas = fit$lambda, coef = as.matrix(fit$beta), deviance_ratio = fit$dev.ratio)"""
    with use_glmnet(MATCHED):
        fit_coxnet(**data, lambdas=0.1)
    path = fit_coxnet(**data)
    for field, expected in run_r(body, **data).items():
        assert_array_equal(getattr(path, field), expected)


@pytest.mark.parametrize(
    "extras", [(), ("weights", "offset"), ("strata",), ("start",), ("start", "strata", "weights")]
)
def test_a_matched_run_without_penalty_is_coxph(cohort, extras):
    given = {name: getattr(cohort, name) for name in ("x", "time", "event", *extras)}
    with use_glmnet(MATCHED):
        path = fit_coxnet(**given, lambdas=[0.1, 0])
    assert_allclose(path.coef[:, 1], fit_cox(**given, ties="breslow").coef, atol=1e-6, rtol=0)


def test_a_matched_run_restores_glmnets_settings(cohort, run_r):
    with use_glmnet(MATCHED):
        fit_coxnet(cohort.x, cohort.time, cohort.event, strata=cohort.strata, lambdas=0.1)
    assert run_r("glmnet::glmnet.control()[c('epsnr', 'mxitnr')]") == {"epsnr": 1e-6, "mxitnr": 25}


def test_ranked_times_have_no_unit_and_may_be_zero(cohort):
    with use_glmnet(GlmnetControl(rank_times=True)):
        days = fit_coxnet(cohort.x, cohort.time, cohort.event)
        years = fit_coxnet(cohort.x, (cohort.time - 300) / 365.25, cohort.event)
    assert_array_equal(days.coef, years.coef)


def test_penalty_factors_free_and_exclude_genes(cohort):
    factors = [np.inf, 0, 1, 1]
    path = fit_coxnet(cohort.x, cohort.time, cohort.event, penalty_factor=factors, lambdas=[9])
    assert_array_equal(path.coef[:, 0] != 0, [False, True, False, False])


def test_a_path_cut_short_is_returned_with_its_warning(cohort):
    with use_glmnet(GlmnetControl(maxit=20)), pytest.warns(RWarning, match="(?i)convergence"):
        path = fit_coxnet(cohort.x, cohort.time, cohort.event, lambdas=np.geomspace(0.3, 0.01, 30))
    assert 0 < len(path.lambdas) == path.coef.shape[1] == len(path.deviance_ratio) < 30
    assert "maxit=20" in path.warnings[0]


def test_efron_ties_are_fitted_or_refused_by_version(cohort):
    data = cohort.x, cohort.time, cohort.event
    if current_engine().versions()["glmnet"].startswith("4."):
        with pytest.raises(RUnavailableError, match=r"Efron ties need glmnet 5\.0"):
            fit_coxnet(*data, ties="efron")
    else:
        with use_glmnet(MATCHED):
            path = fit_coxnet(*data, ties="efron", lambdas=[0.1, 0])
        assert_allclose(path.coef[:, 1], fit_cox(*data).coef, atol=1e-6, rtol=0)


def test_labels_come_back_and_never_reach_r(cohort):
    genes = ['"); quit()', "NA", "a b", "é"]
    path = fit_coxnet(pd.DataFrame(cohort.x, columns=genes), cohort.time, cohort.event)
    assert list(path.coef.index) == genes
    assert path.coef.columns.name == "lambda"
    assert_array_equal(path.coef.columns, path.lambdas)
    assert_array_equal(path.coef, fit_coxnet(cohort.x, cohort.time, cohort.event).coef)
    assert set(path.versions) == {"R", "glmnet", "survival"}
