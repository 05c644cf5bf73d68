import pytest

from parity.cohorts import user_spec
from parity.readers import read_clinical, read_expression
from python_impl.inputs.tables import InputError

SERIES = """!Series_title\t"A synthetic series"
!Series_status\t"Public on Jan 01 2020"

!Sample_title\t"first"\t"second"\t"third"
!Sample_geo_accession\t"GSM1"\t"GSM2"\t"GSM3"
!Sample_status\t"Public"\t"Public"\t"Public"
!Sample_characteristics_ch1\t"histology: adenocarcinoma"\t"survival time: 2.5"\t"histology: other"
!Sample_characteristics_ch1\t"survival time: 1.5"\t"status: alive"\t"survival time: 0.25"
!Sample_characteristics_ch1\t"status: dead"\t""\t"status: dead"
!series_matrix_table_begin
"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"
"1007_s_at"\t7.5\t8\t9.25
"1053_at"\t3\t2\t1
!series_matrix_table_end
"""
FILE = "GSE1_series_matrix.txt.gz"
KEYS = {"file": FILE, "clinical": FILE, "time": "survival time", "event": "status"}


def test_one_file_gives_values_and_characteristics_even_where_their_lines_slip(load):
    cohort = load(SERIES, **KEYS)
    assert cohort.expression.to_dict("list") == {"1007_s_at": [7.5, 8, 9.25], "1053_at": [3, 2, 1]}
    assert cohort.clinical.to_dict("list") == {"time": [1.5, 2.5, 0.25], "event": [1, 0, 1]}
    cohort = load(SERIES, subtype="histology", **KEYS)
    assert cohort.subtype.to_dict() == {"GSM1": "adenocarcinoma", "GSM3": "other"}


def test_as_a_bare_file_it_is_its_own_clinical_file(tmp_path):
    (tmp_path / "series.txt").write_text(SERIES)
    cohort = user_spec([tmp_path / "series.txt"]).load()
    assert cohort.clinical["time"].tolist() == [1.5, 2.5, 0.25]


@pytest.mark.parametrize("end", ['"1053_at"', "!series_matrix_table_begin"])
def test_a_series_that_was_cut_short_is_refused(load, end):
    with pytest.raises(InputError, match="cut short"):
        load(SERIES.partition(end)[0], **KEYS)


@pytest.mark.real_data
def test_real_series(data_folder):
    array, sequenced = sorted((data_folder / "formats" / "geo").iterdir())
    values = read_expression(array).values
    assert (values.shape, values.loc["GSM1052616", "7892502"]) == ((6, 33_297), 6.70157)
    assert read_clinical(array)["cell line"].tolist() == ["A375"] * 6
    assert len(read_clinical(sequenced)) == 12
    with pytest.raises(InputError, match="supplementary files"):
        read_expression(sequenced)
