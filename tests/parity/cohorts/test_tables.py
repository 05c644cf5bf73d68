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
        ("x.tsv", CLEAN.replace("\n", "\r")),
        ("x.tsv", CLEAN.replace("gene\t", "")),
        ("x.tsv", "#" + CLEAN),
        ("x.tsv", "# Program: featureCounts\n" + CLEAN),
        ("x.tsv", "Results\t\t\t\nExported:\t2020\t\t\n\t\t\t\n" + CLEAN),
        ("x.csv", "sep=;\n" + CLEAN.replace("\t", ";").replace("15", "15,000")),
        ("x.txt", '"A" "B" "C"\n"NA" 0 1 3\n"SEPT2" 7 3 1\n"007" 1 1 15\n'),
        ("x.csv", "id,NA,SEPT2,007\nA,0,7,1\nB,1,3,1\nC,3,1,15\n"),
        ("x.csv", ",gene,A,B,C\n0,NA,0,1,3\n1,SEPT2,7,3,1\n2,007,1,1,15\n"),
        ("x.csv", "gene,Length,A,B,C,type\nNA,9,0,1,3,a\nSEPT2,9,7,3,1,b\n007,9,1,1,15,b\n"),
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
        (CLEAN.replace("15", "1,500"), "'1,500' in row '007', column 'C'"),
        (CLEAN.replace("15", "1.500"), "'1.500' among whole numbers"),
        (CLEAN.replace("15", "NA"), "missing value: nan for gene '007' in sample 'C'"),
        (CLEAN.replace("15", "-Inf"), "infinite value: -inf for gene '007' in sample 'C'"),
        (CLEAN.replace("15", "15\t2"), "row that starts '007' has 5 cells"),
        ('g,A,B\n"SEPT2,1,2\n007",3,4\nx,5,6\n', "quotation mark"),
        (CLEAN.replace("\t", "|"), "tabs, commas or semicolons"),
        (CLEAN.partition("\n")[2], "starts with numbers"),
        (CLEAN.replace("\t3\t1\n", "\t3.5\t1,5\n"), "'3.5' in row 'SEPT2'"),
        (CLEAN.replace("\t3\t1\n", "\t1\n"), "row that starts 'SEPT2' has 3 cells"),
        (CLEAN.replace("15", "#DIV/0!"), "'#DIV/0!' in row '007'"),
        ("A,B,C\n1.5,2,3\n2.5,3,4\n", "starts with a column of numbers"),
        (CLEAN.replace("007", "1-Mar").replace("SEPT2", "1-Mar"), "a spreadsheet made dates"),
        ("gene\tA\n", "no rows"),
        ("", "is empty"),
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
