import gzip

import pytest

from python_impl.inputs.tables import InputError

CLEAN = "gene\tA\tB\tC\nNA\t0\t1\t3\nSEPT2\t7\t3\t1\n007\t1\t1\t15\n"


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("x.tsv", CLEAN),
        ("HT_HG-U133A.gz", CLEAN),
        ("x.csv", CLEAN.replace("\t", ",")),
        ("x.csv", CLEAN.replace("\t", " , ")),
        ("x.csv", '"","A","B","C"\n"NA",0,1,3\n"SEPT2",7,3,1\n"007",1,1,1.5e1'),
        ("x.tsv", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("x.tsv", "\n" + CLEAN.replace("\n", "\n\n")),
        ("x.tsv", CLEAN.replace("\n", "\t\t\n") + "\t\t\t\t\t\n"),
    ],
)
def test_spellings_of_one_table_give_the_same_values_and_names(load, file, text):
    expression = load(text, file=file).expression
    assert expression.index.tolist() == ["A", "B", "C"]
    assert expression.to_dict("list") == {"NA": [0, 1, 3], "SEPT2": [7, 3, 1], "007": [1, 1, 15]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("007", "SEPT2"), "gene name 'SEPT2' is repeated"),
        (CLEAN.replace("\tC", "\tA"), "sample name 'A' is repeated"),
        (CLEAN + "Total\t8\t5\t19\n", "gene name 'Total' looks like a total"),
        (CLEAN.replace("007", ""), "gene number 3 has values but no name"),
        (CLEAN.replace("\tB", "\t"), "sample number 2 has values but no name"),
        (CLEAN.replace("15", "1,5"), "'1,5' for gene '007' in sample 'C'"),
        (CLEAN.replace("15", "NA"), "missing value: nan for gene '007' in sample 'C'"),
        (CLEAN.replace("15", "-Inf"), "infinite value: -inf for gene '007' in sample 'C'"),
        (CLEAN.replace("15", "15\t2"), "row that starts '007' has 5 cells"),
        (CLEAN.replace("gene\t", ""), "col.names = NA"),
        (CLEAN.replace("SEPT2", '"SEPT2').replace("007", '007"'), "quotation mark"),
        (CLEAN.replace("\t", ";"), "tabs or commas"),
        ("Results\t\t\t\n" + CLEAN, "starts with 'Results'"),
        ("gene\tA\n", "no rows"),
        ("", "must start with a row of column names"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (gzip.compress(CLEAN.encode()), r"end its name in \.gz"),
    ],
)
def test_a_faulty_expression_table_is_refused_with_its_cause(load, text, message):
    with pytest.raises(InputError, match=rf"x\.tsv.*{message}"):
        load(text)


def test_a_download_that_was_cut_short_is_refused(load):
    with pytest.raises(InputError, match=r"x\.gz cannot be read"):
        load(gzip.compress(CLEAN.encode())[:-12], file="x.gz")


def test_a_short_clinical_row_is_not_read_shifted(load):
    with pytest.raises(InputError, match="row that starts 'B' has 3 cells"):
        load(table="id,age,days,dead\nA,50,10,1\nB,20,0\nC,60,30,1\n")
