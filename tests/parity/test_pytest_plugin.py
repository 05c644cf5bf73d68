import re
import subprocess
import sys
from pathlib import Path

import pytest

pytest_plugins = ["pytester"]

PAGE = (Path(__file__).parents[2] / "docs" / "regression.md").read_text(encoding="utf-8")
THREE_LINES = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
PORT = """
def roc_auc(label, score):
    gaps = score[label == 1, None] - score[label == 0]
    return ((gaps > 0) + 0.5 * (gaps == 0)).mean()
"""
PAIR = """
import pytest
from parity.pairs import Output, Pair

@pytest.mark.parametrize("x", ["1/2", "1-2"])
def test_pair(assert_parity, x):
    for factor in (2, 3):
        assert_parity(Pair(
            name="scale", r="function(x, factor) factor * x", python=lambda x, factor: factor * x,
            inputs={"one": {"x": eval(x), "factor": factor}}, outputs={"y": Output(0, "Exact.")},
        ))
"""


@pytest.fixture
def run(pytester):
    # An inner run forgets the modules that it imported, and NumPy cannot be imported twice.
    import parity.assertion
    import parity.report.plots  # noqa: F401

    pytester.syspathinsert()

    def run(*options):
        plugin = ["--disable-plugin-autoload", "-p", "parity.pytest_plugin"]
        return pytester.runpytest_inprocess(*plugin, "-p", "no:cacheprovider", *options)

    return run


@pytest.fixture
def lose_r(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def lose():
        monkeypatch.setenv("PATH", "")
        monkeypatch.delenv("R_HOME", raising=False)

    return lose


def assert_fails(result, text, count=1):
    result.assert_outcomes(failed=count)
    assert text in result.stdout.str()


@pytest.mark.r("pROC", "glmnet")
def test_a_port_is_held_to_live_r_and_then_to_its_recordings(pytester, run, lose_r):
    pytester.makepyfile(mypackage=PORT, test_parity=THREE_LINES)
    run("--parity-record").assert_outcomes(passed=1)
    lose_r()
    run().assert_outcomes(passed=1)
    assert_fails(run("--parity-reference=live"), "R was not found")

    pytester.makepyfile(mypackage=PORT.replace("0.5", "0.499"))
    assert_fails(run(), "Parity fails")

    pytester.makepyfile(mypackage=PORT)
    folder = pytester.path / "recordings" / "test_parity" / "test_parity" / "roc_auc"
    (folder / "tall.npz").unlink()
    assert_fails(run(), "tall.npz is missing")


@pytest.mark.r("pROC", "glmnet")
def test_a_ports_recording_is_stale_once_the_r_script_changes(pytester, run, monkeypatch):
    test = "def test_it(assert_parity):\n    assert_parity(area, 'roc_auc', cohorts=['tall'])"
    pytester.makepyfile(test_own=PORT.replace("roc_auc", "area") + test)
    run("--parity-record", "--import-mode=importlib").assert_outcomes(passed=1)
    monkeypatch.setattr("r_reference.calls.read_script", lambda name: "# Another script.")
    assert_fails(run("--parity-reference=recorded"), "tall.npz is stale")


@pytest.mark.r("survival")
def test_each_assertion_of_a_pair_has_its_own_recording(pytester, run, lose_r):
    pytester.makepyfile(test_pairs=PAIR)
    assert_fails(run("--parity-reference=recorded"), "--parity-record", 2)
    run("--parity-record").assert_outcomes(passed=2)
    lose_r()
    run().assert_outcomes(passed=2)
    pytester.makepyfile(test_pairs=PAIR.replace("(2, 3)", "(2, 4)"))
    assert_fails(run("-k", "1/2"), "has changed since it was made")


def test_a_port_that_another_process_cannot_import_is_refused(pytester, run):
    pytester.makepyfile("def test_it(assert_parity):\n    assert_parity(lambda x: x, 'voom')")
    assert_fails(run(), "top level of a module")


def test_a_cohort_without_the_method_fails_and_says_so(pytester, run):
    test = "def test_it(assert_parity):\n    assert_parity(roc_auc, cohorts='counts')"
    pytester.makepyfile(PORT + test)
    assert_fails(run("--parity-reference=recorded"), "no check of this method")


def test_recording_without_live_r_is_a_usage_error(run):
    result = run("--parity-record", "--parity-reference=recorded")
    assert result.ret == pytest.ExitCode.USAGE_ERROR


def test_loading_the_plugin_imports_nothing_heavy():
    code = "import sys, parity.pytest_plugin; sys.exit(bool({'numpy', 'typer'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
