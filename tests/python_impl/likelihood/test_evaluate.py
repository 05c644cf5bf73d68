import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from parity.comparison.judge import by_definition
from python_impl.inputs.outcome import Outcome
from python_impl.likelihood.evaluate import deviances, evaluate, hessian_rows
from python_impl.likelihood.risk_sets import build_risk_sets
from tests.generated import EXTRAS, SEEDS, cohort, extras

TIES = st.sampled_from(["breslow", "efron"])
# Unsorted, with two deaths and a censoring at time 2. The risks are 1, 2, 3, 4 and 5.
TIME, EVENT = np.array([2.0, 1, 2, 3, 2]), np.array([1, 1, 1, 0, 0], dtype=bool)
ETA = np.log([1.0, 2, 3, 4, 5])


@pytest.mark.parametrize(
    ("ties", "options", "likelihood"),
    [
        ("breslow", {}, 2 / 15 * 1 / 13 * 3 / 13),
        ("efron", {}, 2 / 15 * 1 / 13 * 3 / 11),
        ("breslow", {"strata": np.array([0, 0, 1, 0, 1])}, 2 / 7 * 1 / 5 * 3 / 8),
        ("breslow", {"start": np.array([0.0, 0, 1, 2, 0])}, 2 / 8 * 1 / 9 * 3 / 9),
        ("breslow", {"weights": np.array([1.0, 2, 1, 0, 1])}, (2 / 13) ** 2 * 1 / 9 * 3 / 9),
        ("breslow", {"offset": -ETA}, 1 / 5 * 1 / 4 * 1 / 4),
    ],
)
def test_likelihood_derived_by_hand(ties, options, likelihood):
    risk = build_risk_sets(Outcome(TIME, EVENT, **options), ties)
    assert evaluate(risk, ETA).loss == pytest.approx(-np.log(likelihood), rel=1e-14)


@pytest.mark.parametrize("ties", ["breslow", "efron"])
def test_deviance_vanishes_when_each_death_has_all_the_risk(ties):
    risk = build_risk_sets(Outcome(TIME, EVENT), ties)
    saturated, other = deviances(risk, np.array([[1e3, 2e3, 1e3, 0, 0], ETA]))
    assert saturated == pytest.approx(0, abs=1e-11)
    assert other > 1


@settings(max_examples=60)
@given(SEEDS, TIES, EXTRAS, st.sampled_from([1, 3000]))
def test_value_and_gradient_equal_the_definition_on_any_scale(seed, ties, names, spread):
    x, time, event = cohort(25, 1, seed, tied=True)
    outcome = Outcome(time, event, **extras(set(names) - {"strata", "offset"}, time, seed))
    eta = spread * x[:, 0]
    log_sums, expected = by_definition(outcome, outcome.row_weights, eta[:, None], ties)
    found = evaluate(build_risk_sets(outcome, ties), eta)
    assert found.loss == pytest.approx(log_sums[0] - outcome.event_weights @ eta, rel=1e-11)
    assert_allclose(found.gradient, expected[:, 0] - outcome.event_weights, atol=1e-12)


@settings(max_examples=40)
@given(SEEDS, TIES, EXTRAS)
def test_hessian_is_the_derivative_of_the_gradient(seed, ties, names):
    x, time, event = cohort(20, 3, seed, tied=True)
    risk = build_risk_sets(Outcome(time, event, **extras(names, time, seed)), ties)
    eta, genes = x[:, 0].copy(), x.T.copy()
    differences = [
        (evaluate(risk, eta + 1e-5 * gene).gradient - evaluate(risk, eta - 1e-5 * gene).gradient)
        for gene in genes[[2, 1]]
    ]
    product = hessian_rows(risk, evaluate(risk, eta), genes, np.array([2, 1]))
    assert_allclose(product, np.array(differences) / 2e-5, atol=1e-7)
