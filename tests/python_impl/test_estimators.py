import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import python_impl as functions
from python_impl import InputError, estimators
from python_impl.estimators import (
    CoxFilter,
    Coxnet,
    CoxnetCV,
    CoxTgdr,
    CoxTgdrCV,
    NearestNeighborSurvival,
    QuantileNormalizer,
    Voom,
    base,
)
from tests.generated import cohort

VALUES, TIME, EVENT = cohort(120, 12, tied=True)
X = pd.DataFrame(VALUES).add_prefix("g")
Y = np.array(list(zip(EVENT, TIME, strict=True)), dtype=[("dead", bool), ("days", float)])
TYPED = X.assign(kind=np.resize(["AC", "SCC"], len(X)))[["kind", *X.columns]]
COUNTS = pd.DataFrame(np.random.default_rng(0).poisson(50 * np.exp(VALUES))).add_prefix("g")


def test_coxnet_is_the_function_at_its_penalty():
    weights, options = np.linspace(0.5, 2, len(X)), {"alpha": 0.5, "ties": "efron"}
    model = Coxnet(0.05, **options).fit(X, Y, sample_weight=weights)
    path = functions.fit_coxnet(X, TIME, EVENT, lambdas=0.05, weights=weights, **options)
    assert_array_equal(model.coef_, path.coef[0.05])
    assert_allclose(model.predict(X), X @ model.coef_)
    assert model.score(X, Y) == functions.concordance_index(TIME, EVENT, model.predict(X)) > 0.7
    curves = functions.coxnet_survival(path, X, TIME, EVENT, X[:3], penalty=0.05, weights=weights)
    assert_allclose(model.predict_survival(X[:3]).survival, curves.survival)


def test_coxnet_cv_takes_the_chosen_penalty():
    patient = np.arange(len(X)) // 2
    cv = functions.cv_coxnet(X, TIME, EVENT, folds=4, seed=3, patient=patient)
    assert cv.lambda_1se > cv.lambda_min
    for choose, penalty in [("min", cv.lambda_min), ("1se", cv.lambda_1se)]:
        model = CoxnetCV(choose=choose, folds=4, seed=3).fit(X, Y, patient=patient)
        assert model.penalty_ == penalty
        assert_array_equal(model.coef_, cv.path.coef[penalty])


def test_tgdr_reads_the_subtype_from_its_column():
    fit = functions.fit_cox_tgdr(X, TIME, EVENT, tau=0.8, steps=20, subtype=TYPED["kind"])
    model = CoxTgdr(0.8, 20, subtype_column="kind").fit(TYPED, Y)
    assert_array_equal(model.predict(TYPED), functions.cox_tgdr_risk(fit, X, TYPED["kind"]))
    tuned = functions.cv_cox_tgdr(X, TIME, EVENT, taus=[0.5, 1], steps=20, seed=2)
    assert_array_equal(CoxTgdrCV(taus=[0.5, 1], steps=20, seed=2).fit(X, Y).coef_, tuned.coef)
    with pytest.raises(InputError, match="subtype_column 'kind'"):
        model.predict(VALUES)


def test_the_filter_keeps_its_genes_and_the_subtype():
    selected = functions.cox_filter(X, TIME, EVENT, TYPED["kind"]).selected.any(axis=1)
    assert 0 < selected.sum() < selected.size
    kept = CoxFilter(subtype_column="kind").fit(TYPED, Y).get_feature_names_out()
    assert kept.tolist() == ["kind", *X.columns[selected]]


def test_only_deaths_are_neighbours():
    model = NearestNeighborSurvival("spearman").fit(X[1:], Y[1:])
    pool = EVENT | (np.arange(len(X)) == 0)
    expected = functions.nearest_neighbor_survival(X[pool], TIME[pool], similarity="spearman")
    assert model.predict(X[:1]) == expected.predicted[0]
    assert model.score(X[EVENT][1:], Y[EVENT][1:]) == 1


