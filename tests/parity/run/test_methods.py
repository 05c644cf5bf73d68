import csv
import re
from html import escape

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from typer.testing import CliRunner

import python_impl
from parity.cli import app
from parity.report import read_report

COUNTS = "--expression counts.csv"
RUNS = {
    "coxnet --folds 3": "coefficients",
    "nested-cv --outer-folds 3 --inner-folds 3": "genes",
    "cox": "coefficients",
    "nearest-neighbor": "predictions",
    "tgdr --subtype arm --tau 0.5 --max-steps 20": "coefficients",
    "cox-filter --subtype arm": "genes",
    "kaplan-meier --group arm": "samples",
    f"voom {COUNTS} --clinical clinical.csv --design arm --tmm": "genes",
    f"tmm {COUNTS}": "factors",
    "quantile-normalize --expression x.csv": "expression",
    "integrative-correlation --expression x.csv --expression other.csv": "genes",
}


def assert_names_stay_text(bench, name):
    with (bench.out / f"{name}.tsv").open() as stream:
        cells = {cell for row in csv.reader(stream, delimiter="\t") for cell in row}
    assert {"<script>", "'=1+1", '"); quit()'} <= cells
    for path in bench.out.glob("*.tsv"):
        assert not re.search(r'(?m)(^|\t)"?=', path.read_text())
    for path in bench.out.rglob("*.html"):
        assert "<script" not in path.read_text()


@pytest.mark.parametrize("line", RUNS)
def test_names_stay_text_and_the_page_has_a_plot(bench, line):
    assert "Parity was not checked. --parity off" in bench.run(line)
    assert_names_stay_text(bench, RUNS[line])
    assert "<svg" in bench.page
    assert "Parity was not checked" in bench.page


@pytest.mark.r
@pytest.mark.parametrize("line", RUNS)
def test_r_gives_the_same_table_and_a_validation_report(bench, line):
    bench.run(line)
    ours = bench.table(RUNS[line])
    assert "Parity holds" in bench.run(line, "--backend", "r", parity="quick")
    assert "Computed in R" in bench.page
    assert_names_stay_text(bench, RUNS[line])
    # At its defaults glmnet stops short of the optimum.
    limit = 5e-3 if line.startswith(("coxnet", "nested")) else 1e-6
    pd.testing.assert_frame_equal(bench.table(RUNS[line]), ours, atol=limit, rtol=0)
    report = read_report(bench.out / "parity" / "report.json")
    assert report.reference == "live"
    assert report.cohorts[0].samples == (48 if line.startswith("nearest") else 60)


def test_coxnet_writes_the_fit_of_its_options_and_no_test_of_its_groups(bench):
    line = "coxnet --alpha 0.5 --folds 4 --seed 3 --choose 1se --ties efron --measure concordance"
    said = bench.run(line)
    data = bench.x, bench.time, bench.event
    fit = python_impl.cv_coxnet(
        *data, alpha=0.5, folds=4, seed=3, ties="efron", measure="concordance", n_jobs=1
    )
    coef = python_impl.coxnet_coef(fit.path, fit.lambda_1se)
    written = bench.table("coefficients").set_index("gene")["coef"]
    assert_allclose(written.reindex(coef.index, fill_value=0), coef, atol=1e-9)
    assert_allclose(bench.table("cv")["cv_mean"], fit.cv_mean)
    path = bench.table("path")
    assert_allclose(path[path["lambda"] == path["lambda"].min()]["coef"], fit.path.coef.iloc[:, -1])
    risk = bench.table("risk")
    assert_allclose(risk["risk"], bench.x @ coef)
    assert (risk["group"] == "high risk").equals(risk["risk"] > risk["risk"].median())
    for text in (said, bench.page):
        assert "no test of the model" in text
        assert "p =" not in text
    assert f">{escape('<script>')}</li>" in bench.page


def test_nested_groups_come_from_held_out_risks(bench):
    bench.run("nested-cv --outer-folds 3 --inner-folds 4 --measure concordance --seed 2")
    options = {"outer_folds": 3, "inner_folds": 4, "measure": "concordance", "seed": 2}
    fit = python_impl.nested_cv_coxnet(bench.x, bench.time, bench.event, **options, n_jobs=1)
    risk = bench.table("risk")
    assert_allclose(risk["risk"], fit.risk, atol=1e-9)
    assert (risk["group"] == "high risk").tolist() == (fit.risk > 0).tolist()


