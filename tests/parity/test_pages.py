import numpy as np
import pandas as pd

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
