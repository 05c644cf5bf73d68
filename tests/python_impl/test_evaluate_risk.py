import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chi2

import r_reference
from python_impl import InputError, evaluate_risk
from tests.generated import SEEDS

TIME, EVENT = [1, 2, 3, 4], [1, 0, 1, 0]
NUMBERS = (
    *("cut", "accuracy_ignoring_censoring", "auc_ignoring_censoring", "concordance"),
    *("logrank_p", "stratified_logrank_p"),
)


def test_four_patients_by_hand():
    found = evaluate_risk(TIME, EVENT, [9, 2, 1, 0])
    assert found.cut.to_dict() == {"all": 3}
    assert found.high_risk.tolist() == [True, False, False, False]
    assert found.accuracy_ignoring_censoring == 3 / 4
    assert found.auc_ignoring_censoring["all"] == 3 / 4
    assert found.concordance["all"] == 1
    # Only the first death has both groups at risk: 1 observed, 1/4 expected, variance 3/16.
    assert found.logrank_p == pytest.approx(chi2.sf((3 / 4) ** 2 / (3 / 16), 1))


def test_the_median_gives_other_groups():
    found = evaluate_risk(TIME, EVENT, [9, 2, 1, 0], cut="median")
    assert found.high_risk.tolist() == [True, True, False, False]
    assert found.accuracy_ignoring_censoring == 1 / 2


def test_each_subtype_is_cut_by_its_own_training_scores():
    risk = pd.Series([5, 5, 20, 20], list("wxyz"))
    found = evaluate_risk(
        pd.Series(TIME, risk.index),
        EVENT,
        risk[::-1],
        list("bcbc"),
        training_risk=[-99, 0, 2, 10, 12],
        training_subtype=list("abbcc"),
    )
    assert found.cut.to_dict() == {"b": 1, "c": 11}
    assert found.high_risk.to_dict() == {"w": True, "x": False, "y": True, "z": True}


@pytest.mark.parametrize(
    ("training", "valid"), [(None, False), ([0, 1, 2, 9], False), ([0, 1, 2, 8], True)]
)
def test_the_training_set_gives_no_valid_test(training, valid):
    found = evaluate_risk(TIME, EVENT, [9, 2, 1, 0], training_risk=training)
    assert found.logrank_is_valid is valid


@pytest.mark.parametrize(
    ("training", "valid"),
    [
        ({"a": 9, "b": 2, "c": 1, "d": 0, "e": 5}, False),
        ({"b": 2, "a": 9, "z": 5}, False),
        ({"a": 9, "b": 2, "c": 7}, True),
        ({1: 9, 2: 2}, True),
    ],
)
def test_samples_shared_with_the_training_set_give_no_valid_test(training, valid):
    risk = pd.Series([9, 2, 1, 0], list("abcd"))
    found = evaluate_risk(TIME, EVENT, risk, training_risk=pd.Series(training))
    assert found.logrank_is_valid is valid


def test_stratifying_removes_a_difference_between_subtypes():
    subtype = np.repeat([0, 1], 20)
    training = {"training_risk": [0, 0], "training_subtype": [0, 1]}
    found = evaluate_risk(np.arange(1, 41), np.ones(40), 1 - subtype, subtype, **training)
    assert found.logrank_p < 1e-6
    assert found.stratified_logrank_p == 1


@pytest.mark.parametrize("constant", [0, 0.1, 0.7])
def test_an_empty_signature_is_chance(constant):
    found = evaluate_risk([1, 2, 3], [1, 0, 0], [constant] * 3)
    assert not found.high_risk.any()
    assert found.accuracy_ignoring_censoring == 2 / 3
    assert found.auc_ignoring_censoring["all"] == found.concordance["all"] == 0.5
    assert found.logrank_p == found.stratified_logrank_p == 1


def test_a_subtype_without_events_has_no_auc_or_concordance():
    found = evaluate_risk(TIME, [1, 0, 0, 0], [4, 3, 2, 1], list("aabb"))
    assert_array_equal(found.auc_ignoring_censoring, [1, np.nan])
    assert_array_equal(found.concordance, [1, np.nan])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cut": "mode"}, "cut must be one of mean, median"),
        ({"training_risk": []}, "training_risk has no samples"),
        ({"training_risk": [1, np.nan]}, "training_risk has a missing"),
        ({"training_subtype": ["a"]}, "without training_risk"),
        ({"subtype": list("aabb"), "training_risk": [1]}, "both subtype and training_subtype"),
        (
            {"subtype": list("aabb"), "training_risk": [1], "training_subtype": ["a"]},
            r"unknown subtype \(the training set has a\): b for sample at position 2",
        ),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(InputError, match=message):
        evaluate_risk(TIME, EVENT, [9, 2, 1, 0], **options)


@pytest.mark.r("survival", "pROC")
@settings(max_examples=80)
@given(SEEDS, st.integers(1, 14), st.integers(1, 3), st.sampled_from(["mean", "median"]))
def test_small_tied_cohorts_match_r(seed, size, subtypes, cut):
    random = np.random.default_rng(seed)
    time, event, risk, subtype = (random.integers(0, top, size) for top in (4, 2, 4, subtypes))
    options = {"cut": cut}
    if seed % 2:
        options |= {"training_risk": random.integers(0, 4, 9) / 10}
        options |= {"training_subtype": np.arange(9) % 3}
    data = time + 1, event, risk / 10, subtype
    ours, theirs = evaluate_risk(*data, **options), r_reference.evaluate_risk(*data, **options)
    assert_array_equal(ours.high_risk, theirs.high_risk)
    for name in NUMBERS:
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-7, err_msg=name)
