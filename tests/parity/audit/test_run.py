import re
import subprocess
import sys
from pathlib import Path

import pytest
from rich.progress import Progress
from typer.testing import CliRunner

import r_reference
from parity.audit.experiments import CAUSES
from parity.audit.methods import METHODS, RANKED
from parity.audit.port import open_port
from parity.audit.proof.faults import TEXTBOOK
from parity.audit.proof.seeds import proof_specs
from parity.audit.run import Battery, audit_port
from parity.cli import app
from parity.cohorts import chosen_specs
from parity.comparison.evidence import Outcome, Verdict
from parity.report import read_report
from parity.store import CachedEngine
from r_reference import current_engine

MANUAL = (Path(__file__).parents[3] / "docs/audit.md").read_text("utf-8")
BOOK = (
    f"import runpy, types\nbook = types.SimpleNamespace(**runpy.run_path({str(TEXTBOOK[0])!r}))\n"
)
EFRON = f"""{BOOK}
def fit_coxnet(x, time, event, *, lambdas, ties):
    return book.fit_coxnet(x, time, event, lambdas=lambdas, ties="efron")["coef"]
"""
CV_AT_GIVEN_PENALTIES = f"""{BOOK}
def cv_coxnet(x, time, event, *, folds, lambdas):
    return book.cv_coxnet(x, time, event, folds=folds, lambdas=lambdas)
"""


def verdicts(report):
    return [check.verdict for check in report.checks]


def tall():
    return Battery.load(chosen_specs(None, ["tall"]), None)


def live(*names):
    specs = [spec for spec in proof_specs() if spec.name in names]
    return Battery.load(specs, CachedEngine(current_engine()))


def test_the_manuals_example_and_its_mended_form(write_port, tmp_path):
    example = re.search(r"```python\n(# my_port.py.*?)```", MANUAL, re.S)[1]
    out, options = tmp_path / "out", ["--reference", "recorded", "--cohort", "separable"]

    def run(source, *more):
        arguments = ["audit", write_port(source) + more[0], "--out", str(out), *options, *more[1:]]
        return CliRunner().invoke(app, arguments)

    result = run(example, ":concordance_index")
    assert result.exit_code == 1
    assert "Tied pairs are counted otherwise" in result.output
    assert "tied scores counted as wrong" in (out / "junit.xml").read_text()
    assert len(list((out / "smallest").iterdir())) == 3
    assert "R has not confirmed" in read_report(out / "report.json").audit.smallest[0].summary

    (out / "smallest/mine.txt").touch()
    mended = example.replace("(risk[:, None] > risk)", "(np.sign(risk[:, None] - risk) / 2 + 0.5)")
    result = run(mended.replace("concordance_index", "c"), ":c", "--method", "concordance_index")
    assert result.exit_code == 0
    assert [path.name for path in (out / "smallest").iterdir()] == ["mine.txt"]
    assert run(mended, ":absent").exit_code == 2


def test_the_manual_lists_every_method_output_and_cause():
    for method in METHODS.values():
        row = re.search(rf"\| `{method.name}\({', '.join(method.data)}\)`.*", MANUAL)[0]
        assert all(f"`{output}`" in row for output in method.outputs)
    assert all(f"| `{key}` |" in MANUAL for key in CAUSES)


def test_an_undeclared_convention_disagrees_and_the_judge_takes_a_side(audit):
    breslow, efron = audit(EFRON).checks
    assert breslow.verdict == Verdict.DISAGREE
    assert breslow.summary.startswith("Asked for Breslow ties, the port matches Efron, to ")
    assert "The judge finds R nearer the optimum" in breslow.summary
    assert (breslow.coverage.matched, breslow.coverage.judge_only) == (12, 0)
    assert (efron.verdict, efron.coverage.matched) == (Verdict.AGREE, 0)


def test_a_declaration_explains_only_the_gap_that_it_closes(audit):
    declared = "CONVENTIONS = ['efron_ties']\n"
    assert verdicts(audit(declared + EFRON)) == [Verdict.EXPLAINED, Verdict.AGREE]
    both = audit(declared + EFRON.replace("lambdas=lambdas", "lambdas=lambdas * 1.002")).checks[0]
    assert both.verdict == Verdict.DISAGREE
    assert both.finding.keys == ["efron_ties", "lambda_scale"] or not both.finding.closes


