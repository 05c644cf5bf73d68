import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from parity.audit.port import BUILT_IN
from parity.bench import jobs
from parity.bench.inputs import Inputs
from parity.bench.page import summarise
from parity.cli import app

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


@pytest.mark.r("glmnet", "survival")
def test_each_path_is_judged_and_a_missing_peer_is_named(tmp_path, monkeypatch):
    (tmp_path / "idle.py").write_text(IDLE_PEER)
    (tmp_path / "absent.py").write_text("import not_installed")
    monkeypatch.setitem(BUILT_IN, "adelie", tmp_path / "idle.py")
    monkeypatch.setitem(BUILT_IN, "scikit-survival", tmp_path / "absent.py")
    monkeypatch.setattr(jobs, "JOBS", [jobs.Job("fit_coxnet", Inputs.survival, 40, 60)])
    result, timings = bench(tmp_path)
    assert result.exit_code == 0, result.output
    rows = timings.set_index("contender")
    assert rows["kkt"]["survparity"] <= 1e-6 < rows["kkt"]["R"] < 1 < rows["kkt"]["adelie"]
    assert rows["seconds"].notna().tolist() == [True, True, True, False]
    assert "not_installed" in rows["note"]["scikit-survival"]
    assert "Synthetic, 40 × 60" in (tmp_path / "report.html").read_text()


def test_ratios_are_against_r_the_fastest_peer_and_fewer_threads():
    seconds = [2, 1.25, 30, np.nan, 9, 7]
    names = ["survparity", "survparity", "R", "pylimma", "adelie", "lifelines"]
    timings = pd.DataFrame({"job": "a", "data": "b", "contender": names, "seconds": seconds})
    assert summarise(timings).rows == [["a", "b", "2", "15.0×", "3.5× lifelines", "1.6×"]]


def test_an_unknown_method_is_refused(tmp_path):
    result, _ = bench(tmp_path, "--method", "lasso")
    assert result.exit_code == 2
    assert "'lasso' has no benchmark" in result.output
