import json
import re
from math import inf, isnan, nan

import pytest
from rich.cells import cell_len

from parity.comparison.evidence import (
    Call,
    CohortSummary,
    Coverage,
    GeneLists,
    Verdict,
)
from parity.report import read_report
from tests.parity.report.examples import (
    LOOSE,
    checked,
    measured,
    reported,
)
from tests.parity.report.reading import printed


def test_the_grid_shows_the_gravest_verdict_and_what_did_not_run(page):
    cohorts = [CohortSummary(name=n, title="", synthetic=n == "wide") for n in ("wide", "gbm")]
    report = reported(
        checked(Verdict.EXPLAINED),
        checked(Verdict.DISAGREE),
        checked(method="voom"),
        checked(Verdict.NOT_RUN, method="voom"),
        checked(Verdict.NOT_RUN, method="voom", cohort="gbm"),
        cohorts=cohorts,
    )
    assert page(report).rows[:3] == [
        ["Cohort", "Data", "fit_coxnet", "voom"],
        ["gbm", "real", "", "○"],
        ["wide", "synthetic", "✗", "✓○"],
    ]
    assert re.search(r"fit_coxnet +≈ 1 explained +✗ 1 disagree", printed(report))


@pytest.mark.parametrize(
    ("verdicts", "words"),
    [
        ([Verdict.AGREE, Verdict.EXPLAINED], "Parity holds."),
        ([Verdict.AGREE, Verdict.DISAGREE], "Parity fails. 1 check found a disagreement."),
        ([Verdict.ERROR, Verdict.ERROR], "incomplete. 2 checks ended in an error."),
        ([Verdict.NOT_RUN], "incomplete. Nothing was compared."),
        ([], "incomplete. Nothing was compared."),
    ],
)
def test_the_outcome_comes_with_its_reason(page, verdicts, words):
    report = reported(*map(checked, verdicts))
    assert words in page(report).text
    assert words in printed(report)


def test_a_recorded_reference_is_announced_before_the_grid(page):
    report = reported(checked(), reference="recorded", reference_note="R is missing.")
    top = page(report).text.split("Cohort")[0]
    for words in ("R was not run", "R is missing.", "glmnet 4.1-6"):
        assert words in top
    assert "R was not run" in printed(report)


def test_explained_errors_stand_apart_from_the_worst_error(page):
    explained = {"measurements": [measured(0.25, explained_by="loose")], "explanations": [LOOSE]}
    shown = page(
        reported(
            checked(measurements=[measured(1e-8), measured(3e-7, where="TP53")]),
            checked(Verdict.EXPLAINED, **explained),
            checked(Verdict.EXPLAINED, **explained),
        )
    )
    _, limit, worst, where, apart = shown.row("Coxnet coefficients")
    assert limit.startswith("1e-5")
    assert worst == "3e-7 ✓ within\nof 8,000 values"
    assert where == "1. fit_coxnet on wide: lasso\ncoefficients, TP53"
    assert apart == "2, up to 0.25"
    assert shown.row("Penalty grid")[2] == "not measured"
    assert shown.text.count(LOOSE.cause) == 1


@pytest.mark.parametrize("errors", [(1e-9, nan, inf), (nan, inf, 1e-9), (inf, 1e-9, nan)])
def test_nan_is_the_worst_error_and_survives_json(page, tmp_path, errors):
    shown = page(reported(checked(Verdict.DISAGREE, measurements=list(map(measured, errors)))))
    assert shown.row("Coxnet coefficients")[2].startswith("nan ✗ over")
    assert "coefficients: error inf (limit 1e-5)" in shown.text.split("Tolerances")[0]
    json.loads((tmp_path / "report.json").read_bytes(), parse_constant=pytest.fail)
    (check,) = read_report(tmp_path / "report.json").checks
    assert isnan(check.measurements[errors.index(nan)].worst)
    assert check.measurements[errors.index(inf)].worst == inf


def test_a_requirement_is_covered_only_by_a_check_that_compared_something(page):
    verdicts = [Verdict.AGREE, Verdict.NOT_RUN, Verdict.ERROR]
    shown = page(reported(*(checked(v, requirements=[f"R{n}"]) for n, v in enumerate(verdicts))))
    assert shown.row("R0")[1:] == ["✓ 1 agree", "fit_coxnet, lasso: 1"]
    assert all("not covered" in shown.row(key)[1] for key in ("R1", "R2", "R3"))


def test_gene_differences_and_penalty_counts_are_kept_apart(page):
    many = [f"G{n}" for n in range(9)]
    genes = GeneLists(
        penalties=9, penalties_differing=2, only_r=many, borderline=["B"], duplicates=[["C", "D"]]
    )
    shown = page(reported(checked(genes=genes, coverage=Coverage(matched=40, judge_only=60))))
    assert [row[1:] for row in shown.rows if row[0].startswith("1. ")] == [
        ["40", "60"],
        ["2 of 9", "", "G0, G1, G2, G3, G4, G5 and 3 more"],
        ["B"],
        ["C = D"],
    ]
    assert ", ".join(many) in shown.text


def test_the_summary_keeps_every_method_within_80_columns():
    cohort = "a_cohort_with_a_name_far_too_long_for_its_column"
    checks = [
        checked(verdict, method=f"method_{n}", cohort=cohort)
        for n in range(20)
        for verdict in (Verdict.AGREE, Verdict.NOT_RUN)
    ]
    text = printed(reported(*checks))
    assert max(map(cell_len, text.splitlines())) <= 80
    assert text.count("✓ 1 agree  ○ 1 not run") == 20


def test_methods_stand_in_their_own_order_and_unknown_ones_last(page):
    report = reported(*(checked(method=name) for name in ("mine", "roc_auc", "fit_coxnet")))
    assert page(report).rows[0][2:] == ["fit_coxnet", "roc_auc", "mine"]
    assert re.findall(r"(?m)^(\w+) +✓", printed(report)) == ["fit_coxnet", "roc_auc", "mine"]


def test_an_outcome_alone_is_not_said_to_have_no_genes(page):
    cohort = CohortSummary(name="own", title="", synthetic=False, samples=9, events=1)
    shown = page(reported(cohorts=[cohort]))
    assert shown.row("own (real)")[1] == "9\xa0samples\n1\xa0event"


def test_a_call_leaves_out_only_the_arguments_that_its_side_began_with_before(page):
    texts = ["f(<9, aa>, n=1, k=2)", "f(<9, aa>, n=3, k=2)", "f(<9, bb>, n=3, k=2)"]
    calls = [Call(side="r", text=text, seconds=0) for text in texts]
    calls.append(Call(side="python", text=texts[2], seconds=0))
    lines = page(reported(checked(calls=calls))).text.splitlines()
    shown = [line for line in lines if line.startswith("f(")]
    assert shown == [texts[0], "f(…, n=3, k=2)", texts[2], texts[2]]
