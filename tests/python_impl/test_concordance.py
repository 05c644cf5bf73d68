import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from parity.comparison.tolerances import TOLERANCES
from python_impl.concordance import concordance, concordance_index
from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import InputError
from r_reference.concordance import concordance_index as r_concordance_index

# Pairs 0-1, 0-3 and 1-3 are concordant, 0-2 is tied, and 1-2 is discordant.
TIME, EVENT, RISK = [1, 2, 2, 3], [1, 1, 0, 0], [5, 3, 5, 1]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 3.5 / 5),
        ({"weights": [2, 1, 3, 1]}, (2 + 2 + 1 + 6 / 2) / (2 + 2 + 1 + 6 + 3)),
        ({"weights": [1e-200] * 4}, 3.5 / 5),
        ({"strata": list("abab")}, 1.5 / 2),
        ({"start": [0, 0, 0, 2]}, 1.5 / 3),
    ],
)
def test_pairs_counted_by_hand(options, expected):
    assert concordance_index(TIME, EVENT, RISK, **options) == pytest.approx(expected)


def test_each_column_is_scored():
    outcome = Outcome(np.array(TIME, dtype=float), np.array(EVENT, dtype=bool))
    risks = np.c_[RISK, np.negative(RISK), np.zeros(4)]
    assert_allclose(concordance(outcome, risks), [0.7, 0.3, 0.5])
    assert np.isnan(concordance(outcome.subset(~outcome.event), risks[2:])).all()


@pytest.mark.parametrize(
    ("time", "event", "options"),
    [
        ([1, 1, 1 + 1e-9], [1, 1, 1], {}),
        ([1, 2, 3], [0, 0, 1], {}),
        ([1, 2, 3], [1, 1, 1], {"strata": [1, 2, 3]}),
        # Adding 0.1 and 0.2 and taking them away again would leave 3e-17 at risk.
        ([1, 3, 4], [1, 0, 0], {"start": [0, 2, 2], "weights": [1, 0.1, 0.2]}),
    ],
)
def test_no_comparable_pair_is_refused(time, event, options):
    with pytest.raises(InputError, match="no comparable pair"):
        concordance_index(time, event, [1, 2, 3], **options)


@pytest.mark.parametrize(
    ("event", "risk", "message"),
    [([0] * 4, RISK, "no events"), (EVENT, [1, 2, np.inf, 0], "risk .* position 2")],
)
def test_bad_input_is_named(event, risk, message):
    with pytest.raises(InputError, match=message):
        concordance_index(TIME, event, risk)


@pytest.mark.r("survival")
@settings(max_examples=50)
@given(
    st.integers(0, 2**32),
    st.sampled_from([3, 1000]),
    st.sampled_from([1e-9, 1, 365.25]),
    st.sets(st.sampled_from(["weights", "strata", "start"])),
)
def test_generated_risks_match_survival(seed, distinct, unit, chosen):
    random = np.random.default_rng(seed)
    time = 1 + random.integers(distinct, size=64)
    extras = {
        "weights": random.choice([0, 0.1, 1, 2.7], 64),
        "strata": random.integers(3, size=64),
        "start": random.integers(time) * unit,
    }
    options = {name: extras[name] for name in chosen}
    jittered = (time + 1e-9 * random.random(64)) * unit
    arguments = jittered, random.random(64) < 0.6, random.integers(distinct, size=64)
    expected = r_concordance_index(*arguments, **options)
    limit = TOLERANCES["metric"].limit
    assert concordance_index(*arguments, **options) == pytest.approx(expected, abs=limit)
