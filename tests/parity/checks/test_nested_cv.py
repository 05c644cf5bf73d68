"""Faults are planted in Python's nested cross-validation, and the check must name their stage."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import python_impl
from parity.checks import nested_cv as check
from parity.comparison.evidence import Verdict
from python_impl import nested_cv
from tests.parity.checks.planting import conduct_case, synthetic_subject

pytestmark = pytest.mark.r("glmnet", "survival")
SUBJECT = synthetic_subject(["weights"], nested_penalties=20)


def run():
    return conduct_case(*check.cases(SUBJECT))


def assert_first_to_differ(stage):
    found = run()
    assert found.verdict == Verdict.DISAGREE
    assert found.summary.startswith(f"First to differ is {stage}:")


def alter(monkeypatch, change):
    def altered(*data, **options):
        result = nested_cv.nested_cv_coxnet(*data, **options)
        return replace(result, **change(result))

    monkeypatch.setattr(python_impl, "nested_cv_coxnet", altered)


def last_curve(result, field, change):
    curve = result.inner[4]
    return {"inner": {**result.inner, 4: replace(curve, **{field: change(getattr(curve, field))})}}


def test_a_sound_run_agrees_at_every_stage_in_order():
    found = run()
    assert found.verdict == Verdict.AGREE
    stages = [one.output.split(":")[0] for one in found.measurements if one.compared]
    expected = ["folds", "grid", "CV curve", "chosen λ", "genes", "risk", "metric"]
    assert list(dict.fromkeys(stages))[:7] == expected


def test_a_held_out_sample_that_leaks_into_training_is_seen_in_the_grid(monkeypatch):
    sound = nested_cv.cross_validate

    def leaky(problem, rows, folds, *others, **options):
        leaked = np.setdiff1d(np.arange(len(SUBJECT.x)), rows)[0]
        folds = replace(folds, codes=np.append(folds.codes, 0))
        return sound(problem, np.append(rows, leaked), folds, *others, **options)

    monkeypatch.setattr(nested_cv, "cross_validate", leaky)
    assert_first_to_differ("grid")


@pytest.mark.parametrize("centre", [lambda risk: 0.0, np.mean], ids=["uncentred", "on all rows"])
def test_a_wrong_centre_is_seen_in_the_risk(monkeypatch, centre):
    sound = nested_cv._predict

    def predict(problem, *others):
        coef = sound(problem, *others)[0]
        return coef, problem.x.values @ coef - centre(problem.x.values @ coef)

    monkeypatch.setattr(nested_cv, "_predict", predict)
    assert_first_to_differ("risk")


def test_the_neighbouring_penalty_is_seen_in_the_choice(monkeypatch):
    sound = nested_cv.cross_validate

    def off_by_one(*arguments, **options):
        curve = sound(*arguments, **options)
        return replace(curve, best=curve.best - 1)

    monkeypatch.setattr(nested_cv, "cross_validate", off_by_one)
    assert_first_to_differ("chosen λ")


@pytest.mark.parametrize(
    ("stage", "change"),
    [
        ("folds", lambda r: last_curve(r, "folds", lambda folds: folds.replace({1: 2, 2: 1}))),
        ("CV curve", lambda r: last_curve(r, "cv_mean", lambda mean: mean * 1.0001)),
        ("chosen λ", lambda r: {"chosen_lambda": r.chosen_lambda * 1.0001}),
        ("genes", lambda r: {"coef": r.coef * 1.0001}),
        ("genes", lambda r: {"selection_count": r.selection_count.clip(upper=3)}),
        ("metric", lambda r: {"mean_correlation": r.pooled_correlation}),
        ("metric", lambda r: {"pooled_concordance": r.pooled_concordance + 1e-6}),
    ],
)
def test_a_slightly_wrong_field_is_named(monkeypatch, stage, change):
    alter(monkeypatch, change)
    assert_first_to_differ(stage)


def test_the_earliest_stage_is_named_even_if_it_is_in_the_last_fold(monkeypatch):
    def change(result):
        first = replace(result.inner[1], cv_se=2 * result.inner[1].cv_se)
        return {"inner": last_curve(result, "lambdas", lambda grid: grid * 2)["inner"] | {1: first}}

    alter(monkeypatch, change)
    assert_first_to_differ("grid")


def test_tied_risks_that_rounding_splits_are_explained(monkeypatch):
    # Genes of few values give equal samples, and so equal risks.
    cohort = replace(SUBJECT.cohort, expression=np.sign(SUBJECT.x.iloc[:, :3]))
    subject = replace(SUBJECT, cohort=cohort)

    def split_ties(result):
        risk = result.risk + 1e-9 * np.arange(len(result.risk))
        frame = subject.clinical.assign(risk=risk)
        by_fold = {k: python_impl.concordance_index(**p) for k, p in frame.groupby(result.folds)}
        pooled = python_impl.concordance_index(**frame)
        return {"risk": risk, "fold_concordance": pd.Series(by_fold), "pooled_concordance": pooled}

    alter(monkeypatch, split_ties)
    assert [one.key for one in conduct_case(*check.cases(subject)).explanations] == ["near_tie"]
