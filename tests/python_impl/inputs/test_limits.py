"""Each job here would take hours or many gigabytes. Both backends refuse it with next to none."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import python_impl
import r_reference
from parity.readers import limits as file_limits
from python_impl import InputError
from python_impl.inputs import limits


def cohort(samples, genes):
    """Every row is a view of the same memory."""
    x = np.broadcast_to(np.arange(genes, dtype=np.float64), (samples, genes))
    return x, np.arange(1.0, samples + 1), np.ones(samples)


def empty_path(genes):
    lambdas = np.array([2.0, 1.0])
    fields = dict.fromkeys(python_impl.results.CoxnetPath.__dataclass_fields__)
    known = {"lambdas": lambdas, "coef": np.zeros((genes, 2)), "deviance_ratio": np.zeros(2)}
    return python_impl.results.CoxnetPath(**fields | known)


X, TIME, EVENT = DATA = cohort(40_000, 5)
EACH_ITS_OWN, FOURS = np.arange(40_000), np.arange(40_000) // 4
TOO_LARGE = {
    "values": ("2,000,000,000", lambda m: m.scale_genes(np.broadcast_to(np.int8(1), (10**5,) * 2))),
    "samples": ("100,000,000", lambda m: m.roc_auc(*[np.broadcast_to(1, 10**9)] * 2)),
    "similarity": ("1,000,000,000", lambda m: m.sample_similarity(X)),
    "neighbours": ("200,000", lambda m: m.nearest_neighbor_survival(*cohort(200_001, 3)[:2])),
    "hoeffding": (
        "2,000,000,000,000",
        lambda m: m.sample_similarity(cohort(100_000, 500)[0], similarity="hoeffding"),
    ),
    "repeats": ("1,000,000,000", lambda m: m.random_patient_survival(TIME, repeats=10**5)),
    "groups": ("1,000", lambda m: m.logrank_test(TIME, EVENT, EACH_ITS_OWN)),
    "filter": ("200", lambda m: m.cox_filter(*DATA, FOURS)),
    "filter-terms": (
        "1,000,000,000",
        lambda m: m.cox_filter(*cohort(600, 7000), np.arange(600) % 200),
    ),
    "tgdr": ("200", lambda m: m.fit_cox_tgdr(*DATA, tau=1, steps=1, subtype=FOURS)),
    "risk": ("200", lambda m: m.evaluate_risk(TIME, EVENT, TIME, EACH_ITS_OWN)),
    "taus": ("2,000", lambda m: m.cv_cox_tgdr(*DATA, taus=np.linspace(0, 1, 2001))),
    "path": ("1,000,000,000", lambda m: m.fit_coxnet(*cohort(9, 200_000), n_lambdas=10_000)),
    "coef": ("1,000,000,000", lambda m: m.coxnet_coef(empty_path(200_000), np.ones(10_000))),
    "curves": ("1,000,000,000", lambda m: m.coxnet_survival(empty_path(5), *DATA, X, penalty=1)),
    "folds": ("25,000,000", lambda m: m.cv_coxnet(*DATA, folds=40_000)),
    "labels": ("25,000,000", lambda m: m.cv_coxnet(*DATA, folds=EACH_ITS_OWN)),
    "nested": (
        "100,000",
        lambda m: m.nested_cv_coxnet(*cohort(400, 2), outer_folds=np.arange(400), inner_folds=399),
    ),
    "voom": ("5,000", lambda m: m.voom(X[:9], cohort(9, 5001)[0])),
    "moderated": ("5,000", lambda m: m.moderated_t(X[:9], cohort(9, 5001)[0], coef=0)),
    "cel": ("20,000", lambda m: m.rma(["a.CEL"] * 20_001, None)),
}


@pytest.mark.parametrize("backend", [python_impl, r_reference], ids=["python", "r"])
@pytest.mark.parametrize("job", TOO_LARGE)
def test_a_job_past_a_limit_is_refused_before_it_allocates(job, backend):
    limit, run = TOO_LARGE[job]
    refusal = rf"Too many .* the limit is {limit}(\.|$)"
    tracemalloc.start()
    try:
        with r_reference.use_engine(None), pytest.raises(InputError, match=refusal):
            run(backend)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_a_plain_cox_model_of_a_whole_genome_is_refused():
    with pytest.raises(InputError, match="10,001, where the limit is 10,000"):
        python_impl.fit_cox(*cohort(10_002, 10_001))


def test_the_nearest_neighbour_is_not_held_to_the_size_of_the_whole_matrix(monkeypatch):
    monkeypatch.setattr(limits, "RESULT_VALUES", 99)
    x = np.random.default_rng(1).normal(size=(10, 5))
    assert python_impl.nearest_neighbor_survival(x, TIME[:10]).predicted.shape == (10,)


def test_a_million_samples():
    rng = np.random.default_rng(1)
    group = rng.integers(2, size=10**6)
    time, event = rng.exponential(1 / (1 + group)), np.ones(10**6)
    # One group has twice the other's hazard, so in a mixed pair it dies first 2 times in 3.
    assert python_impl.concordance_index(time, event, group) == pytest.approx(7 / 12, abs=0.005)
    assert python_impl.roc_auc(group, -time) == pytest.approx(2 / 3, abs=0.005)
    assert python_impl.logrank_test(time, event, group).statistic > 10**5
    assert python_impl.fit_cox(group, time, event).coef == pytest.approx([np.log(2)], abs=0.01)
    median = -np.log((5**0.5 - 1) / 2)
    assert python_impl.kaplan_meier(time, event).median == pytest.approx(median, abs=0.005)


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[3] / "docs" / "limits.md").read_text("utf-8")
    stated = {name: n for name, n in (vars(limits) | vars(file_limits)).items() if name.isupper()}
    assert [name for name, size in stated.items() if f" {size:,} " not in page] == []


def test_predictions_and_tgdr_curves_that_would_not_fit_are_refused():
    with pytest.raises(InputError, match="200,000 × 10,000, where the limit"):
        python_impl.predict_coxnet(empty_path(2), cohort(200_000, 2)[0], lambdas=np.ones(10_000))
    with pytest.raises(InputError, match="5,000 × 1,000,000, where the limit"):
        python_impl.cv_cox_tgdr(*cohort(50, 2), taus=np.linspace(0, 1, 1000), steps=10**6)
