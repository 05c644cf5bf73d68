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
from parity.comparison.evidence import CohortSummary, Verdict
from parity.comparison.subject import Subject
from parity.comparison.trial import Trial, conduct
from parity.store import CachedEngine
from r_reference import current_engine
from tests.generated import EXTRAS, SEEDS, cohort, extras

pytestmark = pytest.mark.r("glmnet", "survival")
MODELS = st.fixed_dictionaries(
    {"alpha": st.sampled_from([1.0, 0.4, 0.0]), "standardize": st.booleans()}
)


def assert_holds(module, shape, seed, names, late=(), **checks):
    """Those whose time has a rank in `late` enter just before it. Of several, one dies."""
    x, time, event = cohort(*shape, seed, tied=seed % 2)
    columns = extras(names, time, seed)
    if late:
        rows = np.argsort(time)[list(late)]
        columns["start"][rows], event[rows] = time[rows] * (1 - 1e-3), False
        event[rows[len(rows) // 2]] = len(rows) > 1
    samples = [f"P{i}" for i in range(len(x))]
    frames = {
        "expression": pd.DataFrame(x * np.linspace(0.5, 3, shape[1]), samples).add_prefix("G"),
        "clinical": pd.DataFrame({"time": time, "event": event, **columns}, samples),
    }
    summary = CohortSummary(name="generated", title="Synthetic", synthetic=True)
    subject = Subject(assemble(summary, frames), CheckSettings(**checks))
    cases = list(module.cases(subject))
    assert cases
    causes = set()
    for case in cases:
        with warnings.catch_warnings(action="ignore"):
            check = conduct(case, "generated", Trial(CachedEngine(current_engine())), live=True)
        assert check.verdict in (Verdict.AGREE, Verdict.EXPLAINED), (case.name, check.summary)
        causes |= {explanation.key for explanation in check.explanations}
    return causes


@settings(max_examples=20)
@given(SEEDS, st.sampled_from([(40, 5), (30, 60), (70, 20)]), MODELS, st.booleans())
def test_coxnet(seed, shape, model, weighted):
    names = ["weights", "offset"] if weighted else []
    assert_holds(coxnet, shape, seed, names, models=[model], matched_penalties=20)


@settings(max_examples=3)
@given(SEEDS, st.sampled_from([["strata"], ["start"], ["strata", "start", "weights"]]))
def test_coxnet_with_strata_or_late_entry(seed, names):
    assert_holds(coxnet, (40, 4), seed, names, matched_penalties=10)


@pytest.mark.parametrize("names", [["start"], ["start", "strata"]])
def test_a_row_that_enters_after_the_last_death_misleads_only_old_glmnet(names):
    causes = assert_holds(coxnet, (40, 4), 2, names, late=[-1], matched_penalties=10)
    assert ("late_entry_fault" in causes) == current_engine().versions()["glmnet"].startswith("4")


def test_cross_validation_where_a_row_enters_after_the_last_death_of_one_fold():
    assert_holds(coxnet_cv, (40, 3), 2, ["start"], late=[-3, -2, -1], folds=3)


@settings(max_examples=10)
@given(SEEDS, MODELS, st.booleans(), st.integers(3, 5))
def test_cross_validation_with_unequal_folds(seed, model, weighted, folds):
    names = ["weights", "offset"] if weighted else []
    assert_holds(coxnet_cv, (53, 6), seed, names, models=[model], folds=folds, thorough=True)


@settings(max_examples=30)
@given(SEEDS, st.sampled_from([(25, 2), (120, 6)]), EXTRAS)
def test_cox(seed, shape, names):
    assert_holds(cox, shape, seed, names)
