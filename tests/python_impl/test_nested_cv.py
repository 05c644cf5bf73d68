import tracemalloc
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose, assert_array_equal

import r_reference
from python_impl import InputError, concordance_index, cv_coxnet, nested_cv_coxnet, predict_coxnet
from r_reference import GlmnetControl, use_glmnet
from r_reference.calls import RCall
from tests.generated import EXTRAS, SEEDS, cohort, extras

GRID = {"n_lambdas": 9, "lambda_min_ratio": 0.1}
SMALL = {"outer_folds": 3, "inner_folds": 3, **GRID}
X, TIME, EVENT = DATA = cohort(72, 8)
SCORES = [
    "risk",
    "chosen_lambda",
    "coef",
    "selection_count",
    "empty_folds",
    "fold_correlation",
    "mean_correlation",
    "mean_correlation_with_zeros",
    "pooled_correlation",
    "fold_concordance",
    "pooled_concordance",
]


@pytest.mark.parametrize(
    "options",
    [{}, {"choose": "1se"}, {"measure": "concordance"}, {"convention": "4.1-6"}, {"alpha": 0.3}],
)
def test_each_fold_is_a_cross_validation_of_the_other_samples(options):
    given = extras(["weights", "offset", "strata", "start"], TIME)
    nested = nested_cv_coxnet(X + 50, TIME, EVENT, **SMALL, **given, **options)
    inner_options = {name: value for name, value in options.items() if name != "choose"}
    for fold, curve in nested.inner.items():
        rows = nested.folds != fold
        part = {name: vector[rows] for name, vector in given.items()} | GRID | inner_options
        cv = cv_coxnet(X[rows], TIME[rows], EVENT[rows], folds=curve.folds[rows], **part)
        assert_allclose(curve.cv_mean, cv.cv_mean)
        penalty = getattr(cv, f"lambda_{options.get('choose', 'min')}")
        assert nested.chosen_lambda[fold] == pytest.approx(penalty)
        eta = predict_coxnet(cv.path, X, lambdas=penalty, offset=given["offset"])
        eta -= np.average(eta[rows], weights=part["weights"])
        assert_allclose(nested.risk[~rows], eta[~rows], atol=1e-6)


def test_scores_follow_from_the_risks():
    nested = nested_cv_coxnet(*DATA, **SMALL)
    frame = pd.DataFrame({"time": TIME, "event": EVENT, "risk": nested.risk})
    for fold, part in frame.groupby(nested.folds):
        assert nested.fold_correlation[fold] == pytest.approx(part.time.corr(np.exp(part.risk)))
        assert nested.fold_concordance[fold] == concordance_index(**part)
    assert nested.pooled_correlation == pytest.approx(frame.time.corr(np.exp(frame.risk)))
    assert nested.pooled_concordance == concordance_index(**frame) > 0.6
    assert_array_equal(nested.selection_count, (nested.coef != 0).sum(axis=1))


