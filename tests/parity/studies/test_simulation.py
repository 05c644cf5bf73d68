from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

import python_impl
from parity.cli import app
from parity.studies.backends import Backends
from parity.studies.simulation.analysis import (
    MEASURES,
    analyse,
    measure,
    published,
    simulate,
    summarise,
)
from parity.studies.simulation.design import (
    FILTER,
    MARKERS,
    SCENARIOS,
    TGDR,
    draw_replicate,
)
from parity.studies.simulation.pools import real_pool, synthetic_pool
from python_impl import InputError

GENE_TABLE = "tcga_lung/genes_gencode_v22.tsv.gz"
POOL = synthetic_pool(1)
IDS = [f"ID{number}" for number in range(110)]
SYMBOLS = {"ID7": "CERCAM", "ID3": "ITGA5", "ID50": "MTHFD1L", "ID0": "PLOD1", "gone": "PLOD1"}


def study(out, *options):
    arguments = ["study", "simulation", "--out", str(out), "--jobs", "1", *map(str, options)]
    return CliRunner().invoke(app, arguments)


def write_cohort(folder, genes=IDS, symbols=SYMBOLS, sizes=(130, 45), names=("LUAD", "LUSC")):
    samples = [f"S{number}" for number in range(sum(sizes))]
    values = np.random.default_rng(0).normal(size=(len(genes), len(samples)))
    pd.DataFrame(values, genes, samples).to_csv(folder / "x.csv")
    clinical = {"days": 1 + np.arange(len(samples)), "dead": 1, "type": np.repeat(names, sizes)}
    pd.DataFrame(clinical, pd.Index(samples, name="id")).to_csv(folder / "clinical.csv")
    (folder / "cohorts.toml").write_text(
        '[tcga_lung]\nexpression = "x.csv"\nscale = "log"\nclinical = "clinical.csv"\n'
        'time = "days"\nevent = "dead"\nsubtype = "type"\n'
    )
    if symbols:
        (folder / GENE_TABLE).parent.mkdir()
        table = pd.Series(symbols, name="gene").rename_axis("gene_id")
        table.to_csv(folder / GENE_TABLE, sep="\t")
    return folder


def test_a_replicate_has_the_shape_of_the_papers():
    drawn = draw_replicate(POOL, SCENARIOS[0], 1, 0)
    assert drawn.subtype.value_counts().to_dict() == {"AC": 127, "SCC": 42}
    assert (drawn.x.index.nunique(), drawn.x.columns.nunique()) == (169, 100)
    assert list(drawn.x.columns[:4]) == ["G001", "G021", "G041", "G061"]
    np.testing.assert_allclose(drawn.x.agg(["mean", "std"]).T, [[0, 1]] * 100, atol=1e-12)


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda one: one.name)
def test_survival_has_the_stated_effects_and_censoring(scenario):
    draws = [draw_replicate(POOL, scenario, 1, number) for number in range(60)]
    x = np.vstack([one.x.iloc[:, :4] for one in draws])
    time, event, subtype = (
        np.concatenate([getattr(one, field) for one in draws])
        for field in ("time", "event", "subtype")
    )
    assert event.mean() == pytest.approx(0.7, abs=0.015)
    for name, effects in scenario.effects.items():
        own = subtype == name
        fit = python_impl.fit_cox(x[own], time[own], event[own])
        np.testing.assert_array_less(abs(fit.coef - effects), 3.5 * fit.se)


def test_constant_genes_are_never_selected():
    expression = POOL.expression.copy()
    expression.iloc[:, 4:] = 0.1
    answers = analyse(python_impl, replace(POOL, expression=expression), SCENARIOS[1], 1, 0)
    assert set(answers["false_genes"]) == {0}
    assert answers.query("subtype == 'AC'")["selected"].min() > 0


def test_a_list_is_measured_against_the_markers_that_act():
    selected = pd.Series([True, False, True, False, True, False], list("abcdef"))
    found = measure(selected, (1.0, 0.2, 0, 0))
    assert [found[key] for key in MEASURES] == [100, 0, 100, 0, 3, 2, 200 / 3, 50]
    assert found["genes"] == "a, c, e"
    assert measure(selected & False, (1.0, 0.2, 0, 0))["false_share_percent"] == 0


def test_the_error_is_that_of_the_mean():
    answers = pd.DataFrame({"method": TGDR, "subtype": "AC"} | dict.fromkeys(MEASURES, (1, 2, 6)))
    row = summarise(answers).loc[TGDR, "AC", "selected"]
    assert row.tolist() == pytest.approx([3, 3, np.sqrt(7 / 3)])