def test_what_a_port_does_not_name_is_not_run(audit):
    source = f"""{BOOK}
def fit_cox(x, time, event, **swallowed):
    return book.fit_cox(x, time, event, ties="efron")["coef"]
"""
    report = audit(source, "ties_days", "clinical")
    found = {(check.cohort, check.case): check.summary for check in report.checks}
    assert found["ties_days", "Breslow ties"] == "The port does not take ties."
    assert found["clinical", "Efron ties"] == "The port does not take weights, offset, strata."
    assert verdicts(report).count(Verdict.AGREE) == 1
    assert report.outcome == Outcome.HOLDS


def test_a_port_with_optional_lambdas_need_not_have_a_grid(audit):
    source = f"""{BOOK}
def fit_coxnet(x, time, event, *, lambdas=None):
    return book.fit_coxnet(x, time, event, lambdas=list(lambdas))
"""
    assert verdicts(audit(source))[:2] == [Verdict.AGREE, Verdict.NOT_RUN]


def test_a_grid_of_its_own_is_named_and_can_be_declared(audit):
    source = f"""{BOOK}
CONVENTIONS = ["own_grid"]
def fit_coxnet(x, time, event):
    return book.fit_coxnet(x, time, event, lambdas=np.geomspace(1, 0.01, 9))
"""
    check = audit(source).checks[0]
    assert (check.verdict, check.finding.keys) == (Verdict.EXPLAINED, ["own_grid"])


def test_cross_validation_on_the_default_grid_needs_no_live_r(audit):
    source = f"""{BOOK}
def cv_coxnet(x, time, event, *, folds=10, seed=0):
    return book.cv_coxnet(x, time, event, folds=folds)
"""
    assert verdicts(audit(source)) == [Verdict.AGREE, Verdict.NOT_RUN]
    assert "needs live R" in audit(CV_AT_GIVEN_PENALTIES).checks[0].summary


def test_nested_cross_validation_with_its_own_folds_is_not_compared(audit):
    source = """
def nested_cv_coxnet(x, time, event, *, outer_folds, inner_folds, n_lambdas, lambda_min_ratio):
    return x[:, 0]
"""
    (check,) = audit(source, "censored").checks
    assert (check.verdict, "inner_labels" in check.summary) == (Verdict.NOT_RUN, True)


@pytest.mark.r("glmnet", "survival")
def test_live_r_answers_questions_in_the_ports_terms(audit):
    assert audit(CV_AT_GIVEN_PENALTIES, battery=live("ties_days")).outcome == Outcome.HOLDS
    source = f"""{BOOK}
def fit_cox(x, time, event, *, ties, weights=None):
    return book.fit_cox(x, time, event, ties=ties, weights=WEIGHTS)
"""
    battery = live("clinical")
    right = audit(source.replace("WEIGHTS", "weights"), battery=battery)
    assert verdicts(right) == [Verdict.AGREE] * 2
    wrong = audit(source.replace("WEIGHTS", "None"), battery=battery)
    assert [check.finding.keys for check in wrong.checks] == [["ignored_argument"]] * 2


@pytest.mark.r("glmnet", "survival")
def test_the_smallest_input_shows_the_fault_without_survparity(audit, tmp_path):
    (smallest,) = audit(EFRON, battery=live("ties_days"), shrinks=True).audit.smallest
    assert "R has confirmed" in smallest.summary
    table, python, r = smallest.files.values()
    assert len(table.splitlines()) <= 1 + 10

    def numbers(program, text):
        assert not re.search(r"import (parity|python_impl)", text)
        (tmp_path / "script").write_text(text, "utf-8")
        printed = subprocess.run([program, tmp_path / "script"], capture_output=True, check=True)
        parts = printed.stdout.decode().split("expected")
        return [[float(n) for n in re.findall(r"-?\d+\.\d{4,}(?:e-?\d+)?", p)] for p in parts]

    (by_port, expected), (by_r,) = numbers(sys.executable, python), numbers("Rscript", r)
    assert [n for n in by_r if n] == pytest.approx([n for n in expected if n], rel=1e-6)
    assert by_port != pytest.approx(expected, abs=1e-4)


def test_penalties_that_are_handed_back_are_no_comparison(audit):
    source = "def fit_coxnet(x, time, event, *, lambdas): return {'lambdas': lambdas, 'coefs': 0}"
    report = audit(source)
    assert report.checks[0].summary == "The port returns none of coef, deviance_ratio."
    assert report.outcome == Outcome.INCOMPLETE


def test_an_answer_under_another_name_does_not_pass_on_what_comes_with_it(audit):
    source = """
def kaplan_meier(time, event): return {"time": np.unique(time), "surv": 0}
def logrank_test(time, event, group): return {"degrees_of_freedom": 2, "chisq": 0}
"""
    assert set(verdicts(audit(source))) == {Verdict.NOT_RUN}


