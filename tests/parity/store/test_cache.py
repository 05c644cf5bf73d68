from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import numpy as np
import pytest

from parity.fetch import data_folder, fetched_folder
from parity.store import CachedEngine, cache_folder
from python_impl import InputError
from r_reference.calls import RError


@pytest.mark.parametrize("x", [3.0, np.array([[1, np.nan, 3], [np.inf, 5, 6]]).T])
def test_a_second_run_gets_the_whole_answer_without_r(live, call_with, tmp_path, x):
    first, source = CachedEngine(live, tmp_path).fetch(call_with(x))
    second, later_source = CachedEngine(live, tmp_path).fetch(call_with(x))
    assert (source, later_source, live.calls) == ("computed", "cached", 1)
    np.testing.assert_equal(asdict(second), asdict(first))
    assert second.values["doubled"].shape == np.shape(x)


@pytest.mark.parametrize(
    ("upgraded", "source"),
    [("R", "computed"), ("BLAS", "computed"), ("limma", "computed"), ("glmnet", "cached")],
)
def test_only_versions_that_the_call_uses_count(live, call_with, tmp_path, upgraded, source):
    CachedEngine(live, tmp_path).run(call_with(1.0))
    live.installed[upgraded] = "newer"
    assert CachedEngine(live, tmp_path).fetch(call_with(1.0))[1] == source


def test_no_damaged_byte_changes_an_answer(live, call_with, tmp_path):
    engine, call = CachedEngine(live, tmp_path), call_with(np.arange(3.0))
    expected = asdict(engine.run(call))
    [entry] = tmp_path.iterdir()
    sound = entry.read_bytes()
    for at in range(len(sound)):
        entry.write_bytes(sound[:at] + bytes([sound[at] ^ 1 << at % 8]) + sound[at + 1 :])
        np.testing.assert_equal(asdict(engine.run(call)), expected)


def test_a_truncated_or_misplaced_entry_is_recomputed_and_mended(live, call_with, tmp_path):
    engine = CachedEngine(live, tmp_path)
    engine.run(call_with(1.0))
    engine.run(call_with(2.0))
    one, other = tmp_path.iterdir()
    other.write_bytes(one.read_bytes())
    one.write_bytes(one.read_bytes()[:100])
    sources = [engine.fetch(call_with(x))[1] for x in (1.0, 2.0, 1.0, 2.0)]
    assert sources == ["computed", "computed", "cached", "cached"]


def test_errors_are_not_kept(live, call_with, tmp_path):
    with pytest.raises(RError, match="x is NULL"):
        CachedEngine(live, tmp_path).run(call_with(None))
    assert not list(tmp_path.iterdir())


def test_an_unwritable_cache_does_not_fail_the_run(live, call_with, tmp_path):
    (tmp_path / "file").touch()
    assert (
        CachedEngine(live, tmp_path / "file" / "cache").run(call_with(2.0)).values["doubled"] == 4
    )


def test_runs_can_share_a_cache(live, call_with, tmp_path):
    def total(_):
        return CachedEngine(live, tmp_path).run(call_with(np.ones(50_000))).values["doubled"].sum()

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(total, range(32))) == {100_000}
    assert len(list(tmp_path.iterdir())) == 1


def test_a_sparse_matrix_takes_little_disk_and_numpy_can_open_it(live, call_with, tmp_path):
    coef = np.eye(20_000, 100)
    CachedEngine(live, tmp_path).run(call_with(coef))
    [entry] = tmp_path.iterdir()
    assert entry.stat().st_size < coef.nbytes / 100
    with np.load(entry, allow_pickle=False) as stored:
        assert stored[f"{entry.stem}/doubled"].sum() == 200


def test_the_default_folder(live, monkeypatch, tmp_path):
    monkeypatch.setenv("SURVPARITY_CACHE", str(tmp_path))
    assert CachedEngine(live).folder == tmp_path
    monkeypatch.delenv("SURVPARITY_CACHE")
    assert "survparity" in cache_folder().parts


def test_a_user_without_a_home_runs_uncached(live, call_with, monkeypatch, tmp_path):
    def no_entry(uid):
        raise KeyError(uid)

    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", no_entry)
    for name in ("HOME", "XDG_CACHE_HOME", "SURVPARITY_CACHE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    engine = CachedEngine(live)
    assert [engine.fetch(call_with(1.0))[1] for _ in range(2)] == ["computed"] * 2
    assert fetched_folder() is None
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(InputError, match="Set SURVPARITY_CACHE"):
        data_folder()