@pytest.mark.parametrize("line", ["coxnet --folds 3 --choose 1se", "cox-filter --fdr 0.001"])
def test_an_empty_model_has_no_risk_groups(bench, line):
    bench.x.iloc[:, 3:].T.to_csv("x.csv", index_label="gene")
    assert "no risk groups" in bench.run(line)
    assert set(bench.table("risk")["risk"]) == {0}
    assert "Risk groups in" not in bench.page


def test_kaplan_meier_by_gene_is_the_hand_computed_curve(bench):
    bench.x.iloc[3:7].assign(G0=[1.3, 2.2, 2.8, 4.1]).T.to_csv("x.csv", index_label="gene")
    (bench.folder / "clinical.csv").write_text("id,time,status\nS0,5,1\nS1,9,0\nS2,1,1\nS3,2,1\n")
    bench.run("kaplan-meier --gene G0")
    curves = bench.table("survival_curves")
    assert curves["group"].tolist() == ["G0 above 2.5"] * 2 + ["G0 up to 2.5"] * 2
    assert curves["survival"].tolist() == [0.5, 0, 0.5, 0.5]
    expected, variance = 1 / 2 + 1 / 3, 1 / 4 + 2 / 9
    assert_allclose(bench.table("logrank")["statistic"], (2 - expected) ** 2 / variance)


def test_kaplan_meier_by_group_needs_no_expression_file(bench):
    (bench.folder / "c.csv").write_text("time,status,arm\n5,1,a\n9,0,a\n1,1,b\n2,1,b\n5,NA,a\n")
    line = "run kaplan-meier --clinical c.csv --out out --parity off"
    result = CliRunner().invoke(app, f"{line} --group arm")
    assert "1 sample with no survival time or status (row 5)" in result.output
    assert bench.table("survival_curves")["survival"].tolist() == [0.5, 0.5, 0.5, 0]
    assert "--expression FILE" in CliRunner().invoke(app, f"{line} --gene G0").output


def test_what_a_method_leaves_out_is_counted_on_screen_and_on_the_page(bench):
    bench.x.assign(flat=1.5).T.to_csv("x.csv", index_label="gene")
    for text in (bench.run("nearest-neighbor --similarity spearman"), bench.page):
        assert "12 samples censored" in text
        assert "1 gene constant" in text
    dead = bench.event == 1
    fit = python_impl.nearest_neighbor_survival(
        bench.x[dead], bench.time[dead], similarity="spearman"
    )
    assert bench.table("predictions")["neighbor"].tolist() == fit.neighbor.tolist()


def test_voom_filters_scales_and_ranks(bench):
    said = bench.run(f"voom {COUNTS} --clinical clinical.csv --design arm --tmm --min-count 10")
    counts = bench.counts.loc[:, bench.counts.mean() >= 10]
    assert f"{80 - counts.shape[1]} genes with a mean count below 10" in said
    assert "The baseline of 'arm' is '<script>'" in said
    sizes = counts.sum(axis=1) * python_impl.tmm_factors(counts)
    expected = np.log2((counts + 0.5).div(sizes + 1, axis=0) * 1e6)
    assert_allclose(bench.table("log_cpm").set_index("gene").T.loc[counts.index], expected)
    top = bench.table("genes").head(3)
    assert set(top["gene"]) == set(counts.columns[:3])
    assert_allclose(top["log_fc"], np.log2(6), atol=0.4)


def test_counts_are_logged_before_quantile_normalisation(bench):
    assert "taken as log2 counts per million" in bench.run(f"quantile-normalize {COUNTS}")
    logs = np.log2((bench.counts + 0.5).div(bench.counts.sum(axis=1) + 1, axis=0) * 1e6)
    written = bench.table("expression").set_index("gene").T
    assert_allclose(written, python_impl.quantile_normalize(logs))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cox --gene TP53", "'TP53' is not among the genes kept"),
        ("cox --expression counts.csv --clinical clinical.csv", "cannot bear 80 genes on 48"),
        ("coxnet --subtype arm", "--subtype has no effect on coxnet"),
        ("kaplan-meier --group arm --gene G0", "only one of"),
        ("voom --expression x.csv", "voom needs counts"),
        ("integrative-correlation --expression x.csv", "Give two studies"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(bench, line, message):
    assert message in bench.run(line, code=2)
    assert not bench.out.exists()
