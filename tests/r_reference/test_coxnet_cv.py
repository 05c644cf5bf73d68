import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from python_impl.inputs.coxnet import read_coxnet
from r_reference import GlmnetControl, concordance_index, cv_coxnet, fit_coxnet, use_glmnet
from r_reference.coxnet import glmnet_arguments

pytestmark = pytest.mark.r("glmnet")
FOLDS = np.repeat([1, 2, 3], [14, 20, 26]).astype(np.int32)
LAMBDAS = [0.3, 0.1, 0.02]


@pytest.fixture(autouse=True)
def ranked_times():
    with use_glmnet(GlmnetControl(rank_times=True)):
        yield


@pytest.fixture(scope="module")
def installed_convention(run_r):
    return "current" if run_r("list(x = packageVersion('glmnet') >= '4.1-9')")["x"] else "4.1-6"


def deviance(eta, time, event, weights):
    total = 0
    for t in np.unique(time[event]):
        dying = event & (time == t)
        deaths, at_risk = weights[dying].sum(), (weights * np.exp(eta))[time >= t].sum()
        total += deaths * np.log(at_risk / deaths) - (weights * eta)[dying].sum()
    return 2 * total


def training_coef(cohort, rows):
    data = cohort.x[rows], cohort.time[rows], cohort.event[rows]
    return fit_coxnet(*data, weights=cohort.weights[rows], lambdas=LAMBDAS).coef


def cross_validate(cohort, **options):
    data = cohort.x, cohort.time, cohort.event
    return cv_coxnet(*data, folds=FOLDS, weights=cohort.weights, lambdas=LAMBDAS, **options)


def assert_curve(cv, scores, sizes):
    mean = np.average(scores, axis=0, weights=sizes)
    variance = np.average((scores - mean) ** 2, axis=0, weights=sizes)
    assert_allclose(cv.cv_mean, mean, rtol=1e-10)
    assert_allclose(cv.cv_se, np.sqrt(variance / 2), rtol=1e-9)


@pytest.mark.parametrize("convention", ["current", "4.1-6"])
def test_each_deviance_convention_by_hand(cohort, convention):
    def total(rows, beta):
        weights = cohort.weights[rows]
        if convention == "4.1-6":
            weights = weights / weights.mean()
        return deviance(cohort.x[rows] @ beta, cohort.time[rows], cohort.event[rows], weights)

    counted = cohort.weights * (cohort.event if convention == "4.1-6" else 1)
    sizes = np.bincount(FOLDS, counted)[1:]
    held_out = [
        [total(FOLDS > 0, beta) - total(rows, beta) for beta in training_coef(cohort, rows).T]
        for rows in (fold != FOLDS for fold in (1, 2, 3))
    ]
    assert_curve(cross_validate(cohort, convention=convention), held_out / sizes[:, None], sizes)


def test_concordance_is_scored_fold_by_fold(cohort):
    def score(rows, beta):
        outcome = cohort.time[rows], cohort.event[rows]
        return concordance_index(*outcome, cohort.x[rows] @ beta, weights=cohort.weights[rows])

    scores = np.array(
        [
            [score(rows, beta) for beta in training_coef(cohort, ~rows).T]
            for rows in (fold == FOLDS for fold in (1, 2, 3))
        ]
    )
    cv = cross_validate(cohort, measure="concordance")
    assert_curve(cv, scores, np.bincount(FOLDS, cohort.weights)[1:])
    assert cv.lambda_min == pytest.approx(LAMBDAS[cv.cv_mean.argmax()])


@pytest.mark.parametrize("extras", [(), ("weights", "offset"), ("strata",), ("start", "weights")])
def test_the_loop_equals_cv_glmnet_where_both_exist(cohort, run_r, installed_convention, extras):
    given = {name: getattr(cohort, name) for name in ("x", "time", "event", *extras)}
    given |= {"n_lambdas": 12, "lambda_min_ratio": 0.02}
    arguments = glmnet_arguments(read_coxnet(**given))
    body = f"""model <- coxnet_model({", ".join(f"{name} = {name}" for name in arguments)})
        cross_validate_deviance(model, folds, convention)[-1]"""
    split = {"folds": FOLDS, "convention": installed_convention}
    loop = run_r(body, script="coxnet_cv.R", **split, **arguments)
    cv = cv_coxnet(**given, **split)
    assert_array_equal(loop["lambda"], cv.lambdas)
    assert_allclose(loop["cvm"], cv.cv_mean, rtol=1e-12)
    assert_allclose(loop["cvsd"], cv.cv_se, rtol=1e-10)
    assert (loop["lambda.min"], loop["lambda.1se"]) == (cv.lambda_min, cv.lambda_1se)
    # These entry times leave too little signal for the two choices to part.
    assert cv.lambda_min < cv.lambda_1se or "start" in extras


def test_a_seed_gives_the_folds_that_cv_glmnet_draws(cohort, run_r):
    data = {"x": cohort.x, "time": cohort.time, "event": cohort.event}
    body = """set.seed(-7); glmnet::cv.glmnet(x, survival::Surv(time, event), family = 'cox',
        nfolds = 7, nlambda = 5, keep = TRUE)['foldid']"""
    cv = cv_coxnet(**data, folds=7, seed=-7, n_lambdas=5)
    assert_array_equal(cv.folds, run_r(body, **data)["foldid"])


def test_patients_stay_together_and_labels_come_back(cohort):
    x = pd.DataFrame(cohort.x, index=[f"s{row}" for row in range(60)], columns=[*"abcd"])
    patient = np.arange(60) // 6
    cv = cv_coxnet(x, cohort.time, cohort.event, patient=patient, lambdas=LAMBDAS)
    # set.seed(1); sample(10)
    assert_array_equal(cv.folds, np.repeat([9, 4, 7, 1, 2, 5, 3, 10, 6, 8], 6))
    assert cv.folds.index.equals(x.index)
    assert cv.path.coef.index.equals(x.columns)


def test_a_fold_without_events_has_a_current_deviance(cohort):
    folds = np.where(cohort.event, np.resize(["a", "b"], 60), "censored")
    cv = cv_coxnet(cohort.x, cohort.time, cohort.event, folds=folds, lambdas=LAMBDAS)
    assert np.isfinite(cv.cv_se).all()
    assert_array_equal(cv.folds, folds)
