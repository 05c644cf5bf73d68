import numpy as np

from parity.comparison.series import survival_steps
from python_impl import kaplan_meier


def test_a_curve_steps_down_at_deaths_and_is_ticked_at_censoring():
    x, y = survival_steps(kaplan_meier([1, 1, 2, 4], [1, 1, 0, 1]), tick=0.25)
    corners = [[0, 1], [1, 1], [1, 0.5], [2, 0.5], [2, 0.75], [2, 0.5], [4, 0.5], [4, 0]]
    np.testing.assert_allclose(np.column_stack([x, y]), corners)


def test_a_curve_of_many_patients_has_no_more_corners_than_can_be_seen():
    time = np.arange(1.0, 50_001)
    x, y = survival_steps(kaplan_meier(time, time > 0))
    assert x.size < 2100
    np.testing.assert_allclose(y, 1 - x / 50_000, atol=2e-3)
