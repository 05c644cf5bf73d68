from dataclasses import replace

import pytest
from rich.progress import Progress

import python_impl
from parity.cohorts import chosen_specs
from parity.comparison.evidence import Outcome, Standing, Verdict
from parity.runner import record, run_checks
from parity.store import CachedEngine
from r_reference import current_engine

METHODS = ["fit_cox_tgdr", "cv_cox_tgdr"]


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    return CachedEngine(current_engine(), tmp_path_factory.mktemp("answers"))


def check(cohort, store, methods=METHODS, folder=None):
    return run_checks(chosen_specs(folder, [cohort]), store, command="", methods=methods, n_jobs=1)


def plant(monkeypatch, method, field, change):
    sound = getattr(python_impl, method)

    def faulty(*arguments, **options):
        result = sound(*arguments, **options)
        return replace(result, **{field: change(getattr(result, field))})

    monkeypatch.setattr(python_impl, method, faulty)


def test_the_original_is_matched_without_r():
    report = check("tgdr_original", None)
    assert report.outcome == Outcome.HOLDS
    assert [one.standing for one in report.checks] == [Standing.RECORDED] * 2
    assert len(report.cohorts[0].hashes) == 3


@pytest.mark.r
def test_the_original_stays_recorded_beside_live_r_and_is_not_recorded_again(live, tmp_path):
    assert {one.standing for one in check("tgdr_original", live).checks} == {Standing.RECORDED}
    assert record(chosen_specs(None, ["tgdr_original"]), live, tmp_path, 1, Progress()) == []
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(("method", "field"), [(METHODS[0], "coef"), (METHODS[1], "cv_mean")])
def test_the_original_exposes_a_small_fault(monkeypatch, method, field):
    plant(monkeypatch, method, field, lambda values: values * (1 + 1e-8))
    assert check("tgdr_original", None, [method]).outcome == Outcome.FAILS


@pytest.mark.r
@pytest.mark.parametrize("cohort", ["subtypes", "degenerate"])
def test_the_twin_is_matched(live, cohort):
    report = check(cohort, live, METHODS if cohort == "subtypes" else METHODS[:1])
    assert {(c.verdict, c.standing) for c in report.checks} == {(Verdict.AGREE, Standing.REWRITTEN)}


@pytest.mark.r
@pytest.mark.parametrize(
    ("method", "field", "change"),
    [
        ("fit_cox_tgdr", "coef", lambda coef: coef * (1 + 1e-7)),
        ("fit_cox_tgdr", "coef", lambda coef: coef + 1e-16),
        ("fit_cox_tgdr", "step_size", lambda size: size / 2),
        ("cv_cox_tgdr", "curves", lambda curves: curves + 1e-7),
        ("cv_cox_tgdr", "steps", lambda steps: steps + 1),
        ("cv_cox_tgdr", "folds", lambda folds: folds % 5 + 1),
    ],
)
def test_the_twin_exposes_a_small_fault(monkeypatch, live, method, field, change):
    plant(monkeypatch, method, field, change)
    assert check("subtypes", live, [method]).outcome == Outcome.FAILS


@pytest.mark.r
def test_an_unstable_step_that_python_accepts_is_a_disagreement(monkeypatch, live):
    monkeypatch.setattr("python_impl.tgdr.require_stable", lambda *_: None)
    checks = check("subtypes", live, METHODS[:1]).checks
    assert [c.case for c in checks if c.verdict == Verdict.DISAGREE] == ["an unstable step"]


@pytest.mark.r
@pytest.mark.real_data
def test_the_twin_is_matched_on_real_data(live, data_folder):
    assert check("gse50081", live, folder=data_folder).outcome == Outcome.HOLDS
