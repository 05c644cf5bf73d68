import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from typer.testing import CliRunner

from parity.cli import app
from parity.commands.verdicts import Reference
from parity.pairs import Output, Pair
from parity.pairs.run import check_pairs
from parity.report import read_report
from parity.store import CachedEngine
from python_impl import InputError
from r_reference import LiveR, RUnavailableError, current_engine

PAGE = (Path(__file__).parents[3] / "docs" / "own-method.md").read_text(encoding="utf-8")
EXACT = Output(0, "The same arithmetic.")
needs_r = pytest.mark.r("survival")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def pair(**changes):
    given = {"r": "function(x) 2 * x", "python": lambda x: 2 * x, "outputs": {"y": EXACT}}
    return Pair(**{"name": "double", "inputs": {"one": {"x": np.arange(3.0)}}, **given, **changes})


@pytest.fixture
def run(tmp_path):
    def run(one, reference="live", record=False, engine=None):
        live = CachedEngine(engine or current_engine(), tmp_path / "cache")
        options = {"reference": Reference(reference), "record": record}
        recordings = {one: tmp_path / "r.npz"}
        return check_pairs(recordings, live, **options, remedy="Record it", command="")[0]

    return run


@needs_r
def test_the_example_in_the_docs_runs_as_it_is_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("adjust.py").write_text(block("python"))
    commands = [shlex.split(line, comments=True)[1:] for line in block("sh").splitlines()]

    def outcome(command):
        result = CliRunner().invoke(app, command)
        report = read_report(Path("survparity-report/report.json"))
        return result.exit_code, report.reference, [check.verdict for check in report.checks]

    expected = [(0, source, ["agree"] * 3) for source in ("live", "live", "recorded")]
    assert [outcome(command) for command in commands] == expected
    page = Path("survparity-report/report.html").read_text()
    assert "Only rounding differs." in page
    assert "own R code, recorded" in page
    assert ">Cohorts<" not in page

    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.delenv("R_HOME", raising=False)
    assert outcome(commands[0]) == expected[2]
    Path("adjust.py").write_text(block("python").replace("method.lower()", '"bh"'))
    assert outcome(commands[0]) == (1, "recorded", ["agree", "disagree", "agree"])
    Path("recordings/p_adjust.npz").unlink()
    result = CliRunner().invoke(app, commands[0])
    assert result.exit_code == 2
    assert "--record" in result.output
    assert "R was not found" in result.output


@needs_r
@pytest.mark.parametrize(
    ("r", "python"),
    [
        ("range(x)", lambda x: (x.min(), x.max())),
        ("c(n = 3, size = sum(x^2))", lambda x: {"size": x @ x}),
        ("list(size = sum(x^2))", lambda x: pd.Series({"n": 3, "size": x @ x})),
        ("diag(x)", lambda x: sparse.csr_array(np.diag(x))),
    ],
)
def test_a_sole_output_is_found_by_its_name_or_else_taken_as_it_is(run, r, python):
    one = pair(r=f"function(x) {r}", python=python, outputs={"size": EXACT})
    assert run(one).checks[0].verdict == "agree"


@needs_r
def test_an_arrays_own_attributes_are_no_outputs(run):
    one = pair(r="function(x) c(size = 3, ndim = 1)", outputs={"size": EXACT, "ndim": EXACT})
    assert "missing" in run(one).checks[0].summary


def refuse(x):
    raise ValueError("negative")


def double_in_place(x):
    x *= 2
    return x


@needs_r
@pytest.mark.parametrize(
    ("changes", "verdict", "summary"),
    [
        ({"python": double_in_place}, "agree", ""),
        ({"r": "function(x) cbind(2 * x)"}, "agree", ""),
        ({"r": "f <- function(x) list(y = 2 * x, text = 'a') # Mine."}, "agree", ""),
        ({"r": "function(x) data.frame(z = 0, y = 2 * x)"}, "agree", ""),
        ({"python": lambda x: pd.DataFrame({"z": 0, "y": 2 * x})}, "agree", ""),
        ({"python": lambda x: pd.Series([0, 2, 5], list("abc"))}, "disagree", "(c)"),
        ({"python": lambda x: [0, 2, np.nan]}, "disagree", "position 2"),
        ({"python": lambda x: [0, 2]}, "disagree", "shape (2,) against (3,)"),
        ({"python": lambda x: None}, "disagree", "missing"),
        ({"python": lambda x: 2 * x + 1j}, "disagree", "not numbers"),
        ({"python": refuse}, "disagree", "R accepts and Python refuses"),
        ({"r": "function(x) {warning('ties'); 2 * x}"}, "disagree", "ties"),
        ({"python": lambda x: np.fmin(2 * x, 9 / x)}, "disagree", "divide by zero"),
        ({"r": "function(x) stop('no')", "python": refuse}, "not run", "Both sides refuse"),
        ({"r": "function(x) stop('no')"}, "error", "no"),
        ({"r": "function(x) list(z = x)"}, "error", "no 'y'. It has: z"),
        ({"r": "2"}, "error", "must be a function"),
        ({"python": lambda x: exit(0)}, "error", "exit(0)"),
        ({"r": "function(x) numeric()", "python": lambda x: []}, "error", "Nothing was compared"),
        ({"r": "function(x) -x", "outputs": {"y": Output(1, "Any.", "log")}}, "error", "negative"),
    ],
)
def test_verdicts(run, changes, verdict, summary):
    one = pair(**changes)
    (check,) = run(one).checks
    assert check.verdict == verdict, check.summary
    assert summary in check.summary
    assert one.inputs["one"]["x"].tolist() == [0, 1, 2]


