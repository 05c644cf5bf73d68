import pytest

from parity.studies.symbols import read_symbols
from python_impl import InputError


@pytest.mark.parametrize(
    "text",
    [
        "probe\tsymbol\n1_at\tTP53\n2_at\tEGFR\n",
        "probe\tnote\tSYMBOL\n1_at\ta\tTP53\n2_at\tb\tEGFR\n",
        "Symbol\tprobe\nTP53\t1_at\nEGFR\t2_at\n",
    ],
)
def test_symbols_are_found_in_any_place_and_letter_case(tmp_path, text):
    (tmp_path / "symbols.tsv").write_text(text)
    symbol = read_symbols(tmp_path)["symbols.tsv"].symbol
    assert symbol.to_dict() == {"1_at": "TP53", "2_at": "EGFR"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("symbol\tnote\tprobe\nTP53\ta\t1_at\n", "needs a column of identifiers"),
        ("probe\tname\n1_at\tTP53\n", "no column 'symbol'"),
    ],
)
def test_a_table_that_leaves_either_column_open_is_refused(tmp_path, text, complaint):
    (tmp_path / "symbols.tsv").write_text(text)
    with pytest.raises(InputError, match=complaint):
        read_symbols(tmp_path)
