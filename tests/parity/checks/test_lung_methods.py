"""The checks of the Cox filter, preprocessing and evaluation each notice a planted fault."""

from dataclasses import replace
from functools import cache
from importlib import import_module

import numpy as np
import pytest

import python_impl
from parity.checks import all_cases
from parity.cohorts import chosen_specs, real_specs
from parity.comparison.evidence import Verdict
from parity.comparison.subject import Subject
from tests.parity.checks.planting import conduct_case

pytestmark = pytest.mark.r

COHORT_OF = {
    "cox_filter": "degenerate",
    "evaluate_risk": "ties_days",
    "quantile_normalize": "counts",
    "tmm_factors": "counts",
    "moderated_t": "counts",
    "collapse_probes": "degenerate",
    "scale_genes": "degenerate",
    "integrative_correlation": "correlated",
}


@cache
def cases_on(cohort):
    (spec,) = chosen_specs(None, [cohort])
    return all_cases(Subject(spec.load(), spec.checks))


def verdicts(method, cases=None):
    cases = cases or cases_on(COHORT_OF[method])
    return {conduct_case(case).verdict for case in cases if case.method == method}


def ignoring(option):
    return lambda sound, *data, **options: sound(
        *data, **{name: value for name, value in options.items() if not name.startswith(option)}
    )


def with_changed(field, change):
    def fault(sound, *data, **options):
        found = sound(*data, **options)
        return replace(found, **{field: change(found)})

    return fault


@pytest.mark.parametrize("method", COHORT_OF)
def test_sound_code_agrees(method):
    assert verdicts(method) == {Verdict.AGREE}


FAULTS = {
    "no refit": ("cox_filter", ignoring("refit")),
    "no FDR": ("cox_filter", with_changed("selected", lambda fit: fit.p_value < 0.2)),
    "no flag": ("cox_filter", with_changed("diverged", lambda fit: fit.diverged & False)),
    "one-sided": ("cox_filter", with_changed("p_value", lambda fit: fit.p_value / 2)),
    "always the mean": ("evaluate_risk", ignoring("cut")),
    "cut on the test set": ("evaluate_risk", ignoring("training")),
    "no strata": ("evaluate_risk", with_changed("stratified_logrank_p", lambda e: e.logrank_p)),
    "ties broken": ("quantile_normalize", lambda sound, x: sound(x + 1e-13 * np.arange(600))),
    "gaps filled": ("quantile_normalize", lambda sound, x: sound(x.fillna(0)).where(x.notna())),
    "a pseudo-count": ("tmm_factors", lambda sound, counts: sound(counts + 0.5)),
    "no weights": ("moderated_t", ignoring("weights")),
    "ranked by fold": (
        "moderated_t",
        with_changed("table", lambda f: f.table.sort_values("log_fc")),
    ),
    "one rule": ("collapse_probes", ignoring("rule")),
    "no reference": ("scale_genes", lambda sound, x, reference: sound(x)),
    "the diagonal": ("integrative_correlation", lambda sound, a, b: sound(a, b, include_self=True)),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_faulty_method_disagrees(monkeypatch, name):
    method, fault = FAULTS[name]
    sound = getattr(python_impl, method)
    monkeypatch.setattr(python_impl, method, lambda *data, **named: fault(sound, *data, **named))
    assert Verdict.DISAGREE in verdicts(method)


@pytest.mark.parametrize(
    ("method", "module", "name", "value"),
    [
        ("tmm_factors", "tmm", "_ABUNDANCE_TRIM", 0),
        ("integrative_correlation", "integrative_correlation", "r_quantile", lambda *_: 0),
    ],
)
def test_a_faulty_step_disagrees(monkeypatch, method, module, name, value):
    monkeypatch.setattr(import_module(f"python_impl.{module}"), name, value)
    assert Verdict.DISAGREE in verdicts(method)


def test_mergemaids_output_notices_the_diagonal(monkeypatch):
    method, cases = "integrative_correlation", cases_on("mergemaid_original")
    assert verdicts(method, cases) == {Verdict.AGREE}
    sound = python_impl.integrative_correlation
    monkeypatch.setattr(python_impl, method, lambda a, b, include_self: sound(a, b))
    assert verdicts(method, cases) == {Verdict.AGREE, Verdict.DISAGREE}


@pytest.mark.real_data
def test_the_checks_hold_on_a_real_array(data_folder):
    (spec,) = (spec for spec in real_specs(data_folder) if spec.name == "gse50081")
    cases = all_cases(Subject(spec.load(), spec.checks))
    for method in COHORT_OF.keys() - {"cox_filter", "tmm_factors"}:
        assert verdicts(method, cases) == {Verdict.AGREE}, method
