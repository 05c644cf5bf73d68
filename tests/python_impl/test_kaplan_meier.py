from statistics import NormalDist

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from parity.comparison.tolerances import TOLERANCES
from python_impl.inputs.tables import InputError
from python_impl.kaplan_meier import kaplan_meier
from r_reference.kaplan_meier import kaplan_meier as survfit

FIELDS = ["time", "at_risk", "events", "censored", "survival", "se", "lower", "upper", "median"]


def test_a_small_curve_by_hand():
    curve = kaplan_meier([3, 1, 2 + 1e-9, 2, 5], [1, 1, 1, 0, 1], confidence=0.9)
    assert curve.time.tolist() == [1, 2, 3, 5]
    assert curve.at_risk.tolist() == [5, 4, 2, 1]
    assert curve.events.tolist() == [1, 1, 1, 1]
    assert curve.censored.tolist() == [0, 1, 0, 0]
    assert_allclose(curve.survival, [0.8, 0.6, 0.3, 0])
    log_se = np.sqrt(np.cumsum([1 / 20, 1 / 12, 1 / 2, np.nan]))
    assert_allclose(curve.se, curve.survival * log_se)
    assert_allclose(curve.lower, curve.survival * np.exp(NormalDist().inv_cdf(0.05) * log_se))
    assert_allclose(curve.upper, [1, 1, 1, np.nan])
    assert curve.median == 3


@pytest.mark.parametrize(
    ("event", "median"), [([1, 1, 0, 1], 5), ([1, 1, 0, 0], 2), ([1, 0, 0, 0], np.nan)]
)
def test_the_median_when_the_curve_rests_at_or_above_one_half(event, median):
    assert_allclose(kaplan_meier([1, 2, 3, 8], event).median, median)


def test_no_events_give_a_flat_curve():
    curve = kaplan_meier([0, 2], [0, 0])
    assert_allclose([curve.survival, curve.lower, curve.upper], 1)
    assert np.isnan(curve.median)


@pytest.mark.parametrize("confidence", [0, 1, 95, np.nan, "high"])
def test_a_bad_confidence_is_named(confidence):
    with pytest.raises(InputError, match="confidence"):
        kaplan_meier([1], [1], confidence=confidence)


@pytest.mark.parametrize(
    ("time", "event", "message"),
    [([], [], "no samples"), ([1, -3], [1, 1], "time .* position 1"), ([1, 0], [5, 7], "swapped")],
)
def test_a_bad_outcome_is_named(time, event, message):
    with pytest.raises(InputError, match=message):
        kaplan_meier(time, event)


@pytest.mark.r("survival")
@settings(max_examples=50)
@given(
    st.lists(
        st.tuples(st.integers(0, 12), st.sampled_from([0, 1e-9]), st.booleans()),
        min_size=1,
        max_size=40,
    ),
    st.sampled_from([1e-9, 1, 365.25]),
    st.sampled_from([0.5, 0.95, 0.999]),
)
def test_generated_curves_match_survfit(rows, unit, confidence):
    time, jitter, event = np.array(rows).T
    ours, theirs = (
        fit((time + jitter) * unit, event, confidence=confidence) for fit in (kaplan_meier, survfit)
    )
    limit = TOLERANCES["metric"].limit
    for name in FIELDS:
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=limit, err_msg=name)
