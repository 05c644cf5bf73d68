"""What crosses the bridge, and what does not."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from numpy.testing import assert_array_equal

from r_reference import LiveR, RError, RUnavailableError, current_engine

pytestmark = pytest.mark.r("survival")


@given(
    arrays.arrays(
        st.sampled_from([np.float64, np.int32, np.bool_]),
        arrays.array_shapes(min_side=0, max_side=4),
    ),
    st.sampled_from([np.ascontiguousarray, np.asfortranarray, np.flip]),
)
def test_arrays_come_back_unchanged(run_r, array, layout):
    sent = layout(array)
    expected = sent.astype(float)
    if sent.dtype == np.int32:
        expected[sent == -(2**31)] = np.nan
    assert_array_equal(run_r("list(x = x)", x=sent)["x"], expected, strict=True)


def test_r_sees_rows_columns_and_types(run_r):
    values = run_r(
        "list(row = x[1, ], is = c(is.integer(i), is.logical(b), is.null(none), b, s == 'é'))",
        x=np.array([[1.0, 2, 3], [4, 5, 6]]),
        i=np.array([1], np.int32),
        b=True,
        none=None,
        s="é",
    )
    assert_array_equal(values["row"], [1, 2, 3])
    assert_array_equal(values["is"], np.ones(5))


@pytest.mark.parametrize("vector", ["c(1L, NA, 1L)", "c(1, NA, 1)", "c(TRUE, NA, TRUE)"])
def test_na_is_a_quiet_nan(run_r, vector):
    assert_array_equal(run_r(f"list(x = {vector})")["x"] + 1, [2, np.nan, 2])


def test_a_factor_is_not_mistaken_for_numbers(run_r):
    with pytest.raises(RError, match="plain numbers"):
        run_r("list(x = factor(c('AC', NA, 'SCC')))")


def test_integers_above_32_bits_stay_numbers(run_r):
    values = run_r("list(x = x + 1, n = n + 1)", x=np.array([1, 2**40]), n=2**31)
    assert_array_equal(values["x"], [2, 2**40 + 1])
    assert values["n"] == 2**31 + 1


def test_text_stays_text(run_r):
    assert run_r("list(n = nchar(text))", text='"); quit()')["n"] == 10


def test_warnings_versions_and_time_are_in_the_answer(snippet):
    body = "for (i in 1:2) warning('twice'); log(-1); Sys.sleep(0.01); list()"
    answer = current_engine().run(snippet(body, packages=("survival",)))
    versions = current_engine().versions()
    assert answer.warnings == ("twice", "NaNs produced")
    assert answer.versions == {"R": versions["R"], "survival": versions["survival"]}
    assert answer.seconds > 0
    assert current_engine().run(snippet("list()")).warnings == ()


def test_an_r_error_keeps_the_worker(run_r):
    before = run_r("list(pid = Sys.getpid())")
    with pytest.raises(RError, match="R failed in snippet: no good"):
        run_r("stop('no good')")
    assert run_r("list(pid = Sys.getpid())") == before


def test_a_missing_package_says_how_to_install_it(run_r):
    with pytest.raises(RUnavailableError, match=r"cannot load absent.*Run: .*install.*absent"):
        run_r("list()", packages=("absent",))


def test_a_call_from_a_second_thread(run_r):
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(run_r, "list(n = nchar(s))", s="abc").result()["n"] == 3


def test_rpy2_and_its_global_conversions_stay_out_of_this_process(run_r):
    run_r("list(x = x)", x=np.ones(2))
    assert "rpy2" not in sys.modules


def test_the_users_library_counts_but_profile_language_and_console_do_not(
    snippet, monkeypatch, tmp_path, capfd
):
    (tmp_path / "mine").mkdir()
    (tmp_path / "environ").write_text(f"R_LIBS_USER='{tmp_path.as_posix()}/mine'\nLANGUAGE=de\n")
    (tmp_path / ".Rprofile").write_text("cat('Welcome\\n'); options(digits = 3)")
    monkeypatch.setenv("R_ENVIRON_USER", str(tmp_path / "environ"))
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "4")
    monkeypatch.chdir(tmp_path)
    body = """print(1:1e5); message('noise'); readLines('stdin'); log(-1)
        list(mine = 'mine' %in% basename(.libPaths()), digits = getOption('digits'),
             threads = as.numeric(Sys.getenv('OPENBLAS_NUM_THREADS')),
             english = Sys.getenv('LANGUAGE') == 'en')"""
    with LiveR() as engine:
        answer = engine.run(snippet(body))
    assert answer.values == {"mine": 1, "digits": 7, "threads": 1, "english": 1}
    assert answer.warnings == ("NaNs produced",)
    assert capfd.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_does_not_grow(run_r):
    def resident_after(calls):
        for _ in range(calls):
            run_r("list(x = x + 1)", x=np.ones(62_500))
        pid = int(run_r("gc(); list(pid = Sys.getpid())")["pid"].item())
        return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1e3

    settled = resident_after(200)
    # Keeping either vector of each call would add 250 MB.
    assert resident_after(500) - settled < 100
