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


def twins(seed, kind):
    """Synthetic genes that depend on each other in all samples but those of outer fold 2."""
    random, samples = np.random.default_rng(seed), [f"P{i}" for i in range(60)]
    x = (random.random((60, 5)) < 0.3) * 1.0
    noise, event = random.exponential(size=60), random.random(60) < 0.8
    held_out = python_impl.nested_cv_coxnet(x, noise, event, outer_folds=4, n_lambdas=2).folds == 2
    if kind == "equal":
        x[:, 4], risk = x[:, 0], 2 * x[:, 0]
    else:
        # G0 + G1 = G2 + G3, and all four have one variance, so each pair costs the same.
        kinds = [[1, 0, 1, 0], [1, 0, 0, 1], [0, 1, 1, 0], [0, 1, 0, 1], [0, 0, 0, 0]]
        x[~held_out, :4] = np.resize(kinds, (45, 4))
        risk = x[:, :4].sum(axis=1)
    x[held_out, 4] = random.random(15) < 0.5
    clinical = {"time": np.ceil(400 * noise / np.exp(risk)), "event": event}
    frames = {
        "expression": pd.DataFrame(x, samples).add_prefix("G"),
        "clinical": pd.DataFrame(clinical, samples),
    }
    summary = CohortSummary(name="generated", title="Synthetic", synthetic=True)
    return Subject(assemble(summary, frames), CheckSettings(nested_penalties=20))


@pytest.mark.parametrize(("seed", "kind", "stage"), [(1, "equal", "risk"), (3, "sums", "genes")])
def test_genes_that_depend_on_each_other_in_an_outer_fold_are_explained(seed, kind, stage):
    check = conduct_case(*nested_cv.cases(twins(seed, kind)))
    assert check.verdict == Verdict.EXPLAINED, check.summary
    explained = [one.output for one in check.measurements if one.explained_by == "fold_duplicates"]
    assert any(output.startswith(f"{stage}: outer fold 2") for output in explained)


@pytest.mark.parametrize(("seed", "kind"), [(1, "equal"), (3, "sums")])
@pytest.mark.parametrize(
    ("stage", "field", "change"),
    [
        ("genes", "coef", lambda run: run.coef * [1, 1.001, 1, 1]),
        ("risk", "risk", lambda run: run.risk + 1e-3 * (run.folds == 2)),
        ("metric", "fold_correlation", lambda run: run.fold_correlation + np.eye(4)[1] / 1e3),
        ("metric", "mean_correlation", lambda run: run.mean_correlation + 1e-3),
        ("metric", "pooled_concordance", lambda run: run.pooled_concordance + 1e-6),
    ],
)
def test_they_excuse_no_fault_in_that_very_fold(monkeypatch, seed, kind, stage, field, change):
    def faulty(*data, right=python_impl.nested_cv_coxnet, **options):
        run = right(*data, **options)
        return replace(run, **{field: change(run)})

    (case,) = nested_cv.cases(twins(seed, kind))
    monkeypatch.setattr(python_impl, "nested_cv_coxnet", faulty)
    assert conduct_case(case).summary.startswith(f"First to differ is {stage}:")
