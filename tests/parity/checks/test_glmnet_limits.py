"""Where a matched glmnet is itself off, the cause is found, and no other fault hides behind it."""

from dataclasses import replace

import numpy as np
import pytest

import python_impl
import r_reference
from parity.checks import coxnet, coxnet_cv, glmnet, nested_cv
from parity.checks.glmnet_limits import shortfalls
from parity.checks.paths import PathPair, judged
from parity.cohorts import chosen_specs
from parity.comparison.judge import Judge
from parity.comparison.subject import Subject
from parity.comparison.trial import Trial, conduct
from parity.store import CachedEngine
from python_impl.inputs.coxnet import read_coxnet
from r_reference import LiveR, current_engine
from tests.other_r import OTHER_R_HOME, needs_other_r
from tests.parity.checks.planting import synthetic_subject

pytestmark = pytest.mark.filterwarnings("ignore::r_reference.RWarning")
FREE = {"penalty_factor": {"G0": 0}}


@pytest.fixture(scope="module")
def other_r():
    with LiveR(OTHER_R_HOME) as engine:
        yield engine


def built_in(name):
    (spec,) = chosen_specs(None, [name])
    return Subject(spec.load(), spec.checks)


def run(engine, subject, case, module=coxnet):
    (chosen,) = [one for one in module.cases(subject) if one.name == case]
    return conduct(chosen, "cohort", Trial(CachedEngine(engine)), live=True)


def causes(check):
    assert check.verdict in ("agree", "explained"), check.summary
    return {explanation.key for explanation in check.explanations}


@needs_other_r
def test_glmnet_5_caps_the_predictor_on_separable_data(other_r):
    check = run(other_r, built_in("separable"), "lasso, matched")
    assert "capped_risk" in causes(check)
    assert check.coverage.matched == 31


@needs_other_r
def test_glmnet_5_agrees_under_efron_ties(other_r):
    assert not causes(run(other_r, built_in("ties_days"), "lasso, Efron ties, matched"))


@needs_other_r
def test_glmnet_5_is_matched_on_genes_that_are_far_from_zero(other_r):
    subject = synthetic_subject([], matched_penalties=20)
    subject = replace(subject, cohort=replace(subject.cohort, expression=subject.x + 1000))
    check = run(other_r, subject, "lasso, matched")
    assert (causes(check), check.coverage.matched) == (set(), 20)


@needs_other_r
def test_glmnet_5_starts_a_ridge_grid_before_it_fits_the_unpenalised_genes(other_r):
    subject = synthetic_subject([], models=[{"alpha": 0, **FREE}], matched_penalties=10)
    check = run(other_r, subject, "ridge, penalty factors, matched")
    assert "shifted_grid" in causes(check)
    assert "R's first penalty from no fit at all" in check.explanations[0].evidence


@pytest.mark.r("glmnet", "survival")
@pytest.mark.parametrize("module", [coxnet, coxnet_cv, nested_cv])
def test_a_loose_fit_of_the_unpenalised_genes_shifts_the_grid(monkeypatch, module):
    tight = glmnet.matched
    monkeypatch.setattr(
        glmnet, "matched", lambda trial, **given: tight(trial, **given | {"looser": 1e4})
    )
    subject = synthetic_subject([], models=[FREE], folds=3, nested_penalties=10)
    check = run(current_engine(), subject, next(module.cases(subject)).name, module)
    assert "shifted_grid" in causes(check)
    assert "R's first penalty from its own first fit" in check.explanations[0].evidence


@pytest.mark.r("glmnet", "survival")
def test_unpenalised_genes_with_strata_hold_but_a_shift_of_pythons_grid_does_not(monkeypatch):
    subject = synthetic_subject(["strata"], models=[FREE], matched_penalties=6)
    check = run(current_engine(), subject, "lasso, penalty factors, matched")
    assert ("shifted_grid" in causes(check)) == current_engine().versions()["glmnet"].startswith(
        "4"
    )
    sound = python_impl.fit_coxnet

    def shifted(*data, **options):
        path = sound(*data, **options)
        return (
            path if "lambdas" in options else sound(*data, **options, lambdas=path.lambdas * 1.0001)
        )

    monkeypatch.setattr(python_impl, "fit_coxnet", shifted)
    check = run(current_engine(), subject, "lasso, penalty factors, matched")
    assert check.verdict == "disagree"
    assert "shifted_grid" not in {explanation.key for explanation in check.explanations}


@pytest.mark.parametrize(
    ("changes", "looser_gap", "expected"),
    [
        ({}, 1e-1, ["r_unconverged"]),
        ({}, 1e-3, []),
        ({"warnings": ("Convergence not reached",)}, 0, []),
        ({"deviance_ratio": np.full(8, -1e35)}, 0, []),
        ({"deviance_ratio": np.full(8, -1e35), "warnings": ("Convergence",)}, 0, ["r_diverged"]),
    ],
)
def test_a_last_fit_that_is_off_needs_evidence_at_that_very_penalty(changes, looser_gap, expected):
    subject = synthetic_subject([])
    judge = Judge(read_coxnet(subject.x, *subject.outcome))
    path = python_impl.fit_coxnet(subject.x, *subject.outcome, n_lambdas=8, lambda_min_ratio=0.3)

    def paired(gaps):
        moved = replace(path, coef=path.coef + gaps)
        return PathPair(judge, judged(judge, path), judged(judge, moved))

    pair, looser = paired([0] * 7 + [1e-3]), paired([1] * 7 + [looser_gap])
    reference = replace(path, **{"deviance_ratio": pair.theirs.score.deviance_ratio} | changes)
    assert [one.cause.key for one in shortfalls(pair, reference, lambda: looser)] == expected


@pytest.mark.r("glmnet", "survival")
@pytest.mark.parametrize(
    ("warnings", "verdict"),
    [(("Convergence for 7th lambda value not reached",), "explained"), ((), "disagree")],
)
def test_a_path_that_r_cuts_short_is_explained_only_if_r_says_so(monkeypatch, warnings, verdict):
    def short(*data, whole=r_reference.fit_coxnet, **options):
        path = whole(*data, **options)
        kept = {"lambdas": path.lambdas[:6], "deviance_ratio": path.deviance_ratio[:6]}
        return replace(path, coef=path.coef.iloc[:, :6], warnings=warnings, **kept)

    monkeypatch.setattr(r_reference, "fit_coxnet", short)
    check = run(current_engine(), synthetic_subject([], matched_penalties=10), "lasso, matched")
    (length,) = [one for one in check.measurements if not one.holds]
    assert (check.verdict, length.where) == (verdict, "R has 6 penalties and Python 10")
    assert length.explained_by == ("path_length" if warnings else None)
