import hashlib

import numpy as np
import pytest

from parity.cohorts import real_specs
from python_impl.inputs.tables import InputError

COUNTS = "gene,A,B,C\nhigh,999990,499999,7\nlow,9,0,0\nnone,0,0,0\n"
GROUPS = "id,days,dead,kind\nA,10,1,01\nB,20,0,01\nC,30,1,11\n"


def test_samples_are_joined_by_name_and_linear_values_are_logged(load, tmp_path):
    cohort = load(scale="linear")
    assert cohort.expression.to_numpy().tolist() == [[0, 3, 1], [1, 2, 1], [2, 1, 4]]
    assert cohort.clinical.to_dict("list") == {"time": [10, 20, 30], "event": [1, 0, 1]}
    summary = cohort.summary
    assert (summary.samples, summary.genes, summary.events, summary.left_out) == (3, 3, 2, [])
    assert summary.hashes["x.tsv"] == hashlib.sha256((tmp_path / "x.tsv").read_bytes()).hexdigest()


def test_the_input_hash_follows_the_prepared_data_and_not_the_files(load):
    clean = load().summary.hashes
    reordered = load(table="id\tdead\tdays\nA\t1.0\t10\nB\t0.0\t20\nC\t1.0\t30\n").summary.hashes
    assert reordered["clinical.csv"] != clean["clinical.csv"]
    assert reordered["input"] == clean["input"] != load(scale="linear").summary.hashes["input"]


def test_everything_left_out_is_counted_with_its_reason(load):
    cohort = load(
        "gene,A2,A1,B1,C1,D1,E1,F1,G1,H9\n"
        "kept,1,2,3,4,5,6,7,8,NA\ngap,1,NA,3,4,5,6,7,8,9\nflat,0,1,1,0,0,0,0,0,0\n",
        "x,id,days,dead,kind\n,A,5,1,a\n,B,6,0,b\n,C,0,1,a\n,D,[Not Available],1,a\n"
        ",E,7,,a\n,F,8,1,c\n,H,9,1,a\n,Z,9,1,a\n",
        id_column="id",
        id_length=1,
        sample_pattern="[12]$",
        missing="drop_genes",
        toml="keep = { kind = ['a', 'b'] }",
    )
    assert cohort.expression.to_dict() == {"kept": {"A1": 2, "B1": 3}}
    assert cohort.summary.left_out == [
        "1 clinical row with no sample in the expression file (Z)",
        "1 sample with no clinical row (G1)",
        "1 sample whose name does not match [12]$ (H9)",
        "1 sample whose kind is not a or b (F1)",
        "2 samples with no survival time or status (D1, E1)",
        "1 sample with a survival time of zero (C1)",
        "1 sample after the patient's first, by name (A2)",
        "1 gene with missing values (gap)",
        "1 gene constant over the samples kept (flat)",
    ]


def test_a_portals_layout_with_a_suffix_words_two_time_columns_and_recurring_patients(load):
    cohort = load(
        table="id,who,death,seen,state\nA-01,p,10,5,DEAD\nB-01,q,,20,LIVING\nC-01,p,30,,DEAD\n",
        id_suffix="-01",
        time=["death", "seen"],
        event="state",
        dead="DEAD",
        alive="LIVING",
        patient="who",
        one_per_patient=False,
    )
    expected = {"time": [10, 20, 30], "event": [1, 0, 1], "patient": [0, 1, 0]}
    assert cohort.clinical.to_dict("list") == expected


def test_counts_stay_whole_while_the_survival_data_are_filtered_log_cpm(load):
    cohort = load(COUNTS, GROUPS, scale="counts", design="kind", toml="keep = { kind = '01' }")
    assert cohort.counts.to_numpy().tolist() == [[999990, 9, 0], [499999, 0, 0], [7, 0, 0]]
    assert cohort.design.to_dict("list") == {"intercept": [1, 1, 1], "kind_11": [0, 0, 1]}
    np.testing.assert_allclose(2**cohort.expression, [[999990.5, 9.5], [999999, 1]], rtol=1e-13)
    assert all(line.startswith("From the survival data") for line in cohort.summary.left_out)


@pytest.mark.parametrize(
    ("cpm", "share", "genes"),
    [(9, 0.33, ["high", "low"]), (10, 0.33, ["high"]), (9, 0.34, ["high"])],
)
def test_the_gene_filter(load, cpm, share, genes):
    cohort = load(COUNTS, scale="counts", min_cpm=cpm, min_share=share)
    assert cohort.expression.columns.tolist() == genes


def test_counts_need_no_clinical_table(load):
    cohort = load(COUNTS, scale="counts", clinical=None, time=None, event=None)
    assert (cohort.expression, cohort.summary.events, cohort.summary.samples) == (None, None, 3)
    assert cohort.design.to_dict("list") == {"intercept": [1, 1, 1]}


