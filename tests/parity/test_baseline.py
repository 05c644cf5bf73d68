import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import python_impl
from parity.baseline import with_regressions
from parity.cli import app
from parity.comparison.evidence import Verdict
from parity.report import read_report


def check(out, *options):
    common = ["--reference", "recorded", "--cohort", "tall", "--method", "kaplan_meier"]
    return CliRunner().invoke(app, ["check", "--out", str(out), *common, *map(str, options)])


@pytest.fixture
def baseline(tmp_path):
    assert check(tmp_path / "before", "--method", "logrank_test").exit_code == 0
    return tmp_path / "before" / "report.json"


WORSE = {
    "agree": {"explained", "error", "disagree", "not run"},
    "explained": {"error", "disagree", "not run"},
    "error": {"disagree", "not run"},
    "disagree": {"not run"},
    "not run": {"error", "disagree"},
}


def test_which_changes_of_verdict_are_regressions(baseline):
    report = read_report(baseline)

    def judged(verdict):
        checks = [report.checks[0].model_copy(update={"verdict": verdict})]
        return report.model_copy(update={"checks": checks})

    found = {
        was: {now for now in Verdict if with_regressions(judged(now), judged(was)).regressions}
        for was in Verdict
    }
    assert found == WORSE


def test_the_same_run_and_a_larger_one_pass(baseline, tmp_path):
    more = ["--method", "logrank_test", "--method", "roc_auc"]
    result = check(tmp_path, *more, "--baseline", baseline)
    assert result.exit_code == 0, result.output
    assert "No check fares worse" in " ".join(result.output.split())
    assert read_report(tmp_path / "report.json").regressions == []


def test_a_check_that_disappears_fails_and_is_named(baseline, tmp_path):
    result = check(tmp_path, "--baseline", baseline)
    assert result.exit_code == 1
    assert "2 regressions" in result.output
    assert "logrank_test on tall (three groups by one gene): was agree, and has" in result.output
    for name in ("report.html", "report.md"):
        page = (tmp_path / name).read_text("utf-8")
        assert "Parity holds" not in page
        assert "2 regressions against the baseline" in page
        assert "logrank_test on tall (three groups by one gene)" in page
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures") == "2"
    assert read_report(tmp_path / "report.json").outcome == "fails"


def test_a_regression_never_replaces_its_baseline(baseline, monkeypatch):
    sound, before = python_impl.logrank_test, baseline.read_bytes()
    monkeypatch.setattr(python_impl, "logrank_test", lambda *a: replace(sound(*a), statistic=1.0))
    result = check(baseline.parent, "--method", "logrank_test", "--baseline", baseline)
    assert result.exit_code == 1
    assert "was agree, now disagree" in result.output
    assert baseline.read_bytes() == before
    assert read_report(baseline.parent / "regressed" / "report.json").counts[Verdict.DISAGREE]


@pytest.mark.parametrize("content", [None, "{", json.dumps({"format_version": 99})])
def test_a_bad_baseline_is_refused_before_the_run(tmp_path, content):
    if content:
        (tmp_path / "old.json").write_text(content)
    result = check(tmp_path / "out", "--baseline", tmp_path / "old.json")
    assert result.exit_code == 2
    assert "old.json" in result.output
    assert not (tmp_path / "out").exists()
