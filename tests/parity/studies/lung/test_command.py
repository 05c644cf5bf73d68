"""`survparity study lung` on synthetic files in the layouts that users have."""

import gzip
import shutil

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from parity.cli import app
from parity.studies.lung.synthetic import synthetic_cohort

GENES = 60
HISTOLOGY = {"AC": "adenocarcinoma", "SCC": "squamous cell carcinoma"}
SERIES, ANNOTATION = "GSE50081_series_matrix.txt.gz", "GPL570.annot.gz"
# A gene that is planted as prognostic, under a name that is markup and a formula.
ODD = "=<b>G006"


def symbols(cohort):
    return [ODD if gene == "G006" else gene for gene in cohort.expression.columns[:GENES]]


def write_series(folder):
    cohort = synthetic_cohort("microarray")
    samples = [f"GSM{number}" for number in range(len(cohort.clinical))]
    histology = ["squamous cell carcinoma X2", *cohort.subtype.map(HISTOLOGY)[1:]]
    about = [
        ["!Sample_geo_accession", *samples],
        ["!Sample_status", *["Public"] * len(samples)],
        *(
            ["!Sample_characteristics_ch1", *(f'"{name}: {value}"' for value in values)]
            for name, values in [
                ("histology", histology),
                ("survival time", cohort.clinical["time"] / 365),
                ("status", np.where(cohort.clinical["event"], "dead", "alive")),
            ]
        ),
    ]
    probes = pd.Index([f"{number}_at" for number in range(GENES + 2)], name="ID_REF")
    values = pd.DataFrame(cohort.expression.to_numpy().T[: len(probes)], probes, samples)
    text = '!Series_title\t"Synthetic"\n' + "".join("\t".join(line) + "\n" for line in about)
    text += "!series_matrix_table_begin\n" + values.to_csv(sep="\t") + "!series_matrix_table_end\n"
    (folder / SERIES).write_bytes(gzip.compress(text.encode()))
    table = pd.DataFrame({"ID": probes, "Gene symbol": [*symbols(cohort), "G002///G003", ""]})
    text = "^Annotation\n!platform_table_begin\n" + table.to_csv(sep="\t", index=False)
    (folder / ANNOTATION).write_bytes(gzip.compress(f"{text}!platform_table_end\n".encode()))


def write_xena(folder):
    cohort = synthetic_cohort("rnaseq_all")
    number = np.arange(len(cohort.clinical))
    barcodes = pd.Index([f"TCGA-{n % 7:02}-{n:04}-01A" for n in number], name="sample")
    genes = pd.Index([f"ENSG{n:011}.1" for n in range(GENES)], name="Ensembl_ID")
    logs = pd.DataFrame(np.log2(cohort.counts.to_numpy()[:, :GENES].T + 1), genes, barcodes)
    logs.loc["ENSG_WITHOUT_SYMBOL"] = np.log2(2 + number % 9)
    outcome = {"OS.time": cohort.clinical["time"], "OS": cohort.clinical["event"].astype(int)}
    survival = pd.DataFrame(outcome).set_axis(barcodes)
    stage = np.where(number % 5 == 0, "Stage IV", "Stage IB")
    for subtype, project in [("AC", "TCGA-LUAD"), ("SCC", "TCGA-LUSC")]:
        own = (cohort.subtype == subtype).to_numpy()
        about = {"project_id.project": project, "ajcc_pathologic_stage.diagnoses": stage}
        tables = {
            "star_counts": logs.loc[:, own],
            "survival": survival[own],
            "clinical": pd.DataFrame(about, barcodes)[own],
        }
        for kind, table in tables.items():
            table.to_csv(folder / f"{project}.{kind}.tsv.gz", sep="\t")
    names = pd.DataFrame({"id": genes, "gene": symbols(cohort)})
    names.to_csv(folder / "gencode.v36.annotation.gtf.gene.probemap", sep="\t", index=False)


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    write_series(folder)
    write_xena(folder)
    (folder / "sets.gmt").write_text(f"planted\t\t{ODD}\tG001\tG011\tG016\nother\t\tG050\tG051\n")
    return folder


@pytest.fixture
def data(downloads, tmp_path):
    return shutil.copytree(downloads, tmp_path / "data")


def study(out, *options):
    words = ["study", "lung", "--out", out, "--permutations", 2, "--jobs", 1, *options]
    return CliRunner().invoke(app, list(map(str, words)))


def read(out, name):
    return pd.read_csv(out / f"{name}.tsv", sep="\t")


