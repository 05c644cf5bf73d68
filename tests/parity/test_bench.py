from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from rich.progress import Progress
from typer.main import get_command
from typer.testing import CliRunner

import python_impl
from parity.audit.port import BUILT_IN
from parity.bench import calls, jobs, library_peers
from parity.bench.inputs import Inputs
from parity.bench.page import summarise
from parity.bench.race import Race
from parity.cli import app
from parity.report.document import Table
from python_impl import estimators

# Stands in for a peer. It never leaves zero, so its path is as far from optimal as a path can be.
IDLE_PEER = """
import numpy as np

def fit_coxnet(x, time, event, *, lambdas, tol=1e-16):
    assert tol == 1e-7
    return {"lambdas": lambdas, "coef": np.zeros((x.shape[1], len(lambdas)))}
"""


def bench(out, *options):
    result = CliRunner().invoke(app, ["bench", "--out", str(out), *options])
    return result, pd.read_csv(out / "timings.tsv", sep="\t") if result.exit_code == 0 else None


def measured(**columns):
    row = {"job": "a", "called": "a", "usual": "b", "data": "b", "size": "usual", "threads": 1}
    return pd.DataFrame(row | {"interface": "function", "at_least": np.nan} | columns)


def tables(timings):
    return [block.rows for block in summarise(timings) if isinstance(block, Table)]


@pytest.mark.r("glmnet", "survival")
def test_each_path_is_judged_and_a_missing_peer_is_named(tmp_path, monkeypatch):
    (tmp_path / "idle.py").write_text(IDLE_PEER)
    (tmp_path / "absent.py").write_text("import not_installed")
    monkeypatch.setitem(BUILT_IN, "adelie", tmp_path / "idle.py")
    monkeypatch.setitem(BUILT_IN, "scikit-survival", tmp_path / "absent.py")
    monkeypatch.setattr(jobs, "JOBS", [jobs.Job("fit_coxnet", Inputs.survival, 40, 60)])
    result, timings = bench(tmp_path, "--method", "fit_coxnet")
    assert result.exit_code == 0, result.output
    rows = timings.set_index("contender")
    assert rows["kkt"]["survparity"] <= 1e-6 < rows["kkt"]["R"] < 1 < rows["kkt"]["adelie"]
    assert rows["seconds"].notna().tolist() == [True, True, True, False]
    assert "not_installed" in rows["note"]["scikit-survival"]
    assert "Synthetic, 40 × 60" in (tmp_path / "report.html").read_text()


def test_ratios_are_against_r_the_fastest_peer_and_fewer_threads():
    seconds = [2, 1.25, 30, np.nan, 9, 7]
    names = ["survparity", "survparity", "R", "pylimma", "adelie", "lifelines"]
    timings = measured(contender=names, seconds=seconds, threads=[1, 2, 1, 1, 1, 1])
    assert tables(timings) == [[["a", "b", "2", "15.0×", "3.5× lifelines", "1.6×"]]]


def test_each_interface_meets_its_own_rivals():
    timings = measured(
        interface=["function", "function", "estimator", "command", "command"],
        contender=["survparity", "R", "survparity", "survparity", "R"],
        seconds=[1.0, 30, 2, 5, 40],
    )
    assert [rows[0][3] for rows in tables(timings)] == ["30.0×", "15.0×", "8.0×"]


def test_a_rival_that_was_stopped_gives_a_bound_and_growth_is_against_the_usual_size():
    timings = measured(
        size=["usual", "usual", "more-genes", "more-genes"],
        contender=["survparity", "R"] * 2,
        seconds=[1, 30, 8, np.nan],
        at_least=[np.nan, np.nan, np.nan, 80],
    )
    assert tables(timings)[1] == [["a", "b", "", "", "8 s (8.0× its usual): over 10.0× R"]]


def test_every_function_estimator_and_method_of_run_is_timed_at_every_size():
    scaled = [job for job in jobs.JOBS if job.scales]
    assert {job.method for job in scaled} == {n for n in python_impl.__all__ if n.islower()}
    assert {job.estimator for job in scaled} == {"", *estimators.__all__}
    commands = {job.command.partition(" ")[0] for job in scaled}
    assert commands == {"", *get_command(app).commands["run"].commands}


@pytest.mark.parametrize("job", [job for job in jobs.JOBS if job.estimator], ids=lambda j: j.title)
def test_an_estimator_takes_its_functions_arguments(job, tmp_path):
    arguments = job.arguments(Inputs(60, 30, 1, tmp_path)) | dict(job.options)
    result = calls.estimator_call(job.estimator, arguments)()
    assert len(result) == 60 if isinstance(result, np.ndarray) else result.n_features_in_ >= 30


@pytest.mark.r("survival")
def test_a_command_is_timed_on_files_with_either_backend(tmp_path):
    job = jobs.Job("logrank_test", Inputs.groups, 80, command="kaplan-meier --group group")
    race = Race(1, 120, None, None, {})
    timings = race.run([(replace(job, with_peers=False), "usual")], [["nonsense"]], Progress())
    assert timings["interface"].tolist() == ["function"] * 2 + ["command"] * 2 + ["alone"]
    assert timings["seconds"].notna().tolist() == [True] * 4 + [False]
    assert "Exit 2" in timings["note"].iloc[-1]


def test_an_unknown_method_is_refused(tmp_path):
    result, _ = bench(tmp_path, "--method", "lasso")
    assert result.exit_code == 2
    assert "'lasso' has no benchmark" in result.output


def test_the_library_peers_do_the_same_work(tmp_path):
    inputs = Inputs(40, 60, 1, tmp_path)

    def both(method, arguments):
        return (getattr(side, method)(**arguments) for side in (python_impl, library_peers))

    ours, theirs = both("roc_auc", inputs.scores())
    assert ours == pytest.approx(theirs)
    ours, theirs = both("scale_genes", inputs.matrix())
    np.testing.assert_allclose(ours * np.sqrt(40 / 39), theirs)
    ours, theirs = both("nearest_neighbor_survival", inputs.neighbors())
    np.testing.assert_array_equal(ours.predicted, theirs)
    ours, theirs = both("running_median", inputs.series())
    np.testing.assert_array_equal(ours[10:-10], theirs[10:-10])
    ours, theirs = both("prediction_accuracy", inputs.predictions())
    assert ours.p_value == pytest.approx(theirs[1].pvalue)
