from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import python_impl
from parity.cli import app
from parity.cohorts import Cohort
from parity.cohorts.descriptions import SurvivalRecipe
from parity.comparison.evidence import CohortSummary
from parity.report.markdown import render_markdown
from parity.studies.backends import Backends
from parity.studies.gbm import inputs
from parity.studies.gbm.analysis import analyse
from parity.studies.gbm.conclusions import figure
from parity.studies.gbm.page import compose
from parity.studies.gbm.tables import all_tables

OWN = """
[mine]
expression = "HT_HG-U133A.gz"
scale = "log"
clinical = "GBM_survival.txt"
time = "OS.time"
event = "OS"
sample_pattern = "-01$"
"""
HOSTILE = "=<b>set"


def study(out, *options):
    words = ["study", "gbm", "--out", out, "--jobs", 1, "--repeats", 1, *options]
    return CliRunner().invoke(app, list(map(str, words)))


def table(out, name):
    return pd.read_csv(out / f"{name}.tsv", sep="\t")


@pytest.fixture
def xena(tmp_path, make_samples):
    """In Xena's layout: 40 deaths, 5 censored, a near copy of the first tumour, normal tissue."""
    samples = make_samples(45, 8, effect=1.5)
    patients = [f"TCGA-02-{number:04}" for number in range(45)]
    x = samples.x.set_axis([f"{patient}-01" for patient in patients]) + 8
    x.loc["TCGA-02-0000-02"], x.loc["TCGA-02-0001-11"] = x.iloc[0] * 1.01, x.iloc[1] + 1
    x.columns = ["FZD7|8324", *(f"G{number}|{number}" for number in range(1, 8))]
    x.T.rename_axis("sample").to_csv(tmp_path / "HT_HG-U133A.gz", sep="\t")
    rows = [*range(45), 0, 1]
    survival = {
        "sample": x.index,
        "_PATIENT": np.take(patients, rows),
        "OS": np.less(rows, 40).astype(int),
        "year": 1,
        "OS.time": samples.time.to_numpy()[rows],
    }
    pd.DataFrame(survival).to_csv(tmp_path / "GBM_survival.txt", sep="\t", index=False)
    (tmp_path / "set.gmt").write_text("MINE\t\tFZD7\tG1\t2\t3\tG4\tUNPUBLISHED\n")
    (tmp_path / "notes.gmt").write_text(f"{HOSTILE}\t\t8324\nOTHER\t\tG99\n")
    return tmp_path


@pytest.mark.r("glmnet")
def test_xenas_layout_under_both_backends(xena):
    out = xena / "out"
    sets = ["--gene-set", xena / "set.gmt", "--annotation", xena / "notes.gmt"]
    result = study(out, "--data", xena, *sets)
    assert result.exit_code == 0, result.output

    x = pd.read_csv(xena / "HT_HG-U133A.gz", sep="\t", index_col=0).T
    dead = pd.read_csv(xena / "GBM_survival.txt", sep="\t", index_col=0).iloc[[*range(40), 45]]
    x, time, patient = x.loc[dead.index], dead["OS.time"], dead["_PATIENT"]
    nearest = python_impl.nearest_neighbor_survival(x, time, patient=patient)
    errors = table(out, "nearest_neighbor").query("predictor == 'pearson 1-NN'")
    assert errors["backend"].tolist() == ["R", "Python"] * 2
    expected = [nearest.mean_absolute_difference] * 2
    assert errors["mean_absolute_difference"][:2].tolist() == pytest.approx(expected)

    whole_grid = python_impl.nested_cv_coxnet(
        x.iloc[:, :5], time, time > 0, patient=patient, n_jobs=1
    )
    coxnet = table(out, "coxnet").set_index(["genes", "patients", "backend"])
    found = coxnet["mean_correlation"]
    assert found["gene set", "deaths", "Python"] == pytest.approx(whole_grid.mean_correlation)
    assert found["gene set", "deaths", "R"] == pytest.approx(whole_grid.mean_correlation, abs=0.01)
    censored = coxnet["pooled_concordance"]["gene set"]
    assert 0.6 < censored["all", "Python"] != censored["deaths", "Python"]

    top = table(out, "genes").query("genes == 'gene set'").iloc[0]
    assert top[["gene", "folds_r", "folds_python"]].tolist() == ["FZD7|8324", 10, 10]
    assert top["named_in_paper"]
    assert top["effect_per_sd"] > 0
    assert top["annotation"] == f"'{HOSTILE}"
    bins = table(out, "histogram")
    assert bins["samples_r"].equals(bins["samples_python"])
    assert bins["samples_python"].sum() == 41
    assert bins["samples_python"][0] == ((nearest.predicted - time).abs() < bins["to"][0]).sum()
    repeats = table(out, "repeats")
    assert repeats["genes"].tolist() == ["all genes", "gene set", "random sets"]
    np.testing.assert_allclose(repeats["score"], repeats["mean_correlation_with_zeros"])

    html = (out / "report.html").read_text()
    assert "u133a_full" in html
    assert 'cv.glmnet(x[train, ], y[train, ], family = "cox"' in (out / "report.md").read_text()
    assert HOSTILE not in html
    assert not any("UNPUBLISHED" in file.read_text() for file in out.iterdir())


