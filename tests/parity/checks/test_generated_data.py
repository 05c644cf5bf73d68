"""Hypothesis drives generated cohorts through the real checks, against live R."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parity.checks import cox, coxnet, coxnet_cv
from parity.cohorts import CheckSettings
from parity.cohorts.cohort import assemble
from parity.evidence import CohortSummary, Verdict
from parity.store import CachedEngine
from parity.subject import Subject
from parity.trial import Trial, conduct
from r_reference import current_engine
from tests.generated import EXTRAS, SEEDS, cohort, extras

pytestmark = pytest.mark.r("glmnet", "survival")
MODELS = st.fixed_dictionaries(
    {"alpha": st.sampled_from([1.0, 0.4, 0.0]), "standardize": st.booleans()}
)


def assert_holds(module, shape, seed, names, **checks):
    x, time, event = cohort(*shape, seed, tied=seed % 2)
    samples = [f"P{i}" for i in range(len(x))]
    frames = {
        "expression": pd.DataFrame(x * np.linspace(0.5, 3, shape[1]), samples).add_prefix("G"),
        "clinical": pd.DataFrame(
            {"time": time, "event": event, **extras(names, time, seed)}, samples
        ),
    }
    summary = CohortSummary(name="generated", title="Synthetic", synthetic=True)
    subject = Subject(assemble(summary, frames), CheckSettings(**checks))
    cases = list(module.cases(subject))
    assert cases
    for case in cases:
        with warnings.catch_warnings(action="ignore"):
            check = conduct(case, "generated", Trial(CachedEngine(current_engine())), live=True)
        assert check.verdict in (Verdict.AGREE, Verdict.EXPLAINED), (case.name, check.summary)


@settings(max_examples=20)
@given(SEEDS, st.sampled_from([(40, 5), (30, 60), (70, 20)]), MODELS, st.booleans())
def test_coxnet(seed, shape, model, weighted):
    names = ["weights", "offset"] if weighted else []
    assert_holds(coxnet, shape, seed, names, models=[model], matched_penalties=20)


@settings(max_examples=3)
@given(SEEDS, st.sampled_from([["strata"], ["start"], ["strata", "start", "weights"]]))
def test_coxnet_with_strata_or_late_entry(seed, names):
    assert_holds(coxnet, (40, 4), seed, names, matched_penalties=10)


@settings(max_examples=10)
@given(SEEDS, MODELS, st.booleans(), st.integers(3, 5))
def test_cross_validation_with_unequal_folds(seed, model, weighted, folds):
    names = ["weights", "offset"] if weighted else []
    assert_holds(coxnet_cv, (53, 6), seed, names, models=[model], folds=folds, thorough=True)


@settings(max_examples=30)
@given(SEEDS, st.sampled_from([(25, 2), (120, 6)]), EXTRAS)
def test_cox(seed, shape, names):
    assert_holds(cox, shape, seed, names)
