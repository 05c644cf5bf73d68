"""The portals' own files, joined with no options."""

import gzip
import shutil

import pandas as pd
import pytest

from parity.cohorts import user_spec
from parity.readers import read_clinical
from python_impl.inputs.tables import InputError

SHEET = "File Name\tCase ID\tSample ID\tSample Type\n"


def star(first, second):
    return (
        "# gene-model: GENCODE v36\n"
        "gene_id\tgene_name\tgene_type\tunstranded\tstranded_first\ttpm_unstranded\n"
        f"N_unmapped\t\t\t99\t99\t\nENSG1\tA\tx\t{first}\t0\t0.5\nENSG2\tB\tx\t{second}\t0\t0.5\n"
    )


@pytest.fixture
def gdc(tmp_path):
    """Two tumours of p and its normal tissue, one of q sequenced twice, and a stray file."""
    rows = ["p\tp-a\tMetastatic", "p\tp-b\tPrimary Tumor", "p\tp-0\tSolid Tissue Normal"]
    rows += ["q\tq-a\tPrimary Tumor"] * 2
    names = [f"{n}.rna_seq.augmented_star_gene_counts.tsv" for n in range(6)]
    for n, name in enumerate(names):
        (tmp_path / "gdc" / f"id{n}").mkdir(parents=True)
        (tmp_path / "gdc" / f"id{n}" / name).write_text(star(n + 1, 10))
    listed = "".join(f"{name}\t{row}\n" for name, row in zip(names, rows, strict=False))
    (tmp_path / "sheet.tsv").write_text(SHEET + listed)
    (tmp_path / "clinical.tsv").write_text(
        "case_submitter_id\tvital_status\tdays_to_death\tdays_to_last_follow_up\ttreatment_type\n"
        "p\tDead\t30\t20\tdrug\np\tDead\t30\t20\tradiation\nq\tAlive\t'--\t40\tdrug\n"
    )
    return tmp_path


def test_a_gdc_folder_reaches_its_patients_through_the_sample_sheet(gdc):
    cohort = user_spec([gdc / "gdc"], [gdc / "clinical.tsv", gdc / "sheet.tsv"]).load()
    assert cohort.counts["ENSG1"].to_dict() == {"p-0": 3, "p-a": 1, "p-b": 2, "q-a": 4}
    assert cohort.clinical.to_dict("index") == {
        "p-b": {"time": 30, "event": 1},
        "q-a": {"time": 40, "event": 0},
    }
    assert [line.partition(" (")[0] for line in cohort.summary.left_out] == [
        "1 file not in the sample sheet",
        "1 file after the sample's first, by name",
        "1 row that only counts unassigned reads",
        "From the survival data: 1 sample of normal tissue",
        "From the survival data: 1 sample after the patient's first, by name",
    ]


def test_a_sample_sheet_alone_gives_a_design_also_from_inside_the_folder(gdc):
    assert not user_spec([gdc / "gdc"], [gdc / "sheet.tsv"]).has_survival
    shutil.move(gdc / "sheet.tsv", gdc / "gdc" / "gdc_sample_sheet.2020.tsv")
    cohort = user_spec([gdc / "gdc"], needs="counts", design=["Sample Type"]).load()
    assert cohort.design["Sample Type_Solid Tissue Normal"].tolist() == [1, 0, 0, 0]


def test_a_file_of_other_genes_and_a_lone_file_are_refused(gdc):
    (file,) = (gdc / "gdc" / "id3").iterdir()
    with pytest.raises(InputError, match="Give the folder"):
        user_spec([file])
    file.write_text(star(1, 2).rpartition("ENSG2")[0])
    with pytest.raises(InputError, match="does not list the same genes"):
        user_spec([gdc / "gdc"])


@pytest.fixture
def formats(data_folder):
    return data_folder / "formats"


@pytest.mark.real_data
def test_real_gdc_files(formats, tmp_path):
    cohort = user_spec([formats / "gdc"]).load()
    assert cohort.counts.shape == (1, 60_483)
    assert cohort.counts.loc["TCGA-33-6737-01A", "ENSG00000000003.13"] == 7390
    text = gzip.decompress((formats / "gdc" / "test_set_1.final.tsv.gz").read_bytes())
    (tmp_path / "a.rna_seq.augmented_star_gene_counts.tsv").write_bytes(text)
    counts = user_spec([tmp_path]).load().counts
    assert (counts.shape, counts.loc["a", "ENSG00000000003.15"]) == ((1, 96), 429)


@pytest.mark.real_data
def test_xena(formats):
    matrix, clinical = formats / "xena/miRNA_HiSeq_gene.gz", formats / "xena/KIRC_clinicalMatrix.gz"
    cohort = user_spec([matrix], [clinical], missing="drop_genes").load()
    table = pd.read_csv(clinical, sep="\t", index_col=0).loc[cohort.clinical.index]
    assert cohort.clinical.to_numpy().tolist() == table[["OS.time", "OS"]].to_numpy().tolist()
    assert set(cohort.clinical.index.str[13:]) == {"01"}
    assert "The values are assumed to be logarithms" in cohort.summary.credit


@pytest.mark.real_data
def test_firehose_archives(formats):
    clinical, counts = sorted((formats / "firehose").glob("*.tar.gz"))
    cohort = user_spec([counts], [clinical]).load()
    assert cohort.counts.loc["TCGA-A3-3307-01A-01T-0860-13", "hsa-let-7a-1"] == 5056
    assert cohort.clinical.loc["TCGA-A3-3307-01A-01T-0860-13"].tolist() == [1436, 0]
    assert not cohort.clinical.index.str[:12].has_duplicates
    array = user_spec(list((formats / "firehose").glob("*.data.txt"))).load().expression
    assert (array.shape, array["AACS"].item()) == ((1, 12_042), 6.6728836737407)


@pytest.mark.real_data
def test_cbioportal(formats, tmp_path):
    files = sorted((formats / "cbioportal").iterdir())
    patients, samples = map(read_clinical, files)
    assert (len(patients), len(samples)) == (185, 186)
    values = pd.DataFrame([[n / 7 for n in range(186)]], ["TP53"], samples["SAMPLE_ID"])
    values.to_csv(tmp_path / "x.csv")
    cohort = user_spec([tmp_path / "x.csv"], files).load()
    table = pd.read_csv(files[0], sep="\t", skiprows=4, index_col="PATIENT_ID")
    table = table[table["OS_MONTHS"] > 0]
    found = cohort.clinical.rename(index=lambda name: name[:12]).loc[table.index]
    assert len(cohort.clinical) == len(table)
    assert found["time"].tolist() == table["OS_MONTHS"].tolist()
    assert found["event"].tolist() == table["OS_STATUS"].str.endswith("DECEASED").tolist()
