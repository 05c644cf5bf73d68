import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from parity.audit.methods import METHODS
from parity.audit.port import BUILT_IN, open_port
from parity.audit.worker import read_outputs
from parity.comparison.evidence import Outcome, Verdict
from python_impl import InputError

AUC = """
def right(label, score):
    cases, controls = score[label == 1, None], score[label == 0]
    return (cases > controls).mean() + (cases == controls).mean() / 2
"""


@pytest.mark.parametrize(
    ("source", "function", "message"),
    [
        ("import absent_module", "", "cannot be imported: ModuleNotFoundError.*file.py:function"),
        ("raise SystemExit(3)", "", "exited with status 3"),
        ("", "", "no function with the name fit_coxnet"),
        ("", ":fit_cox", "no function 'fit_cox'"),
        ("def mine(x): ...", ":mine", "--method of fit_coxnet"),
        (
            "def fit_cox(x, y): ...",
            "",
            r"(?s)must begin with.*def fit_cox\(x, time, event, \*, ties",
        ),
        (
            "def fit_cox(x, y, ties='efron'): ...",
            "",
            "must begin with the arguments x, time, event",
        ),
        ("def fit_cox(x, time, event, l1): ...", "", "requires 'l1'"),
        ("def voom(counts): ...\nCONVENTIONS = ['one_gene']", "", "list of some of efron_ties"),
    ],
)
def test_an_unusable_port_is_told_the_expected_form(write_port, source, function, message):
    with pytest.raises(InputError, match=message), open_port(write_port(source) + function):
        pass


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("os.abort()", "killed by signal 6"),
        ("print('bye', flush=True); os._exit(4)", "status 4. Its last output: noise\nbye"),
        ("time.sleep(60)", "time limit of 2 s"),
        ("1 / 0", "ZeroDivisionError"),
        ("return None", "malformed: it is a NoneType"),
        ("return {'area': 1}", "with the keys ['area']"),
        ("return {'auc': 'high'}", "must hold plain numbers"),
    ],
)
def test_a_failure_is_one_verdict_and_the_audit_goes_on(audit, fault, message):
    source = f"""import os, time{AUC}
def roc_auc(label, score):
    print("noise")
    if len(score) == 150 and score.min() < 10:  # Not with near ties, or it would stop too often.
        {fault}
    return right(label, score)
"""
    report = audit(source, "ties_days", "censored", time_limit=2)
    by_cohort = {check.cohort: check for check in report.checks if "near" not in check.case}
    assert by_cohort["ties_days"].verdict == Verdict.ERROR
    assert message in by_cohort["ties_days"].summary
    assert by_cohort["censored"].verdict == Verdict.AGREE
    assert report.outcome == Outcome.INCOMPLETE


def test_an_audit_that_compared_nothing_does_not_hold(audit):
    report = audit("def roc_auc(label, score): raise NotImplementedError('Not yet.')")
    assert {check.summary for check in report.checks} == {
        "The port does not support this. Not yet."
    }
    assert report.outcome == Outcome.INCOMPLETE


def test_arguments_with_our_names_are_given_by_name(audit):
    report = audit(f"{AUC}\ndef roc_auc(score, label): return right(label, score)")
    assert report.outcome == Outcome.HOLDS


def test_another_interpreter_needs_only_numpy(audit, tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    (tmp_path / "packages").mkdir()
    for path in Path(np.__file__).parent.parent.glob("numpy*"):
        (tmp_path / "packages" / path.name).symlink_to(path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"))
    monkeypatch.chdir(tmp_path)
    source = f"""{AUC}
import importlib.util
assert not importlib.util.find_spec("parity") and not importlib.util.find_spec("pandas")
roc_auc = right
"""
    report = audit(source, python=str(tmp_path / "env/bin/python"))
    assert report.outcome == Outcome.HOLDS
    assert report.audit.versions["numpy"] == np.__version__


def test_a_port_does_not_outlive_its_audit(write_port, tmp_path):
    source = f"import os\nopen({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))\nvoom = len"
    with open_port(write_port(source)):
        pid = int((tmp_path / "pid").read_text())
        os.kill(pid, 0)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_results_may_be_arrays_dicts_records_or_tables():
    record = type("Fit", (), {"coef": [1, 2], "other": "text"})()
    for result in ([1, 2], pd.Series([1, 2]), {"coef": [1, 2], "se": None}, record):
        assert {k: v.tolist() for k, v in read_outputs(result, ["coef", "se"]).items()} == {
            "coef": [1, 2]
        }
    assert list(read_outputs(pd.DataFrame({"se": [1.0]}), ["coef", "se"])) == ["se"]


def test_every_built_in_port_is_pinned_and_defines_a_method():
    pins = (Path(__file__).parents[3] / "scripts/install-peers.sh").read_text()
    assert len(BUILT_IN) == 7
    for name, path in BUILT_IN.items():
        assert f"install {name}==" in pins
        assert any(f"def {method}(" in path.read_text("utf-8") for method in METHODS)
