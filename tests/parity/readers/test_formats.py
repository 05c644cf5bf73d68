import gzip
import subprocess
import tarfile
import warnings

import numpy as np
import pandas as pd
import pytest

from parity.readers import limits, read_clinical, read_expression, source
from python_impl.inputs.tables import InputError

GENES = ["NA", "SEPT2", "<script>", "=1+1", '"); quit()', "007"]
SAMPLES = ["A-1", '"); quit()', "=1+1"]
VALUES = np.arange(18).reshape(3, 6) / 7
FILE = pd.DataFrame(VALUES.T, GENES, SAMPLES)


def write_workbook(frame, path):
    with pd.ExcelWriter(path) as writer:
        pd.DataFrame(["A cover"]).to_excel(writer, sheet_name="notes", index=False)
        frame.to_excel(writer, sheet_name="data", startrow=2, startcol=1)
        for row in writer.sheets["data"]:
            for cell in row:
                # openpyxl would write a formula.
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type


def write_anndata(frame, path, sparse=False):
    import anndata
    from scipy.sparse import csr_matrix

    values = csr_matrix(frame.to_numpy().T) if sparse else frame.to_numpy().T
    samples, genes = (pd.Index(axis, dtype=object) for axis in (frame.columns, frame.index))
    obs = pd.DataFrame({"days": [1.0, np.nan, 2.5]}, samples)
    with anndata.settings.override(allow_write_nullable_strings=True), warnings.catch_warnings():
        # anndata uses an option that pandas 3.1 deprecates.
        warnings.simplefilter("ignore", DeprecationWarning)
        anndata.AnnData(values, obs, pd.DataFrame(index=genes)).write_h5ad(path)


def write_unquoted(frame, path):
    rows = [["gene", *frame], *([gene, *map(repr, row.tolist())] for gene, row in frame.iterrows())]
    path.write_text("".join("\t".join(row) + "\n" for row in rows))


