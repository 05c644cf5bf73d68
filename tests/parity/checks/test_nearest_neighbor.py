"""The checks of 1-NN, of the similarities under it and of its baselines."""

from dataclasses import replace

import numpy as np
import pytest

import python_impl
from parity.checks import all_cases
from parity.cohorts import chosen_specs
from parity.comparison.evidence import Verdict
from parity.comparison.subject import Subject
from parity.comparison.trial import Trial, conduct
from parity.store import Uncached
from python_impl import nearest_neighbor
from r_reference import current_engine

pytestmark = pytest.mark.r("Hmisc")
NEIGHBOR = "nearest_neighbor_survival"


@pytest.fixture(scope="module")
def subject():
    (spec,) = chosen_specs(None, ["counting"])
    return Subject(spec.load(), spec.checks)


@pytest.fixture(scope="module")
def rescaled(subject):
    """Profiles recur in other units, so their correlations tie but for rounding."""
    x = subject.x.copy()
    x[:] = x.to_numpy()[np.arange(len(x)) % 5] * np.linspace(1, 9, len(x))[:, None]
    x[:] += np.arange(len(x))[:, None]
    x.iloc[-20:] = subject.x.iloc[-20:]
    return replace(subject, cohort=replace(subject.cohort, expression=x))


def verdicts(subject, method):
    return [
        conduct(case, "cohort", Trial(Uncached(current_engine())), live=True).verdict
        for case in all_cases(subject)
        if case.method == method
    ]


def plant(monkeypatch, method, field):
    sound = getattr(python_impl, method)

    def faulty(*arguments, **keywords):
        result = sound(*arguments, **keywords)
        if field is None:
            return result * (1 + 1e-8)
        return replace(result, **{field: getattr(result, field) * (1 + 1e-8)})

    monkeypatch.setattr(python_impl, method, faulty)


@pytest.mark.parametrize(
    ("method", "field"),
    [
        ("sample_similarity", None),
        *[(NEIGHBOR, field) for field in ("predicted", "similarity", "p_value")],
        *[("random_patient_survival", field) for field in ("draws", "expected_difference")],
        ("median_patient_survival", "predicted"),
    ],
)
def test_a_slightly_wrong_output_disagrees(subject, monkeypatch, method, field):
    assert set(verdicts(subject, method)) <= {Verdict.AGREE, Verdict.EXPLAINED}
    plant(monkeypatch, method, field)
    assert set(verdicts(subject, method)) == {Verdict.DISAGREE}


def test_using_the_patients_own_samples_disagrees(subject, monkeypatch):
    sound = python_impl.nearest_neighbor_survival
    monkeypatch.setattr(python_impl, NEIGHBOR, lambda *data, patient, **kw: sound(*data, **kw))
    assert set(verdicts(subject, NEIGHBOR)) == {Verdict.DISAGREE}


def test_a_tie_is_explained_and_excuses_nothing_else(rescaled, monkeypatch):
    assert verdicts(rescaled, NEIGHBOR)[0] == Verdict.EXPLAINED
    plant(monkeypatch, NEIGHBOR, "correlation")
    assert verdicts(rescaled, NEIGHBOR)[0] == Verdict.DISAGREE


def test_taking_the_last_of_a_tie_disagrees(rescaled, monkeypatch):
    first = nearest_neighbor._first_of_the_best
    monkeypatch.setattr(
        nearest_neighbor, "_first_of_the_best", lambda b: b.shape[1] - 1 - first(b[:, ::-1])
    )
    assert set(verdicts(rescaled, NEIGHBOR)) == {Verdict.DISAGREE}