def test_transformers_learn_nothing_from_new_samples():
    assert_array_equal(QuantileNormalizer().fit_transform(X), functions.quantile_normalize(X))
    normalizer = QuantileNormalizer().fit([[1, 2, 3], [7, 3, 4]])
    assert normalizer.transform([[90, 10, 50]]).tolist() == [[5, 2, 3]]
    model, expected = Voom(span=0.8).fit(COUNTS), functions.voom(COUNTS, span=0.8)
    assert_array_equal(model.weights_, expected.weights)
    assert_array_equal(model.transform(COUNTS[:1]), expected.log_cpm[:1])


def test_pipelines_keep_names_and_can_be_searched_and_scored():
    steps = make_pipeline(Voom(), QuantileNormalizer(), Coxnet()).set_output(transform="pandas")
    search = GridSearchCV(steps, {"coxnet__penalty": [10, 0.05]}, cv=3).fit(COUNTS, Y)
    assert search.cv_results_["mean_test_score"][0] == 0.5
    assert search.best_params_ == {"coxnet__penalty": 0.05}
    assert search.best_estimator_[-1].feature_names_in_.tolist() == COUNTS.columns.tolist()
    steps = make_pipeline(CoxFilter(0.5, subtype_column="kind"), CoxTgdr(subtype_column="kind"))
    outcome = pd.DataFrame({"event": EVENT, "time": TIME})
    assert cross_val_score(steps.set_output(transform="pandas"), TYPED, outcome, cv=3).min() > 0.6


@pytest.mark.parametrize("y", [TIME, np.column_stack([TIME, EVENT]), Y.astype("f8,f8"), None])
def test_an_outcome_that_could_be_misread_is_refused(y):
    with pytest.raises(InputError, match="one boolean event and one time"):
        Coxnet().fit(X, y)


def test_a_fitted_normalizer_can_be_pickled():
    model = QuantileNormalizer().fit(X)
    assert_array_equal(pickle.loads(pickle.dumps(model)).transform(X), model.transform(X))


def test_a_missing_value_is_named():
    with pytest.raises(InputError, match="gene 'g1' in sample '0'"):
        Coxnet().fit(X.assign(g1=np.nan), Y)


ALL = [
    Coxnet(0.01),
    CoxnetCV(folds=3, n_lambdas=5, n_jobs=1),
    CoxTgdr(steps=5),
    CoxTgdrCV(taus=[1], steps=4, max_steps=4, folds=3, n_jobs=1),
    CoxFilter(),
    NearestNeighborSurvival(),
    Voom(),
    QuantileNormalizer(),
]


WORDING = "refused, but in words that name the culprit and not in scikit-learn's"
DOES_NOT_APPLY = {
    Coxnet: {"check_all_zero_sample_weights_error": WORDING},
    CoxnetCV: {
        "check_all_zero_sample_weights_error": WORDING,
        "check_sample_weight_equivalence_on_dense_data": "repeating rows changes the folds",
    },
    NearestNeighborSurvival: {
        "check_estimators_dtypes": "has a constant profile",
        **dict.fromkeys(
            [
                *("check_estimators_overwrite_params", "check_estimators_fit_returns_self"),
                *("check_readonly_memmap_input", "check_fit_idempotent"),
                *("check_fit_check_is_fitted", "check_n_features_in"),
            ],
            "has two genes, over which every correlation is 1 or -1",
        ),
    },
    Voom: {
        "check_positive_only_tag_during_fit": WORDING,
        "check_estimators_dtypes": "has an empty library",
    },
    QuantileNormalizer: {"check_estimators_pickle": "has a sample with a single value"},
}


@estimator_checks.parametrize_with_checks(
    ALL, expected_failed_checks=lambda one: DOES_NOT_APPLY.get(type(one), {})
)
@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_checks(estimator, check, monkeypatch):
    """They pass a plain vector as y, which is here taken for the times of deaths."""

    def read_y(y):
        return (
            base.read_y(y)
            if y is None
            else (np.abs(np.asarray(y, float)), np.ones(len(np.asarray(y))))
        )

    for module in (estimators.coxnet, estimators.subtypes, estimators.nearest_neighbor):
        monkeypatch.setattr(module, "read_y", read_y)
    monkeypatch.setattr(base.RiskModel, "score", lambda self, X, y: self.predict(X).sum())
    check(estimator)
