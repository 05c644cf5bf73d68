import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from parity.comparison.tolerances import TOLERANCES
from python_impl.inputs.tables import InputError
from python_impl.logrank import logrank_test
from r_reference.logrank import logrank_test as survdiff

# Group a expects 2/4 + 1/3 deaths and has 2. The variance is 1/4 + 2/9.
TIME, EVENT, GROUP = [3, 1, 4, 2], [1, 1, 1, 1], ["b", "a", "b", "a"]
STATISTIC = (7 / 6) ** 2 / (17 / 36)


def test_two_groups_by_hand():
    test = logrank_test(TIME, EVENT, GROUP)
    assert test.statistic == pytest.approx(STATISTIC)
    assert test.p_value == pytest.approx(math.erfc(math.sqrt(STATISTIC / 2)))
    assert test.observed.to_dict() == {"a": 2, "b": 2}
    assert test.expected.to_dict() == pytest.approx({"a": 5 / 6, "b": 19 / 6})


def test_strata_add_up_and_a_tiny_p_value_keeps_its_digits():
    test = logrank_test(TIME * 300, EVENT * 300, GROUP * 300, strata=np.arange(1200) // 4)
    assert test.statistic == pytest.approx(300 * STATISTIC)
    assert_allclose(test.p_value, math.erfc(math.sqrt(150 * STATISTIC)), rtol=1e-10)


def test_a_group_censored_before_any_death_adds_nothing():
    test = logrank_test([*TIME, 0.5], [*EVENT, 0], [*GROUP, "c"])
    assert (test.statistic, test.degrees_of_freedom) == (pytest.approx(STATISTIC), 1)


def test_groups_in_separate_strata_give_the_sum_of_separate_tests():
    test = logrank_test(TIME * 2, EVENT * 2, GROUP + list("dcdc"), strata=[0] * 4 + [1] * 4)
    assert (test.statistic, test.degrees_of_freedom) == (pytest.approx(2 * STATISTIC), 2)


def test_deaths_all_at_one_time_are_no_evidence():
    test = logrank_test([1, 1 + 1e-9], [1, 1], ["a", "b"])
    assert (test.statistic, test.degrees_of_freedom, test.p_value) == (0, 0, 1)


@pytest.mark.parametrize(
    ("event", "group", "message"),
    [
        (EVENT, ["a"] * 4, "two groups"),
        ([0] * 4, GROUP, "no events"),
        (EVENT, ["a", "b", None, "a"], "group has a missing .* position 2"),
        (EVENT, GROUP[:3], "group has length 3"),
    ],
)
def test_bad_input_is_named(event, group, message):
    with pytest.raises(InputError, match=message):
        logrank_test(TIME, event, group)


@pytest.mark.r("survival")
@settings(max_examples=50)
@given(st.integers(0, 2**32), st.integers(2, 5), st.sampled_from([3, 1000]), st.booleans())
def test_generated_groups_match_survdiff(seed, groups, distinct_times, stratified):
    random = np.random.default_rng(seed)
    group = np.arange(90) % groups
    time = random.integers(distinct_times, size=90) * (1 + group) + 1e-9 * random.random(90)
    arguments = time, random.random(90) < 0.6, group
    strata = random.integers(3, size=90) if stratified else None
    ours, theirs = logrank_test(*arguments, strata=strata), survdiff(*arguments, strata=strata)
    limit = TOLERANCES["metric"].limit
    for name in ["statistic", "p_value", "degrees_of_freedom", "observed", "expected"]:
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=limit, err_msg=name)