@needs_r
def test_each_output_has_its_own_limit_and_scale_and_a_matrix_keeps_its_shape(run):
    frame = pd.DataFrame({"a": [1, 2, 3], "b": [True, False, True]})
    one = pair(
        r="function(x) c(sum = sum(x[, 1]) / 1e6, corner = x[3, 2])",
        python=lambda x: {"sum": x["a"].sum() / 1e6 * 1.01, "corner": 1.01},
        inputs={"frame": {"x": frame}},
        outputs={"sum": Output(1e-3, "Tight.", "relative"), "corner": Output(0.1, "Loose.")},
    )
    found = {m.output: (round(m.worst, 6), m.holds) for m in run(one).checks[0].measurements}
    assert (found["sum"], found["corner"]) == ((0.01, False), (0.01, True))


@needs_r
def test_arguments_may_be_empty_and_have_any_name(run):
    arguments = {"paired": True, "self": np.empty((0, 3)), "name": "é", "source": None, "x": []}
    one = pair(
        r="function(paired, self, name, source, x) c(paired, dim(self), utf8ToInt(name), x)",
        python=lambda **_: [1, 0, 3, ord("é")],
        inputs={"odd": arguments},
    )
    (check,) = run(one).checks
    assert check.verdict == "agree", check.summary


@needs_r
def test_r_is_stopped_at_the_time_limit_and_nothing_is_recorded(run, tmp_path):
    with LiveR(time_limit=2) as engine:
        report = run(pair(r="function(x) Sys.sleep(600)"), record=True, engine=engine)
    assert "time limit" in report.checks[0].summary
    assert not (tmp_path / "r.npz").exists()


@needs_r
def test_a_recording_replays_on_its_own_digits_and_is_stale_after_a_real_change(run):
    x = pd.Series([0.1, 1e-300, np.nan], list("abc"))
    run(pair(inputs={"one": {"x": x}}), record=True)

    def replayed(x=x, **changes):
        return run(pair(inputs={"one": {"x": x}}, **changes), "recorded").checks[0]

    assert replayed(x * (1 + 1e-14)).verdict == "agree"
    assert replayed(outputs={"y": Output(1, "Looser.")}).verdict == "agree"
    for stale in (replayed(x * [1, 2, 1]), replayed(x[:2]), replayed(r="function(x) x + x")):
        assert (stale.verdict, stale.summary.endswith("Record it")) == ("error", True)


@needs_r
def test_a_recording_replays_a_refusal(run):
    one = pair(r="function(x) stop('no')", python=refuse)
    live = run(one, record=True).checks[0]
    assert run(one, "recorded").checks[0].summary == live.summary


@needs_r
def test_a_new_version_of_a_named_package_is_not_answered_from_the_cache(run):
    class Upgraded:
        versions = current_engine().versions

        def run(self, call):
            answer = current_engine().run(call)
            answer.versions.update({"tools": "99"} if "tools" in call.packages else {})
            return answer

    one = pair(r="function(x, unused) 2 * x[] * nchar(tools::toTitleCase('a')) # other::f")
    reports = [run(one), run(one), run(one, engine=Upgraded())]
    assert [r.checks[0].calls[0].source for r in reports] == ["computed", "cached", "computed"]
    assert reports[2].r_versions["tools"] == "99"


@needs_r
@pytest.mark.parametrize(
    ("code", "error", "message"),
    [
        ("function(x) (", InputError, "unexpected end"),
        ("source('mine.R'); f", InputError, r"calls source\(\)"),
        ("library(notInstalled); f", RUnavailableError, "cannot load notInstalled"),
    ],
)
def test_r_code_that_cannot_be_used_is_refused(run, code, error, message):
    with pytest.raises(error, match=message):
        run(pair(r=code))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "../up"}, "name may hold"),
        ({"r": Path("mine.R")}, "read_text"),
        ({"python": "f"}, "must be a function"),
        ({"inputs": {}}, "inputs must have the form"),
        ({"inputs": {"x": [1, 2]}}, "inputs must have the form"),
        ({"inputs": {"one": {"x": ["a", "b"]}}}, "integer codes"),
        ({"inputs": {"one": {"x": pd.DataFrame({"a": [1], "b": ["c"]})}}}, "integer codes"),
        ({"inputs": {"one": {"na.rm": True}}}, "valid in Python"),
        ({"outputs": {"y": 1e-9}}, "outputs must have the form"),
    ],
)
def test_a_faulty_declaration_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        pair(**changes)


@pytest.mark.parametrize(
    "given", [(np.inf, "Any."), (np.nan, "Any."), (1, " "), (1, "Any.", "ulp")]
)
def test_a_limit_must_be_able_to_fail_and_have_a_reason(given):
    with pytest.raises(InputError):
        Output(*given)


@pytest.mark.parametrize(
    ("content", "message"), [("x = 1", "defines no pair"), ("\n1 / 0", "line 2: ZeroDivisionError")]
)
def test_a_faulty_file_exits_2_with_the_cause(tmp_path, monkeypatch, content, message):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text(content)
    result = CliRunner().invoke(app, ["pair", str(tmp_path / "mine.py")])
    assert result.exit_code == 2
    assert message in result.output