WRITERS = {
    "x.csv": lambda frame, path: frame.to_csv(path),
    "x.tsv.gz": lambda frame, path: frame.to_csv(path, sep="\t"),
    "german.csv": lambda frame, path: frame.to_csv(path, sep=";", decimal=","),
    "unquoted.tsv": write_unquoted,
    "x.xlsx": write_workbook,
    "x.parquet": lambda frame, path: frame.to_parquet(path),
    "column.parquet": lambda frame, path: frame.reset_index(names="gene").to_parquet(path),
    "x.h5ad": write_anndata,
    "sparse.h5ad": lambda frame, path: write_anndata(frame, path, sparse=True),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_values_and_the_names_as_typed(tmp_path, name):
    WRITERS[name](FILE, tmp_path / name)
    values = read_expression(tmp_path / name).values
    assert (values.index.tolist(), values.columns.tolist()) == (SAMPLES, GENES)
    # openpyxl writes 16 digits.
    np.testing.assert_allclose(values, VALUES, rtol=1e-15 if name == "x.xlsx" else 0)


def test_anndata_describes_its_samples(tmp_path):
    write_anndata(FILE, tmp_path / "x.h5ad")
    assert read_clinical(tmp_path / "x.h5ad").to_dict("list") == {
        "id": SAMPLES,
        "days": ["1", "", "2.5"],
    }


@pytest.mark.parametrize("name", ["x.xlsx", "x.parquet", "x.rds", "x.h5ad", "x.tar.gz", "x.gz"])
def test_a_damaged_file_is_refused_by_name(tmp_path, name):
    (tmp_path / name).write_text("gene,A\nx,1\n")
    with pytest.raises(InputError, match=f"{name} cannot be read"):
        read_expression(tmp_path / name)


def test_one_of_several_sheets_must_be_named(tmp_path):
    with pd.ExcelWriter(tmp_path / "x.xlsx") as writer:
        FILE.iloc[:2, :1].to_excel(writer, sheet_name="values")
        pd.DataFrame({"id": [1, 2], "dead": [True, False]}).to_excel(writer, sheet_name="people")
    with pytest.raises(InputError, match=r"several sheets.*'x\.xlsx#values'"):
        read_clinical(tmp_path / "x.xlsx")
    people = read_clinical(tmp_path / "x.xlsx#people")
    assert people[["id", "dead"]].to_dict("list") == {"id": ["1", "2"], "dead": ["True", "False"]}


@pytest.mark.r("survival")
def test_what_r_itself_saves(tmp_path):
    script = """
    m <- matrix(c(1L, 2L, NA, 4L, 5L, 6L), 2, dimnames = list(c("NA", "1"), c("A", "B", "C")))
    saveRDS(m, "matrix.rds")
    saveRDS(as.data.frame(m), "frame.rds", compress = "xz")
    saveRDS(data.frame(gene = rownames(m), m, row.names = NULL), "column.rds")
    write.table(m, "table.txt")
    write.csv(m, "comma.csv")
    write.csv2(m + 0, "semicolon.csv")
    people <- data.frame(
      id = c("x", "A", "B"), days = c(0, 1.5, NA), dead = c(NA, TRUE, FALSE),
      kind = factor(c("b", "a", NA)), n = c(1L, NA, 3L))
    saveRDS(structure(people[-1, ], class = c("tbl_df", "tbl", "data.frame")), "people.rds")
    saveRDS(list(counts = m), "list.rds")
    saveRDS(unname(m), "bare.rds")
    """
    (tmp_path / "save.R").write_text(script)
    subprocess.run(["Rscript", "save.R"], cwd=tmp_path, check=True)
    for name in (
        "matrix.rds",
        "frame.rds",
        "column.rds",
        "table.txt",
        "comma.csv",
        "semicolon.csv",
    ):
        values = read_expression(tmp_path / name).values
        assert (values.index.tolist(), values.columns.tolist()) == (["A", "B", "C"], ["NA", "1"])
        np.testing.assert_array_equal(values, [[1, 2], [np.nan, 4], [5, 6]])
    people = read_clinical(tmp_path / "people.rds")[["id", "days", "dead", "kind", "n"]]
    assert people.to_numpy().tolist() == [
        ["A", "1.5", "True", "a", ""],
        ["B", "", "False", "", "3"],
    ]
    for name in ("list.rds", "bare.rds"):
        with pytest.raises(InputError, match="must hold a data frame, or a matrix with row and"):
            read_expression(tmp_path / name)


def test_blocks_join_up_and_a_late_fault_is_placed(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "_BLOCK_CHARACTERS", 300)
    values = np.random.default_rng(0).normal(size=(400, 3))
    text = pd.DataFrame(values, [f"g{n}" for n in range(400)], list("ABC")).to_csv()
    (path := tmp_path / "x.csv").write_text(text.replace("\ng200,", "\n  \ng200 , "))
    np.testing.assert_array_equal(read_expression(path).values, values.T)
    path.write_text(text.replace("\ng399,", "\ng399,x"))
    with pytest.raises(InputError, match="in row 'g399', column 'A'"):
        read_expression(path)


def test_a_table_with_a_genome_of_columns_keeps_counts_beyond_single_precision(tmp_path):
    values = np.arange(2 * 16_000).reshape(2, -1) + 2**24
    pd.DataFrame(values, ["A", "B"]).add_prefix("g").to_csv(tmp_path / "x.csv")
    np.testing.assert_array_equal(read_expression(tmp_path / "x.csv").values, values.T)


@pytest.mark.parametrize("name", ["x.csv", "x.xlsx", "x.parquet", "x.h5ad"])
def test_too_many_values_are_refused(tmp_path, monkeypatch, name):
    WRITERS[name](FILE, tmp_path / name)
    monkeypatch.setattr(limits, "VALUES", 17)
    with pytest.raises(InputError, match="more than 17 values"):
        read_expression(tmp_path / name)


@pytest.mark.parametrize("limit", ["CLINICAL_CELLS", "CLINICAL_CHARACTERS", "FILE_BYTES"])
def test_too_large_a_clinical_file_is_refused(tmp_path, monkeypatch, limit):
    FILE.to_csv(tmp_path / "x.csv")
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(InputError, match="more than 10 "):
        read_clinical(tmp_path / "x.csv")


def test_cbioportal_falls_back_on_the_entrez_number_which_is_no_sample(tmp_path):
    (path := tmp_path / "data_mrna.txt").write_text(
        "Hugo_Symbol\tEntrez_Gene_Id\tA\tB\n\t100130426\t1\t2\nTP53\t7157\t3\t4\n"
    )
    values = read_expression(path).values
    assert values.to_dict() == {"100130426": {"A": 1, "B": 2}, "TP53": {"A": 3, "B": 4}}


def test_geos_platform_annotation(tmp_path):
    text = (
        "^Annotation\n!Annotation_platform = GPL1\n#ID = Its name\n!platform_table_begin\n"
        'ID\tGene title\tGene symbol\n1_at\t"a title\tTP53\n2_at\t\t\n!platform_table_end\n'
    )
    (path := tmp_path / "GPL1.annot.gz").write_bytes(gzip.compress(text.encode()))
    assert read_clinical(path)["Gene symbol"].tolist() == ["TP53", ""]


def test_an_archive_that_is_not_firehoses_must_be_unpacked(tmp_path):
    FILE.to_csv(tmp_path / "x.csv")
    with tarfile.open(tmp_path / "x.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "x.csv", "x.csv")
    with pytest.raises(InputError, match="Unpack it"):
        read_expression(tmp_path / "x.tar.gz")