@pytest.mark.r("glmnet")
@pytest.mark.parametrize(
    ("method", "field", "topic"),
    [
        ("nearest_neighbor_survival", "similarity", "mine, pearson 1-NN"),
        ("median_patient_survival", "predicted", "1 of 5 comparisons: mine, median."),
    ],
)
def test_a_difference_from_r_is_on_the_page_and_exits_1(xena, monkeypatch, method, field, topic):
    sound = getattr(python_impl, method)

    def faulty(*data, **keywords):
        result = sound(*data, **keywords)
        return replace(result, **{field: getattr(result, field) * (1 + 1e-6)})

    monkeypatch.setattr(python_impl, method, faulty)
    (xena / "cohorts.toml").write_text(OWN)
    result = study(xena / "out", "--data", xena, "--cohort", "mine")
    assert result.exit_code == 1, result.output
    assert topic in result.output
    assert "R and Python differ" in (xena / "out/report.md").read_text()


def test_a_fold_with_genes_but_one_risk_is_counted_and_scores_zero(make_samples):
    samples = make_samples(40, 5, effect=0)
    # One gene varies, in a few early deaths, of which many held-out folds have none.
    x = samples.x * 0 + np.arange(5)
    x["G0"] = samples.time.rank(method="first").isin([1, 2, 3, 5, 6, 8]).astype(float)
    clinical = pd.DataFrame({"time": samples.time, "event": 1.0})
    summary = CohortSummary(name="rare", title="Rare genes", synthetic=True)
    cohort = inputs.prepare(Cohort(summary, x, clinical), None, "days")
    found = analyse(cohort, Backends(), seed=1, repeats=1)
    fit = found.by_genes[inputs.ALL_GENES].coxnet.python.fit
    level = (fit.risk.groupby(fit.folds).nunique() == 1).sum() - fit.empty_folds
    page = render_markdown(list(compose([found], None, {}, "")))
    assert level > 0
    assert f"no correlation, left out | not given | not run | {level} |" in page
    (row,) = all_tables([found], {})["repeats"].itertuples()
    assert row.mean_correlation_with_zeros < row.score < 0
    assert f"| All genes | {figure(row.score)} (SD" in page
    assert f"The difference is {figure(row.score)} " in page


def test_a_users_cohort_without_r_or_a_gene_set(xena, monkeypatch):
    monkeypatch.setenv("PATH", str(xena / "nothing"))
    monkeypatch.delenv("R_HOME", raising=False)
    (xena / "cohorts.toml").write_text(OWN)
    result = study(xena / "out", "--data", xena)
    assert result.exit_code == 0, result.output
    page = (xena / "out/report.md").read_text()
    assert "R was not run" in page
    assert "| 1-NN by Pearson, all 8 genes | 386.2 | not run |" in page
    assert "No gene set was given" in page
    assert "in the cohort's unit of time" in page
    assert set(table(xena / "out", "coxnet")["backend"]) == {"Python"}
    assert table(xena / "out", "genes")["folds_r"].isna().all()


def test_without_data_the_cohort_is_synthetic_and_jobs_change_nothing(tmp_path, monkeypatch):
    small = SurvivalRecipe(patients=32, genes=6, censored=0, effects=[0.0])
    monkeypatch.setattr(
        inputs, "_SYNTHETIC", inputs._SYNTHETIC.model_copy(update={"survival": small})
    )
    for jobs in "12":
        result = study(tmp_path / jobs, "--no-r", "--jobs", jobs)
        assert result.exit_code == 0, result.output
    page = (tmp_path / "1/report.md").read_text()
    assert "on synthetic data" in page.splitlines()[0]
    assert "The set holds all of the cohort's genes" in page
    for file in (tmp_path / "1").glob("*.tsv"):
        assert file.read_text() == (tmp_path / "2" / file.name).read_text()


@pytest.mark.parametrize(
    ("file", "text", "options", "message"),
    [
        ("set.gmt", "A\t\tENSG1\tG1\n", "--gene-set set.gmt", "has 1 of the genes of A"),
        ("set.gmt", "A,B\n", "--annotation set.gmt", "line 1"),
        ("set.gmt", "", "--gene-set absent.gmt", "absent.gmt"),
        ("set.gmt", "", "--cohort rnaseq", "no cohort 'rnaseq'. Choose from u133a_full"),
        ("cohorts.toml", OWN + 'dead = "0"\nalive = "1"', "", "has 5 patients who died"),
        ("cohorts.toml", OWN.replace('"OS.time"', '"year"'), "", "same time for every death"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(
    xena, monkeypatch, file, text, options, message
):
    monkeypatch.chdir(xena)
    (xena / file).write_text(text)
    result = study("out", "--data", ".", *options.split())
    assert result.exit_code == 2
    assert message in result.output
    assert not (xena / "out").exists()