@settings(max_examples=10)
@given(SEEDS, EXTRAS)
def test_held_out_rows_change_nothing_that_was_fitted(seed, names):
    given = {"x": X, "time": TIME, "event": EVENT, **extras(names, TIME, seed)}
    before = nested_cv_coxnet(**given, **SMALL, seed=seed // 2)
    x, time, event = cohort(*X.shape, seed)
    other = {"x": 5 * x + 3, "time": time, "event": event, **extras(names, time, seed + 1)}
    # One held-out row stays, to show that the centring has not moved either.
    kept, *changed = np.flatnonzero(before.folds == 2)
    given = {name: values.copy() for name, values in given.items()}
    for name, values in given.items():
        values[changed] = other[name][changed]
    after = nested_cv_coxnet(**given, **SMALL, seed=seed // 2)
    for field in ("folds", "lambdas", "cv_mean", "cv_se"):
        assert_array_equal(getattr(after.inner[2], field), getattr(before.inner[2], field))
    assert_array_equal(after.coef[:, 1], before.coef[:, 1])
    assert after.risk[kept] == before.risk[kept]
    assert after.inner[1].lambdas[0] != before.inner[1].lambdas[0]


def test_a_patient_stays_in_one_fold_at_both_levels():
    patient = np.random.default_rng(0).integers(30, size=len(X))
    nested = nested_cv_coxnet(*DATA, **SMALL, patient=patient)
    for folds in [nested.folds, *(curve.folds for curve in nested.inner.values())]:
        assert pd.Series(folds).groupby(patient).nunique().max() == 1


def test_labels_are_kept_and_threads_change_nothing():
    x = pd.DataFrame(X).add_prefix("G").add_prefix("S", axis=0)
    site = pd.Series(np.resize(list("cab"), len(x)), x.index)
    options = SMALL | {"outer_folds": site[::-1]}
    one, two = (nested_cv_coxnet(x, TIME, EVENT, **options, n_jobs=jobs) for jobs in (1, 2))
    for field in SCORES:
        assert_array_equal(getattr(one, field), getattr(two, field))
    assert one.folds.to_dict() == site.to_dict()
    assert list(one.inner) == list(one.coef.columns) == list(one.chosen_lambda.index) == list("abc")
    assert one.risk.index.equals(x.index)
    assert one.selection_count.index.equals(x.columns)


def weak_signal(seed):
    return X + 1.5 * np.random.default_rng(seed).normal(size=X.shape), TIME, EVENT


def test_a_fold_at_the_first_penalty_selects_nothing_and_is_counted_both_ways():
    mixed = 0
    for seed in range(8):
        nested = nested_cv_coxnet(*weak_signal(seed), **SMALL)
        empty = nested.chosen_lambda == [curve.lambdas[0] for curve in nested.inner.values()]
        assert nested.empty_folds == empty.sum()
        assert not nested.coef[:, empty].any()
        assert nested.fold_correlation.isna().equals(empty)
        assert (nested.fold_concordance[empty] == 0.5).all()
        total = nested.fold_correlation.sum()
        assert nested.mean_correlation_with_zeros == pytest.approx(total / 3)
        if 0 < empty.sum() < 3:
            assert nested.mean_correlation == pytest.approx(total / (~empty).sum())
            mixed += 1
    assert mixed


def test_a_huge_risk_does_not_overflow_the_correlation():
    x = X.copy()
    x[0, 0] = 1e4
    nested = nested_cv_coxnet(x, TIME, EVENT, **SMALL)
    assert nested.risk[0] > 1000
    assert nested.pooled_correlation == pytest.approx(np.corrcoef(TIME, x[:, 0] == 1e4)[0, 1])


def test_dense_paths_are_not_held_for_every_fold():
    data, options = (
        cohort(24, 3000),
        {"alpha": 0, "n_jobs": 1, "lambda_min_ratio": 0.001, "n_lambdas": 40},
    )
    nested_cv_coxnet(*data, **SMALL | options)
    tracemalloc.start()
    nested_cv_coxnet(*data, outer_folds=4, inner_folds=5, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * (3000 * 40 * 8)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"choose": "best"}, "choose must be"),
        ({"outer_folds": 1}, "outer_folds must be"),
        ({"inner_folds": 49}, "Outer fold 1: inner_folds must be .* to 48"),
        ({"inner_folds": 48, "measure": "concordance"}, "Outer fold 1: inner fold .* no events"),
        ({"outer_folds": np.arange(72) % 3, "patient": np.arange(72) // 2}, "same patient"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        nested_cv_coxnet(*DATA, **SMALL | options)


@pytest.mark.r("glmnet", "survival")
@pytest.mark.parametrize(
    ("data", "options"),
    [
        (weak_signal(0), {"choose": "1se", "seed": -7}),
        (DATA, {"measure": "concordance", "patient": np.arange(72) // 2}),
        (DATA, {"convention": "4.1-6", "outer_folds": np.r_[0, 1 + np.arange(71) % 3]}),
        (DATA, {"lambdas": [0.2, 0.1], **extras(["weights", "offset", "strata", "start"], TIME)}),
    ],
)
def test_equals_r(data, options):
    ours = nested_cv_coxnet(*data, **SMALL | options)
    with use_glmnet(GlmnetControl(thresh=1e-14, maxit=10**7)):
        theirs = r_reference.nested_cv_coxnet(*data, **SMALL | options)
    for field in ["folds", *SCORES]:
        assert_allclose(getattr(ours, field), getattr(theirs, field), atol=1e-5, err_msg=field)


@dataclass(frozen=True)
class PlainScript(RCall):
    source = """draw <- function(x, time, event) {
      set.seed(5)
      outer <- sample(rep(1:3, length = nrow(x)))
      inner <- matrix(0, 3, nrow(x))
      for (k in 1:3) {
        rows <- outer != k
        y <- survival::Surv(time[rows], event[rows])
        inner[k, rows] <- glmnet::cv.glmnet(x[rows, ], y,
          family = "cox", nfolds = 3, nlambda = 5, keep = TRUE
        )$foldid
      }
      list(outer = outer, inner = inner)
    }"""


@pytest.mark.r("glmnet", "survival")
def test_a_seed_gives_the_folds_of_a_plain_r_script():
    call = PlainScript("", "draw", {"x": X, "time": TIME, "event": EVENT}, ())
    drawn = r_reference.current_engine().run(call).values
    nested = nested_cv_coxnet(*DATA, **SMALL, seed=5)
    assert_array_equal(nested.folds, drawn["outer"])
    assert_array_equal([curve.folds for curve in nested.inner.values()], drawn["inner"])
