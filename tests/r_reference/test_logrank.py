import math

import numpy as np
import pytest

from r_reference import logrank_test

pytestmark = pytest.mark.r("survival")


@pytest.mark.parametrize("unit", [1, 1e-12])
def test_two_groups_by_hand(unit):
    # Group b's share of those at risk is 1/2, then 1/3, 1/2 and 0.
    test = logrank_test(np.array([1, 2, 3, 4]) * unit, [1, 1, 1, 1], [*"baba"])
    statistic = (2 - 4 / 3) ** 2 / (1 / 4 + 2 / 9 + 1 / 4)
    assert test.statistic == pytest.approx(statistic)
    assert test.p_value == pytest.approx(math.erfc((statistic / 2) ** 0.5))
    assert test.observed.to_dict() == {"a": 2, "b": 2}
    assert test.expected.to_dict() == pytest.approx({"a": 8 / 3, "b": 4 / 3})


def test_strata_add_up():
    test = logrank_test([1, 2, 3, 4], [1, 1, 1, 1], [*"baba"], strata=[0, 0, 1, 1])
    assert test.statistic == pytest.approx((2 - 1) ** 2 / (1 / 4 + 1 / 4))
    assert test.expected.to_dict() == {"a": 3, "b": 1}


def test_many_groups_keep_their_order_and_one_never_at_risk_does_not_count():
    group = np.repeat(np.arange(12), np.arange(12) + 1)
    test = logrank_test(np.where(group, np.arange(78) % 7 + 2, 1), group > 0, group)
    assert list(test.observed) == [0, *range(2, 13)]
    assert test.degrees_of_freedom == 10
