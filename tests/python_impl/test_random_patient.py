import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import r_reference
from python_impl import InputError, median_patient_survival, random_patient_survival

ROWS = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 5)), min_size=2, max_size=25).filter(
    lambda rows: len({patient for _, patient in rows}) > 1
)


def test_by_hand_with_labels():
    time, patient = pd.Series({"a": 10, "b": 1, "c": 10, "d": 4}), ["p", "q", "p", "r"]
    random = random_patient_survival(time, patient=patient, repeats=2000)
    assert random.expected_difference == pytest.approx((7.5 + 7 + 7.5 + 5) / 4)
    assert random.mean_absolute_difference == pytest.approx(6.75, abs=0.1)
    assert set(random.draws.loc["a"]) == {1, 3}
    assert set(random.draws.loc["b"]) == {0, 2, 3}
    assert random.predicted.tolist() == time.iloc[random.draws[0]].tolist()
    median = median_patient_survival(time, patient=patient)
    assert median.predicted.to_dict() == {"a": 2.5, "b": 10, "c": 2.5, "d": 10}
    assert median.mean_absolute_difference == 7.5


@settings(max_examples=50)
@given(ROWS)
def test_the_fast_forms_equal_sums_over_all_pairs(rows):
    time, patient = np.array(rows).T
    others = [time[patient != own] for own in patient]
    expected = np.mean([np.abs(own - rest).mean() for own, rest in zip(time, others, strict=True)])
    random = random_patient_survival(time + 2.0**50, patient=patient, repeats=3)
    assert random.expected_difference == pytest.approx(expected, abs=1e-12)
    assert (patient[random.draws] != patient[:, None]).all()
    median = median_patient_survival(time, patient=patient)
    assert median.predicted.tolist() == [np.median(rest) for rest in others]


@pytest.mark.r("survival")
@settings(max_examples=25)
@given(ROWS, st.integers(1, 4), st.integers(-1000, 1000))
def test_the_draws_are_those_of_r(rows, repeats, seed):
    time, patient = np.array(rows).T
    ours, theirs = (
        function(time, patient=patient, repeats=repeats, seed=seed)
        for function in (random_patient_survival, r_reference.random_patient_survival)
    )
    for name in vars(ours).keys() - {"versions", "warnings"}:
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-12)


@pytest.mark.parametrize(
    ("time", "options", "message"),
    [
        ([], {}, "two patients"),
        ([1, 2], {"patient": [7, 7]}, "two patients"),
        ([1, np.nan], {}, "position 1"),
        ([1, 2], {"repeats": 0}, "repeats"),
        ([1, 2], {"seed": 1.5}, "seed"),
    ],
)
def test_bad_input_is_named(time, options, message):
    with pytest.raises(InputError, match=message):
        random_patient_survival(time, **options)
