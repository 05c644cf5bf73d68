import gzip
import struct
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import r_reference
from parity.affymetrix.write_cel import CEL_FORMS, binary_cel, calvin_cel, text_cel
from python_impl import InputError, read_cel
from python_impl.inputs.chip import CelFile

SMALL = CelFile(chip="HG-U133_Plus_2", intensity=np.arange(6).reshape(2, 3) + 100.5)
forms = pytest.mark.parametrize("write", CEL_FORMS.values())


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("cel") / "patient7.CEL"

    def read_bytes(content):
        path.write_bytes(content)
        return read_cel(path)

    return read_bytes


@forms
@settings(max_examples=40)
@given(
    arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.floats(0, 1e6)), st.booleans()
)
def test_what_is_written_is_read(read, write, intensity, zipped):
    content = write(CelFile(chip="Test3", intensity=intensity))
    cel = read(gzip.compress(content) if zipped else content)
    assert cel.chip == "Test3"
    stored = intensity if write is text_cel else intensity.astype(np.float32)
    np.testing.assert_array_equal(cel.intensity, stored)


@given(st.from_regex(r"[0-9]{1,12}(\.[0-9]{0,12})?(e[+-]0[0-9])?", fullmatch=True))
def test_a_decimal_is_read_as_its_nearest_double(read, number):
    assert read(text_cel(SMALL).replace(b"102.5", number.encode())).intensity[0, 2] == float(number)


@settings(max_examples=20)
@given(st.permutations(range(6)), st.sampled_from([b"\n", b"\r\n"]), st.sampled_from([b"\t", b" "]))
def test_text_cells_are_placed_by_their_coordinates(read, order, newline, gap):
    lines = text_cel(SMALL).split(b"\r\n")
    first = lines.index(b"[INTENSITY]") + 3
    lines[first : first + 6] = [lines[first + at].replace(b"\t", gap) for at in order]
    np.testing.assert_array_equal(read(newline.join(lines)).intensity, SMALL.intensity)


@forms
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_that_is_cut_anywhere_is_refused_by_name(read, write, pack):
    content = pack(write(SMALL))
    # The last section of a text file is optional.
    end = content.find(b"\r\n\r\n[MODIFIED]") if content.startswith(b"[CEL]") else len(content)
    for size in range(end):
        with pytest.raises(InputError, match=r"patient7\.CEL"):
            read(content[:size])


@forms
@settings(max_examples=200)
@given(st.data())
def test_damage_gives_an_error_by_name_or_a_sound_array(read, write, data):
    content = write(SMALL)
    at = data.draw(st.integers(0, len(content) - 1))
    damaged = content[:at] + data.draw(st.binary(max_size=4)) + content[at + 2 :]
    try:
        outcome = read(damaged).intensity
    except InputError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        assert "patient7.CEL" in outcome
    else:
        assert outcome.size == 6
        assert ((outcome >= 0) & np.isfinite(outcome)).all()


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (b"102.5", b"1o2.5", "line 27 has an intensity that is not a number"),
        (b"102.5", b"-102.5", "x = 2, y = 0 has the intensity -102.5"),
        (b"102.5", b"NaN", "x = 2, y = 0 has the intensity nan"),
        (b"  2\t  0\t", b"  1\t  0\t", "line 27 repeats a cell"),
        (b"  2\t  0\t", b"  3\t  0\t", "line 27 is of a cell outside the chip"),
        (b"  2\t  0\t", b" -1\t  0\t", "line 27 is not a cell's"),
        (b"NumberCells=6", b"NumberCells=5", "claims 5 cells"),
        (b"\r\n[MASKS]", b"0\t0\t1\t1\t1\r\n[MASKS]", "more cells than it claims"),
        (b"[CEL]", b"<html>", "begins with '<html>"),
    ],
)
def test_a_fault_in_text_is_described(read, old, new, problem):
    with pytest.raises(InputError, match=problem):
        read(text_cel(SMALL).replace(old, new))


def claiming(write, side):
    content = write(SMALL)
    if write is calvin_cel:
        for own in (2, 3):
            content = content.replace(
                struct.pack(">3i", 4, own, 24), struct.pack(">3i", 4, side, 24)
            )
        return content
    content = content.replace(b"Cols=3\n", b"Cols=%d\n" % side, 1)
    for old in (b"Cols=3\r", b"Rows=2"):
        content = content.replace(old, b"%s%d" % (old[:5], side), 1)
    return content.replace(b"NumberCells=6", b"NumberCells=%d" % side**2)


@forms
@pytest.mark.parametrize("side", [4000, 2**31 - 1])
def test_an_absurd_size_is_refused_before_it_is_allocated(read, write, side):
    content = claiming(write, side)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=rf"patient7\.CEL.*{side}"):
            read(content)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_content_past_the_limit_is_refused(read, monkeypatch, pack):
    monkeypatch.setattr("python_impl.affymetrix.content.MOST_BYTES", 10_000)
    with pytest.raises(InputError, match="more than the limit"):
        read(pack(bytes(10_001)))


@pytest.mark.parametrize("piece", [1, 7, 2**16])
def test_gzip_may_have_several_members_and_is_verified(read, monkeypatch, piece):
    monkeypatch.setattr("python_impl.affymetrix.content._PIECE", piece)
    content = binary_cel(SMALL)
    packed = gzip.compress(content[:50]) + gzip.compress(content[50:])
    np.testing.assert_array_equal(read(packed + bytes(9)).intensity, SMALL.intensity)
    with pytest.raises(InputError, match=r"patient7\.CEL.*incorrect data check"):
        read(packed[:-8] + bytes(4) + packed[-4:])


@pytest.mark.r("affyio")
@pytest.mark.real_data
@pytest.mark.parametrize("form", ["ascii", "calvin"])
def test_real_files_are_read_as_affyio_reads_them(data_folder, form):
    file = data_folder / "affymetrix" / "test3" / form / "Test3-1-121502.CEL"
    ours, theirs = read_cel(file), r_reference.read_cel(file)
    assert ours.chip == theirs.chip == "Test3"
    np.testing.assert_array_equal(ours.intensity, theirs.intensity)