def test_the_papers_figures_keep_their_places():
    first, second = (published(scenario)["mean"] for scenario in SCENARIOS)
    assert first[TGDR, "SCC", "gene_4_percent"] == 26
    assert second[FILTER, "SCC", "selected"] == 31.33


def test_replicates_follow_the_seed_and_not_their_count_or_the_threads():
    one, two, other = (
        simulate(Backends(n_jobs=jobs), POOL, seed, count, 1).runs[0].python
        for jobs, seed, count in [(1, 1, 1), (2, 1, 2), (1, 2, 1)]
    )
    assert one.equals(two[:4])
    assert one["genes"].tolist() != two["genes"][4:].tolist()
    assert not one.equals(other)


def test_markers_are_found_through_the_gene_table(tmp_path):
    pool = real_pool(write_cohort(tmp_path))
    assert list(pool.expression.columns[:5]) == ["ID7", "ID3", "ID50", "ID0", "ID1"]
    assert pool.subtype.value_counts().to_dict() == {"AC": 130, "SCC": 45}
    assert GENE_TABLE in pool.summary.hashes


def test_genes_named_by_symbol_need_no_table(tmp_path):
    folder = write_cohort(tmp_path, [*IDS, *MARKERS[::-1]], None, names=("AC", "SCC"))
    assert tuple(real_pool(folder).expression.columns[:4]) == MARKERS


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"symbols": None}, "0 genes with the symbol CERCAM.*read from"),
        ({"genes": IDS[1:]}, "0 genes with the symbol PLOD1"),
        ({"symbols": SYMBOLS | {"ID9": "ITGA5"}}, "2 genes with the symbol ITGA5"),
        ({"genes": IDS[:99]}, "95 genes besides the markers"),
        ({"sizes": (130, 41)}, "41 samples of subtype LUSC or SCC, and a replicate needs 42"),
        ({"names": ("one", "two")}, "Its subtypes are one, two"),
    ],
)
def test_a_cohort_that_cannot_serve_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        real_pool(write_cohort(tmp_path, **options))


def test_a_refusal_writes_nothing(tmp_path):
    result = study(tmp_path / "out", "--no-r", "--data", write_cohort(tmp_path, symbols=None))
    assert result.exit_code == 2
    assert "0 genes with the symbol CERCAM" in result.output
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.parametrize("replicates", [1, 3])
def test_without_r_the_page_shows_pythons_figures_and_says_whose_they_are(tmp_path, replicates):
    assert study(tmp_path, "--no-r", "--replicates", replicates).exit_code == 0
    page = (tmp_path / "report.md").read_text()
    for words in ("The effect sizes are ours", "R was not run", "synthetic expression", "took"):
        assert words in page
    assert not any(words in page for words in ("nan", "agree", "CERCAM"))
    rows = pd.read_csv(tmp_path / "replicates.tsv", sep="\t")
    assert len(rows) == replicates * 8
    sizes = rows.query("scenario == 2 and method == @TGDR and subtype == 'SCC'")["selected"]
    assert f"| SCC | Number of genes selected |  | 4.14 | {sizes.mean():.2f} " in page


@pytest.mark.r("survival")
def test_r_runs_the_first_replicates_and_a_difference_is_shown(tmp_path, monkeypatch):
    options = "--replicates", 2, "--r-replicates", 1
    assert study(tmp_path, *options).exit_code == 0
    page = (tmp_path / "report.md").read_text()
    assert page.count("R and Python agree") == 2
    assert "| Python, 2 replicates | R, first 1 | Python, first 1 |" in page
    sound = python_impl.cv_cox_tgdr

    def faulty(*data, **keywords):
        fit = sound(*data, **keywords)
        return replace(fit, coef=fit.coef + 1e-16)

    monkeypatch.setattr(python_impl, "cv_cox_tgdr", faulty)
    result = study(tmp_path, *options)
    assert (result.exit_code, result.output.count("R and Python differ")) == (1, 2)
    assert (tmp_path / "report.md").read_text().count("R and Python differ") == 2


@pytest.mark.real_data
def test_the_markers_in_tcga(data_folder):
    ids = real_pool(data_folder).expression.columns[:4].str.split(".").str[0]
    assert list(ids) == ["ENSG00000167123", "ENSG00000161638", "ENSG00000120254", "ENSG00000083444"]
