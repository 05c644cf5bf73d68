import numpy as np
import pandas as pd

from parity.report import pages
from parity.report.document import Paragraph
from parity.report.pages import write_page


def test_names_stay_text_and_numbers_stay_numbers(tmp_path):
    table = pd.DataFrame({"gene": ["=1+1", "SEPT2", " @x"], "-beta": [-0.1, np.nan, 1 / 3]})
    write_page(tmp_path, "Title", [Paragraph("<script>")], {"genes": table})
    assert (tmp_path / "genes.tsv").read_text().splitlines() == [
        "gene\t'-beta",
        "'=1+1\t-0.1",
        "SEPT2\tNA",
        "' @x\t0.3333333333333333",
    ]
    assert "<p>&lt;script&gt;" in (tmp_path / "report.html").read_text()
    assert table["gene"][0] == "=1+1"


def test_a_matrix_is_written_exactly_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "_BLOCK_VALUES", 4)
    values = [[0.1 + 0.2, np.nan, 5e-324], [-1 / 3, 7.0, 1e300]]
    matrix = pd.DataFrame(values, ["=1+1", "a\tb"], ['"); quit()', "-x", "é"])
    pages.write_matrix(tmp_path / "m.tsv", matrix)
    read = pd.read_csv(tmp_path / "m.tsv", sep="\t", index_col=0, float_precision="round_trip")
    assert read.index.tolist() == ['"); quit()', "'-x", "é"]
    assert read.columns.tolist() == ["'=1+1", "a\tb"]
    np.testing.assert_array_equal(read.T, values)
