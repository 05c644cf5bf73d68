"""Valid cohorts on which a correct Python must not be blamed, and a faulty one still is."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import python_impl
from parity.checks import coxnet, coxnet_cv, coxnet_predict, nested_cv
from parity.cohorts import CheckSettings
from parity.cohorts.cohort import assemble
from parity.comparison.evidence import CohortSummary, Verdict
from parity.comparison.subject import Subject
from tests.parity.checks.planting import conduct_case

pytestmark = [
    pytest.mark.r("glmnet", "survival"),
    pytest.mark.filterwarnings("ignore::UserWarning"),
]


def mutations(seed, genes=6, first_time=None, **checks):
    """Synthetic genes of 0 and 1, so sparse that two can be equal within a fold."""
    random, samples = np.random.default_rng(seed), [f"P{i}" for i in range(24)]
    x = random.normal(size=(24, genes))
    time = np.ceil(400 * random.exponential(size=24) / np.exp(0.8 * x[:, 0]))
    if first_time is not None:
        time[0] = first_time
    frames = {
        "expression": pd.DataFrame((x > 0.8) * 1.0, samples).add_prefix("G"),
        "clinical": pd.DataFrame({"time": time, "event": random.random(24) < 0.7}, samples),
    }
    summary = CohortSummary(name="generated", title="Synthetic", synthetic=True)
    settings = CheckSettings(folds=3, nested_penalties=12, **checks)
    return Subject(assemble(summary, frames), settings)


@pytest.mark.parametrize(("module", "seed"), [(coxnet_cv, 6), (nested_cv, 16), (nested_cv, 17)])
def test_genes_that_are_equal_within_a_fold_are_explained(module, seed):
    for check in map(conduct_case, module.cases(mutations(seed, genes=14))):
        assert check.verdict == Verdict.EXPLAINED, check.summary
        assert "fold_duplicates" in [one.key for one in check.explanations]


def test_they_excuse_no_fault_in_the_curve(monkeypatch):
    def faulty(*data, right=python_impl.cv_coxnet, **options):
        cv = right(*data, **options)
        return replace(cv, cv_se=cv.cv_se + 1e-3)

    monkeypatch.setattr(python_impl, "cv_coxnet", faulty)
    for check in map(conduct_case, coxnet_cv.cases(mutations(6, genes=14))):
        assert check.verdict == Verdict.DISAGREE
        assert "fold_duplicates" not in [one.key for one in check.explanations]


@pytest.mark.parametrize("module", [coxnet, coxnet_cv, coxnet_predict, nested_cv])
def test_a_single_gene_is_no_error(module):
    checks = [conduct_case(case) for case in module.cases(mutations(1, genes=1))]
    refused = [check for check in checks if "coxph" not in check.case]
    assert {check.verdict for check in refused} == {Verdict.NOT_RUN}
    assert all("single gene" in check.summary for check in refused)


def test_a_time_of_zero_is_no_error():
    *_, as_called = coxnet_cv.cases(mutations(1, first_time=0, thorough=True))
    check = conduct_case(as_called)
    assert check.verdict == Verdict.NOT_RUN
    assert "time of zero" in check.summary