def test_a_function_that_was_never_compared_leaves_the_audit_incomplete(audit):
    source = """
def roc_auc(label, s): return (np.sign(s[label == 1, None] - s[label == 0]) / 2 + 0.5).mean()
def logrank_test(time, event, group): raise NotImplementedError("Two groups only.")
"""
    report = audit(source)
    assert report.counts[Verdict.AGREE]
    assert (report.outcome, report.functions_not_compared) == (Outcome.INCOMPLETE, ["logrank_test"])


def test_a_constant_half_is_not_taken_for_rounding(audit):
    source = """
CONVENTIONS = ["precision"]
def concordance_index(time, event, risk): return 0.5
"""
    found = [(check.verdict, check.finding.keys) for check in audit(source, "censored").checks]
    assert found == [(Verdict.DISAGREE, [])] * 2


@pytest.mark.parametrize(
    ("rounded", "words"),
    [("s.round(3)", "6 decimals or fewer"), ("s.astype('f4')", "single precision")],
)
def test_scores_that_are_rounded_before_they_are_ranked_are_caught(audit, rounded, words):
    source = f"""import python_impl
def roc_auc(label, s): return python_impl.roc_auc(label, {rounded})
def concordance_index(t, e, s): return python_impl.concordance_index(t, e, {rounded})
"""
    report = audit(source, battery=tall())
    assert verdicts(report) == [Verdict.AGREE, Verdict.DISAGREE] * 3
    for check in report.checks[1::2]:
        assert check.finding.keys == ["precision"]
        assert f"rounded to {words}" in check.summary


@pytest.mark.r("survival", "pROC")
@pytest.mark.parametrize("method", RANKED)
def test_near_ties_leave_rs_answer_as_it_was(recorded, method):
    asked = recorded("separable", "clinical").questions(method, Progress(disable=True))
    crowded = [one.question for _, one in asked if one.case.name.endswith("with near ties")]
    assert len(crowded) == len(asked) / 2 > 0
    for question in crowded:
        theirs = getattr(r_reference, method)(**question.arguments)
        assert question.gap(question.method.read(theirs)).is_closed


def test_a_stray_nan_is_not_blamed_on_a_far_fetched_cause(audit):
    source = """
def kaplan_meier(time, event):
    times = np.unique(time)
    at_risk, deaths = (time >= times[:, None]).sum(1), (time == times[:, None]) @ event
    survival = np.cumprod(1 - deaths / at_risk)
    variance = np.cumsum(deaths / (at_risk * (at_risk - 1)))  # 0 / 0 at the last time.
    return {"survival": survival, "se": survival * variance**0.5}
"""
    (check,) = audit(source, battery=tall()).checks
    assert (check.verdict, check.finding.keys) == (Verdict.DISAGREE, [])


@pytest.mark.parametrize("spoil", ["v * np.nan", "v.ravel()[:0]"])
def test_a_senseless_answer_is_a_disagreement(audit, spoil):
    source = f"""
import python_impl
from parity.audit.methods import METHODS

def spoilt(name, *data, **options):
    outputs = METHODS[name].read(getattr(python_impl, name)(*data, **options))
    return {{key: {spoil} - 1 for key, v in outputs.items()}}

def fit_coxnet(x, t, e, *, lambdas): return spoilt("fit_coxnet", x, t, e, lambdas=lambdas)
def fit_cox(x, t, e): return spoilt("fit_cox", x, t, e)
def kaplan_meier(t, e): return spoilt("kaplan_meier", t, e)
def logrank_test(t, e, g): return spoilt("logrank_test", t, e, g)
def voom(counts, design): return spoilt("voom", counts, design)
"""
    assert set(verdicts(audit(source, "ties_days", "counts"))) == {
        Verdict.DISAGREE,
        Verdict.NOT_RUN,
    }


def test_a_tail_that_is_lost_in_one_minus_the_cdf_is_named(write_port):
    source = f"""import runpy
right = runpy.run_path({str(TEXTBOOK[1])!r})["logrank_test"]
def logrank_test(time, event, group):
    return {{"p_value": 1 - (1 - right(time, event, group)["p_value"])}}
"""
    battery = Battery.load(chosen_specs(None, ["separable"]), None)
    with open_port(write_port(source)) as port:
        check, _ = audit_port(port, battery, command="", shrinks=False).checks
    assert (check.verdict, check.finding.keys) == (Verdict.DISAGREE, ["precision"])
