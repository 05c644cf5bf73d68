from dataclasses import replace

import pandas as pd
import pytest
from rich.progress import Progress
from typer.testing import CliRunner

from parity.cli import app
from parity.cohorts import chosen_specs
from parity.comparison.subject import Subject
from parity.drift.duel import Installation
from parity.drift.run import run_drift
from parity.store import CachedEngine
from r_reference import current_engine
from r_reference.bridge.installation import find_r_home
from tests.other_r import OTHER_R_HOME, needs_other_r

pytestmark = pytest.mark.r("glmnet", "survival")


class Altered(CachedEngine):
    """The same R, but for one output of one function, or a package."""

    def __init__(self, function="", output="", lacks=""):
        super().__init__(current_engine())
        self.function, self.output, self.lacks = function, output, lacks

    def versions(self):
        return {name: v for name, v in super().versions().items() if name != self.lacks}

    def fetch(self, call):
        answer, source = super().fetch(call)
        if call.function != self.function:
            return answer, source
        values = {**answer.values, self.output: answer.values[self.output] * 1.001}
        return replace(answer, values=values), source


def against(other, method):
    (spec,) = chosen_specs(None, ["ties_years"])
    subject = Subject(spec.load(), spec.checks.model_copy(update={"folds": 3}))
    installations = [Installation("A", Altered()), Installation("B", other)]
    done = run_drift([subject], installations, [method], 1, Progress(disable=True))
    return {check.case: (check, duel) for _, duel, check in done}


@pytest.mark.parametrize(
    ("method", "output"), [("fit_coxnet", "coef"), ("cv_coxnet", "cv_se"), ("fit_cox", "se")]
)
def test_an_r_agrees_with_itself_and_a_planted_change_has_no_explanation(method, output):
    assert {check.verdict for check, _ in against(Altered(), method).values()} == {"agree"}
    found = against(Altered(method, output), method)
    verdicts = {check.verdict for case, (check, _) in found.items() if "grid" not in case}
    assert verdicts == {"disagree"}
    if method == "fit_coxnet":
        assert found["lasso, matched"][1].figures["matched"]["nearer"] == "A"


def test_what_one_lacks_is_not_run():
    checks = [check for check, _ in against(Altered(lacks="survival"), "logrank_test").values()]
    assert {(one.verdict, one.summary) for one in checks} == {("not run", "B lacks survival.")}


def drift(out, second, options):
    arguments = [str(find_r_home()), str(second), "--out", str(out), "--jobs", "1"]
    return CliRunner().invoke(app, ["drift", *arguments, *options.split()])


def test_the_report_names_no_folder_but_in_its_command(tmp_path):
    result = drift(tmp_path, find_r_home(), "--cohort tall --method logrank_test")
    assert result.exit_code == 0, result.output
    assert "The two agree" in result.output
    lines = (tmp_path / "report.md").read_text().splitlines()
    assert [line.split()[0] for line in lines if "/lib/" in line] == ["survparity"]


def test_a_folder_without_r_is_refused(tmp_path):
    result = drift(tmp_path / "out", tmp_path, "")
    assert result.exit_code == 2
    assert "holds no R" in result.output
    assert not list((tmp_path / "out").iterdir())


@needs_other_r
def test_the_known_changes_of_glmnet_are_shown_by_experiment(tmp_path):
    if not current_engine().versions()["glmnet"].startswith("4.1-6"):
        pytest.skip("Not run: the first R does not have glmnet 4.1-6")
    options = "--cohort ties_days --method fit_coxnet --method cv_coxnet"
    result = drift(tmp_path, OTHER_R_HOME, options)
    assert result.exit_code == 0, result.output
    summaries = pd.read_table(tmp_path / "comparisons.tsv", index_col="case")["summary"]
    assert "weighs its folds" in summaries["lasso, converged, each by its own convention"]
    assert "time unit" in summaries["lasso, converged, with tied times as given"]
    assert "time unit" in summaries["lasso, as users call R"]
    assert summaries["lasso, Efron ties, matched"].startswith("A: Efron ties need")
    assert pd.read_table(tmp_path / "defaults.tsv")["nearer"].tolist() == ["B"]
