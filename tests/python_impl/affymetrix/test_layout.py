import gzip
import struct
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import r_reference
from parity.affymetrix.synthetic import synthetic_layout
from parity.affymetrix.write_layout import LAYOUT_FORMS, binary_cdf, probe_table, text_cdf
from python_impl import InputError, read_chip_layout

SMALL = synthetic_layout(6, 8)
forms = pytest.mark.parametrize("write", LAYOUT_FORMS.values())


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layout")

    def read_bytes(content, table=None):
        (folder / "chip.layout").write_bytes(content)
        (folder / "chip.table").write_bytes(table or b"")
        return read_chip_layout(folder / "chip.layout", sequences=table and folder / "chip.table")

    return read_bytes


def by_name(layout, field):
    parts = np.split(getattr(layout, field), layout.sizes.cumsum()[:-1])
    return {name: part.tolist() for name, part in zip(layout.probe_sets, parts, strict=True)}


@forms
@settings(max_examples=25)
@given(st.integers(4, 20), st.integers(6, 20), st.integers(0, 99), st.booleans())
def test_what_is_written_is_read(read, write, rows, columns, seed, zipped):
    layout = synthetic_layout(rows, columns, seed)
    found = read(gzip.compress(write(layout)) if zipped else write(layout))
    assert found.shape == (None if write is probe_table else (rows, columns))
    for field in ["pm", "mm"] + ["sequences"] * (write is probe_table):
        assert by_name(found, field) == by_name(layout, field)


@pytest.mark.r("affyio")
@settings(max_examples=15)
@given(
    st.lists(st.text("aAbZ019_-./:", min_size=1, max_size=4), min_size=8, max_size=8, unique=True)
)
def test_probe_sets_are_sorted_as_in_r(read, names):
    layout = replace(synthetic_layout(16, 12), probe_sets=pd.Index(names))
    ours = read(probe_table(layout))
    assert ours.probe_sets.equals(r_reference.read_chip_layout(ours.source).probe_sets)


def test_punctuation_sorts_before_digits_and_case_comes_last(read):
    names = ["100_g_at", "1000_at", "AFFX-hum_alu_at", "AFFX-HUMGAPDH", "b", "B", "c", "D"]
    layout = replace(synthetic_layout(16, 12), probe_sets=pd.Index(names[::-1]))
    assert read(binary_cdf(layout)).probe_sets.tolist() == names


@pytest.mark.parametrize("write", [text_cdf, binary_cdf])
def test_a_cdf_that_is_cut_anywhere_is_refused_by_name(read, write):
    content = write(SMALL)
    for size in range(0, len(content.rstrip(b"\r\n")), 5):
        with pytest.raises(InputError, match=r"chip\.layout"):
            read(content[:size])


def test_a_table_may_begin_with_a_byte_order_mark(read):
    assert by_name(read(b"\xef\xbb\xbf" + probe_table(SMALL)), "pm") == by_name(SMALL, "pm")


def test_a_table_that_is_cut_in_a_line_is_refused(read):
    with pytest.raises(InputError, match=r"chip\.layout.*truncated"):
        read(probe_table(SMALL)[:-20])


@forms
@settings(max_examples=200)
@given(st.data())
def test_damage_gives_an_error_by_name_or_a_sound_layout(read, write, data):
    content = write(SMALL)
    at = data.draw(st.integers(0, len(content) - 1))
    try:
        outcome = read(content[:at] + data.draw(st.binary(max_size=4)) + content[at + 2 :])
    except InputError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        assert "chip.layout" in outcome
    else:
        assert outcome.sizes.sum() == len(outcome.pm) == len(outcome.mm) == len(outcome.sequences)
        assert outcome.sizes.min() > 0
        assert outcome.pm.min() >= 0


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (struct.pack("<iiHHiii", 67, 1, 9, 9, 2**31 - 1, 0, 0), "bytes are due"),
        (struct.pack("<iiHHiii", 67, 1, 60_000, 9, 1, 0, 0), "claims 60000 × 9"),
        (struct.pack("<iiHHiii", 67, 4, 9, 9, 1, 0, 0), "version 4"),
        (text_cdf(SMALL).replace(b"Rows=6", b"Rows=4"), "is outside 8 × 4"),
        (text_cdf(SMALL).replace(b"Name=0_s_at", b"Name=0_at"), "'0_at' twice"),
        (text_cdf(SMALL).replace(b"\tT\t", b"\tG\t", 1), "10 perfect-match and 12 mismatch"),
        (probe_table(SMALL).replace(SMALL.sequences[2], b"N" * 25), "probe 3 has a base"),
        (probe_table(SMALL).replace(b"Probe Y", b"Y"), "no column 'Probe Y'"),
        (probe_table(SMALL).splitlines(keepends=True)[0], "lists no probe"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_described(read, content, problem):
    with pytest.raises(InputError, match=problem):
        read(content)


def test_a_cdf_gets_the_sequences_that_the_table_has(read):
    some = replace(SMALL, sequences=np.where(np.arange(22) % 3, SMALL.sequences, b""))
    foreign = b"other_at\t1\t1\t13\t" + b"A" * 25 + b"\tAntisense\n"
    found = read(text_cdf(SMALL), probe_table(some) + foreign)
    assert by_name(found, "sequences") == by_name(some, "sequences")


@pytest.mark.parametrize(
    ("change", "problem"),
    [({"pm": SMALL.mm}, "does not fit"), ({"probe_sets": pd.Index(["a", "b"])}, "has no sequence")],
)
def test_the_table_of_another_chip_is_refused(read, change, problem):
    with pytest.raises(InputError, match=rf"chip\.table {problem}.*chip\.layout"):
        read(text_cdf(SMALL), probe_table(replace(SMALL, **change)))


def test_selection_keeps_whole_probe_sets():
    assert by_name(SMALL.select(["0_s_at"]), "pm") == {"0_s_at": SMALL.pm[11:].tolist()}
    with pytest.raises(InputError, match="no probe set 'TP53'"):
        SMALL.select(["TP53"])


@pytest.mark.r("affyio")
@pytest.mark.real_data
@pytest.mark.parametrize("form", ["ascii", "xda"])
def test_real_cdfs_are_read_as_affyio_reads_them(data_folder, form):
    file = data_folder / "affymetrix" / "test3" / form / "Test3.CDF"
    ours, theirs = read_chip_layout(file), r_reference.read_chip_layout(file)
    assert len(ours.probe_sets) == 345
    for field in ("probe_sets", "sizes", "pm", "mm", "shape"):
        np.testing.assert_array_equal(getattr(ours, field), getattr(theirs, field))
