import numpy as np
import pandas as pd
import pytest

from parity.comparison.compare import differences
from parity.comparison.trial import Trial

TABLE = pd.DataFrame([[1.0, 200], [0.5, np.nan]], ["P1", "P2"], ["TP53", "EGFR"])


@pytest.mark.parametrize(
    ("scale", "expected"),
    [("absolute", [0.1, 2]), ("relative", [0.2, 0.01]), ("mixed", [0.1, 0.01])],
)
def test_each_scale(scale, expected):
    assert differences([0.6, 202], [0.5, 200], scale)[0] == pytest.approx(expected)


def test_tiny_p_values_are_compared_by_their_logs():
    assert differences(1e-200, 1e-100, "log")[0] == pytest.approx(1)


def test_values_are_matched_by_name():
    assert Trial(None).compare("metric", "table", TABLE.iloc[::-1, ::-1], TABLE).worst == 0


@pytest.mark.parametrize(
    ("ours", "where"),
    [
        (TABLE.fillna(0), "P2, EGFR"),
        (TABLE.mask(TABLE == 1), "P1, TP53"),
        (TABLE.replace(0.5, 0.5001), "P2, TP53"),
        (TABLE.rename(columns={"EGFR": "KRAS"}), "'EGFR' is missing"),
        (TABLE.iloc[:1], "shape (1, 2) against (2, 2)"),
        (TABLE.to_numpy(), "the labels are missing"),
    ],
)
def test_a_difference_fails_and_is_located(ours, where):
    measured = Trial(None).compare("metric", "table", ours, TABLE)
    assert (measured.holds, measured.where) == (False, where)
