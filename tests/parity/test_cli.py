import os
import signal
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import version
from threading import Timer

import numpy as np
import pytest
from typer.testing import CliRunner

import python_impl
from parity.cli import app
from parity.cohorts import synthetic_specs
from parity.comparison.evidence import Verdict
from parity.report import read_report
from parity.runner import RECORDINGS
from parity.store import load_recording
from r_reference import LiveR


@pytest.fixture
def check(tmp_path):
    def run(options):
        result = CliRunner().invoke(app, ["check", "--out", str(tmp_path), *options.split()])
        written = tmp_path / "report.json"
        return result, read_report(written) if written.exists() else None

    return run


@pytest.fixture
def no_r(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.delenv("R_HOME", raising=False)


def explanations(report, cohort):
    return {e.key for c in report.checks if c.cohort == cohort for e in c.explanations}


def assert_finds_the_known_differences(report):
    assert "loose_default" in explanations(report, "wide")
    assert "ridge_start" in explanations(report, "wide")
    assert "tie_fault" in explanations(report, "ties_days")
    causes = {
        (check.cohort, measured.output): measured.explained_by
        for check in report.checks
        for measured in check.measurements
        if (check.method, check.case) == ("fit_coxnet", "lasso, as users call R")
    }
    assert causes["counting", "first penalty"] == "late_entry_fault"
    assert causes["counting", "coefficients"] == "late_entry_fault"
    assert causes["ties_days", "first penalty"] == "tie_fault"
    assert causes["ties_days", "coefficients"] == "loose_default"
    assert "tie_fault" not in explanations(report, "tall")
    assert "duplicate_genes" in explanations(report, "degenerate")
    assert {"no_maximum", "path_length", "out_of_reach"} <= explanations(report, "separable")


@pytest.mark.usefixtures("no_r")
def test_without_r_the_recordings_are_used_and_the_report_says_so(check, tmp_path):
    result, report = check("")
    assert result.exit_code == 0, result.output
    assert report.reference == "recorded"
    assert "R was not found" in report.reference_note
    assert not any(
        call.source != "recorded" for c in report.checks for call in c.calls if call.script
    )
    assert_finds_the_known_differences(report)
    names = {"report.html", "report.md", "report.json", "junit.xml"}
    assert {path.name for path in tmp_path.iterdir()} == names


@pytest.mark.r
def test_live_r_holds_on_the_synthetic_cohorts(check):
    result, report = check("--jobs 1")
    assert result.exit_code == 0, result.output
    assert report.reference == "live"
    assert report.command.endswith("--jobs 1")
    if report.r_versions["glmnet"].startswith("4.1"):
        assert_finds_the_known_differences(report)


@pytest.mark.r
@pytest.mark.real_data
@pytest.mark.parametrize("cohort", ["tcga_gbm", "tcga_lusc", "gse50081"])
def test_live_r_holds_on_real_data(check, data_folder, cohort):
    result, report = check(f"--data {data_folder} --cohort {cohort} --jobs 1")
    assert result.exit_code == 0, result.output
    assert "loose_default" in explanations(report, cohort)
    assert "r_unconverged" not in explanations(report, cohort)
    if cohort == "tcga_gbm":
        assert "duplicate_genes" in explanations(report, cohort)


def test_the_recordings_are_of_the_cohorts_as_described():
    for spec in synthetic_specs():
        recorded = load_recording(RECORDINGS / f"{spec.name}.npz")[0]
        for name, frame in spec.load().frames.items():
            np.testing.assert_allclose(recorded.frames[name], frame, atol=2e-3)


def scaled(field, factor):
    return lambda result: replace(result, **{field: getattr(result, field) * factor})


def one_gene_off(path):
    coef = path.coef.copy()
    coef.iloc[0] *= 1.001
    return replace(path, coef=coef)


def shortened(path):
    kept = slice(None, -1 if path.lambdas.size > 30 else None)
    changed = {"lambdas": path.lambdas[kept], "deviance_ratio": path.deviance_ratio[kept]}
    return replace(path, coef=path.coef.iloc[:, kept], **changed)


def next_penalty(cv):
    return replace(cv, lambda_1se=cv.lambdas[list(cv.lambdas).index(cv.lambda_1se) + 1])


FAULTS = [
    ("fit_coxnet", "wide", one_gene_off),
    ("fit_coxnet", "separable", one_gene_off),
    ("fit_coxnet", "tall", shortened),
    ("fit_coxnet", "tall", scaled("lambdas", 1 + 1e-7)),
    ("fit_coxnet", "tall", scaled("deviance_ratio", 1.001)),
    ("cv_coxnet", "ties_days", scaled("cv_se", 1.001)),
    ("cv_coxnet", "separable", scaled("cv_mean", 1.0001)),
    ("cv_coxnet", "ties_days", next_penalty),
    ("cv_coxnet", "ties_days", scaled("lambda_min", 1.001)),
    ("voom", "counts", scaled("weights", 1 + 1e-8)),
    ("voom", "sparse_counts", scaled("log_cpm", 1 + 1e-8)),
    ("voom", "counts", lambda voom: replace(voom, warnings=("a warning",))),
    ("fit_cox", "clinical", scaled("se", 1 + 1e-5)),
    ("logrank_test", "tall", scaled("statistic", 1 + 1e-9)),
    ("kaplan_meier", "tall", scaled("survival", 1 + 1e-9)),
    ("concordance_index", "tall", lambda value: value + 1e-9),
    ("roc_auc", "tall", lambda value: max(value, 1 - value)),
]


@pytest.mark.parametrize(("method", "cohort", "spoil"), FAULTS)
def test_a_small_planted_fault_exits_1(check, monkeypatch, method, cohort, spoil):
    sound = getattr(python_impl, method)
    monkeypatch.setattr(python_impl, method, lambda *a, **k: spoil(sound(*a, **k)))
    result, report = check(f"--reference recorded --method {method} --cohort {cohort}")
    assert result.exit_code == 1, result.output
    assert report.counts[Verdict.DISAGREE]


@pytest.mark.r("glmnet", "survival")
def test_a_convention_that_the_judge_shares_is_not_explained_away(check, monkeypatch):
    """If Python and the judge were wrong alike, R would seem to be merely unconverged."""
    from parity.comparison import judge

    sound, build = python_impl.fit_coxnet, judge.Judge.__init__

    def with_shared_offset(x, time, event, **options):
        return sound(x, time, event, **options, offset=1e-3 * x.iloc[:, 5])

    def build_with_shared_offset(self, problem):
        outcome = replace(problem.outcome, offset=1e-3 * problem.x.values[:, 5])
        build(self, replace(problem, outcome=outcome))

    monkeypatch.setattr(python_impl, "fit_coxnet", with_shared_offset)
    monkeypatch.setattr(judge.Judge, "__init__", build_with_shared_offset)
    _, report = check("--method fit_coxnet --cohort tall")
    assert {one.verdict for one in report.checks} == {Verdict.DISAGREE}


def test_a_refusal_that_r_does_not_share_is_a_disagreement(check, monkeypatch):
    def refuse(*_):
        raise python_impl.InputError("no")

    monkeypatch.setattr(python_impl, "kaplan_meier", refuse)
    result, report = check("--reference recorded --method kaplan_meier --cohort tall")
    assert result.exit_code == 1
    assert "R accepts and Python refuses" in report.checks[0].summary


@pytest.mark.r
def test_a_killed_worker_is_one_error_and_the_run_goes_on(check, monkeypatch):
    run, killed = LiveR.run, []

    def run_and_kill_once(self, call):
        if call.function == "cv_coxnet" and not killed:
            killed.extend(self.worker_pids)
            Timer(0.2, os.kill, (killed[0], signal.SIGKILL)).start()
        return run(self, call)

    monkeypatch.setattr(LiveR, "run", run_and_kill_once)
    result, report = check("--no-cache --jobs 1 --method cv_coxnet --cohort correlated")
    assert [one.verdict for one in report.checks] == [Verdict.ERROR, Verdict.AGREE]
    assert "killed by signal 9" in report.checks[0].summary
    assert result.exit_code == 2


@pytest.mark.usefixtures("no_r")
def test_real_cohorts_without_r_are_not_run_and_the_run_is_incomplete(check, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "cohorts.toml").write_text("[mine]\nexpression = 'x.tsv'\nscale = 'counts'\n")
    (folder / "x.tsv").write_text("gene\ta\tb\tc\nG1\t1\t5\t2\nG2\t30\t9\t14\nG3\t7\t7\t0\n")
    result, report = check(f"--data {folder} --method voom")
    assert result.exit_code == 2
    assert [one.verdict for one in report.checks if one.cohort == "mine"] == [Verdict.NOT_RUN]


@pytest.mark.usefixtures("no_r")
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--data absent", "absent is not an existing folder"),
        ("--cohort tcga_gbm", "Real cohorts need --data"),
        ("--method lasso", "No check of 'lasso' applies"),
        ("--reference live", "R was not found"),
    ],
)
def test_what_cannot_run_exits_2_with_the_cause(check, options, message):
    result, report = check(options)
    assert (result.exit_code, report) == (2, None)
    assert message in result.output


@pytest.mark.r
def test_record_stores_what_replays(tmp_path):
    result = CliRunner().invoke(app, ["record", "--out", str(tmp_path), "--cohort", "counts"])
    assert result.exit_code == 0, result.output
    cohort, engine = load_recording(tmp_path / "counts.npz")
    assert cohort.counts.shape == (24, 600)
    assert "limma" in engine.versions()


def test_help_imports_nothing_heavy():
    code = "import sys, parity.cli; sys.exit(len({'numpy', 'joblib'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_version_is_shown_without_heavy_imports():
    command = [sys.executable, "-X", "importtime", "-c", "from parity.cli import app; app()"]
    done = subprocess.run([*command, "--version"], capture_output=True, text=True, check=True)
    assert done.stdout == f"survparity {version('survparity')}\n"
    assert "numpy" not in done.stderr