@pytest.mark.r
def test_the_full_series_gives_the_papers_design_in_both_backends(data, tmp_path):
    out = tmp_path / "out"
    ran = study(out, "--data", data, "--gene-sets", data / "sets.gmt")
    assert ran.exit_code == 0, ran.output
    page = (out / "report.md").read_text()
    assert "R and Python agree on the genes and tuning of all 8 fits" in page
    assert "R and Python agree on the genes that tell AC from SCC" in page
    assert "Of 20 fits" in page, "The sweep's last cut-off is Table 1 again"
    assert "microarray has 169 patients (118 AC, 51 SCC" in page
    assert "RNA-seq has 200 patients" in page
    assert "RNA-seq has 250 patients" in page
    assert f"Of {GENES} common genes, 30 are above the 0.5 quantile" in page
    assert "70.10/86.06" in page
    assert "Stand-in" not in page

    table = read(out, "table_1")
    assert set(table["design"]) == {"The paper's design"}
    assert (table["logrank_is_valid"] == table["judged_on"].str.contains("as test")).all()
    in_r = table[table["source"] == "R"].drop(columns="source")
    in_python = table[table["source"] == "Python"].drop(columns="source")
    in_python = in_python[~in_python["judged_on"].str.contains(",")]
    assert len(in_r) == 16
    pd.testing.assert_frame_equal(*(one.reset_index(drop=True) for one in (in_r, in_python)))
    assert len(read(out, "permutations")) == 8 * 2
    chosen = in_python.query("genes > 0 and logrank_is_valid")
    drawn = read(out, "random_genes")
    assert drawn["genes_SCC"].tolist() == chosen["genes_SCC"].repeat(2).tolist()
    assert read(out, "sensitivity")["candidates"].tolist()[::4] == [30, 24, 18, 12, 6, 6]
    assert "planted" in read(out, "enrichment")["set"].tolist()

    html = (out / "report.html").read_text()
    assert "<svg" in html
    assert ODD not in html
    assert "=&lt;b&gt;G006" in html
    assert f"'{ODD}" in read(out, "signatures")["gene"].tolist()


def test_adenocarcinoma_alone_gives_two_named_stand_ins(data, tmp_path):
    series = gzip.decompress((data / SERIES).read_bytes())
    (data / SERIES).write_bytes(gzip.compress(series.replace(b"squamous", b"large")))
    ran = study(tmp_path, "--data", data, "--no-r")
    assert ran.exit_code == 0, ran.output
    table = read(tmp_path, "table_1").groupby("design")["genes_SCC"]
    assert (table.count() > 0).to_dict() == {
        "Stand-in: AC only": False,
        "Stand-in: TCGA halves": True,
    }
    page = (tmp_path / "report.md").read_text()
    assert "R was not run" in page
    assert "R and Python agree" not in page


def test_without_data_the_cohorts_are_synthetic_and_the_planted_genes_are_found(tmp_path):
    ran = study(tmp_path, "--no-r")
    assert ran.exit_code == 0, ran.output
    page = (tmp_path / "report.md").read_text()
    assert "on synthetic data" in page.splitlines()[0]
    assert "70.10/86.06" not in page
    genes = read(tmp_path, "signatures").query("part == 'A' and subtype == 'AC'")
    strongest = genes.loc[genes["coef_per_sd"].abs().groupby(genes["method"]).idxmax()]
    assert set(strongest["gene"]) <= {"G001", "G006"}
    markers = read(tmp_path, "differing_genes")["gene"]
    assert sorted(markers) == [f"G{number:03}" for number in range(41, 51)]


def no_deaths_in_scc(data):
    path = data / "TCGA-LUSC.survival.tsv.gz"
    pd.read_csv(path, sep="\t").assign(OS=0).to_csv(path, sep="\t", index=False)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: (data / ANNOTATION).unlink(), "no genes in common"),
        (lambda data: (data / "sets.gmt").write_text("a\t\t7157\n"), "GMT file of gene symbols"),
        (lambda data: [f.unlink() for f in data.glob("TCGA*")], "no RNA-seq cohort for part A"),
        (no_deaths_in_scc, "on RNA-seq: subtype 'SCC' has no events"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(data, tmp_path, spoil, message):
    spoil(data)
    ran = study(tmp_path / "out", "--data", data, "--gene-sets", data / "sets.gmt", "--no-r")
    assert ran.exit_code == 2
    assert message in ran.output
    assert not list(tmp_path.glob("out/*"))