def test_a_sample_of_no_group_leaves_the_counts(load):
    cohort = load(COUNTS, GROUPS.replace("0,01", "0,NA"), scale="counts", design="kind")
    assert cohort.counts.index.tolist() == cohort.design.index.tolist() == ["A", "C"]
    assert "1 sample not in the design: no kind (B)" in cohort.summary.left_out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"table": GROUPS.replace("20", "-20")}, "negative time: '-20' for sample 'B'"),
        ({"table": GROUPS.replace("20", "20 d")}, "not a plain number: '20 d' for sample 'B'"),
        ({"table": GROUPS.replace("20", "inf")}, "not a plain number: 'inf' for sample 'B'"),
        ({"table": GROUPS.replace("20,0", "20,3")}, "neither dead.*'3' for sample 'B'"),
        ({"table": GROUPS.replace(",1,", ",0,")}, "no events"),
        ({"table": GROUPS + "A,1,1,01\n"}, "more than one row for 'A'"),
        ({"table": GROUPS.replace("kind", "days")}, "more than one column 'days'"),
        ({"table": GROUPS.replace("11", ""), "patient": "kind"}, "no patient.*sample 'C'"),
        (
            {"table": GROUPS.replace("11", "Lung."), "toml": "keep = { kind = ['01', 'lung'] }"},
            "another spelling.*'Lung.' for sample 'C'",
        ),
        ({"time": "day"}, "no column 'day'. The nearest are 'days'"),
        ({"id_suffix": "-01"}, "looked up as 'A-01', but column 'id' starts with 'C'"),
        ({"sample_pattern": "Z"}, "no sample remains.*3 samples whose name does not match Z"),
        ({"expression": "g,A,B\nx,1,-1\n", "scale": "linear"}, "negative.*'x' in sample 'B'"),
        ({"expression": "g,A,B\nx,1,-1\n", "scale": "counts"}, "negative.*'x' in sample 'B'"),
        ({"expression": "g,A,B\nx,1,0\n", "scale": "counts"}, "empty library.*sample 'B'"),
    ],
)
def test_impossible_data_are_refused_naming_the_culprit(load, arguments, message):
    with pytest.raises(InputError, match=message):
        load(**arguments)


def real(folder, name):
    return next(spec for spec in real_specs(folder) if spec.name == name).load()


@pytest.mark.real_data
@pytest.mark.parametrize(
    ("name", "patients", "deaths", "counts", "normals"),
    [("tcga_luad", 500, 182, (561, 55_852), 59), ("tcga_lusc", 494, 212, (550, 60_483), 49)],
)
def test_the_lung_cohorts(data_folder, name, patients, deaths, counts, normals):
    cohort = real(data_folder, name)
    assert (cohort.summary.samples, cohort.summary.events) == (patients, deaths)
    assert 20_000 < cohort.summary.genes < 21_000
    assert (cohort.counts.shape, cohort.design["sample_type_code_11"].sum()) == (counts, normals)


@pytest.mark.real_data
def test_gse50081(data_folder):
    summary = real(data_folder, "gse50081").summary
    assert (summary.samples, summary.genes, summary.events) == (127, 3577, 51)


@pytest.mark.real_data
def test_glioblastoma_keeps_genes_that_one_and_the_same_patient_expresses(data_folder):
    cohort = real(data_folder, "tcga_gbm")
    assert (cohort.expression.shape, cohort.summary.events) == ((153, 19_984), 121)
    expressed = cohort.expression != 0
    assert expressed.loc[:, expressed.sum() == 1].idxmax().duplicated().any()


@pytest.mark.real_data
@pytest.mark.parametrize(
    ("table", "size"),
    [("kegg_subset_397x500_zscores", (488, 370, 417)), ("u133a_subset_2000x137", (137, 2000, 124))],
)
def test_other_glioblastoma_tables_can_be_described(load, data_folder, table, size):
    summary = load(
        (data_folder / "tcga_gbm" / f"{table}.tsv.gz").read_bytes(),
        file="x.gz",
        clinical=str(data_folder / "tcga_gbm" / "survival.tsv.gz"),
        id_suffix="-01",
        time="OS.time",
        event="OS",
        missing="drop_genes",
    ).summary
    assert (summary.samples, summary.genes, summary.events) == size


def test_subtypes_keep_their_names_and_a_sample_without_one_is_left_out(load):
    cohort = load(table="id,days,dead,kind\nA,10,1,SCC\nB,20,0,\nC,30,1,AC\n", subtype="kind")
    assert cohort.subtype.to_dict() == {"A": "SCC", "C": "AC"}
    assert "1 sample with no kind (B)" in cohort.summary.left_out
    assert load().subtype is None


def load_two(load, folder, second):
    (folder / "a.csv").write_text("gene,A,B\nx,1,2\ny,3,4\nz,5,6\n")
    (folder / "b.csv").write_text(second)
    load()
    description = folder / "cohorts.toml"
    description.write_text(description.read_text().replace('"x.tsv"', '["a.csv", "b.csv"]'))
    return real_specs(folder)[0].load()


def test_several_expression_files_are_joined_on_their_common_genes(load, tmp_path):
    cohort = load_two(load, tmp_path, "gene,C\nz,7\nw,8\nx,9\n")
    assert cohort.expression.to_dict("list") == {"x": [1, 2, 9], "z": [5, 6, 7]}
    assert cohort.summary.left_out == ["2 genes not in every expression file (w, y)"]


@pytest.mark.parametrize(
    ("second", "message"),
    [("gene,C\nw,8\n", "no gene in common"), ("gene,B\nx,8\n", "share sample 'B'")],
)
def test_files_that_cannot_be_joined_are_refused(load, tmp_path, second, message):
    with pytest.raises(InputError, match=message):
        load_two(load, tmp_path, second)
