import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from zipfile import ZipFile

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from parity.cohorts import synthetic_specs
from parity.store import (
    CachedEngine,
    RecordingEngine,
    StoredFileError,
    load_recording,
    save_recording,
)
from r_reference.bridge.live import RRefusalError, RUnsupportedError
from r_reference.calls import RError, RUnavailableError


@pytest.fixture
def cohort():
    return synthetic_specs()[0].load()


def test_every_synthetic_cohort_comes_back_whole_and_all_are_small(live, tmp_path):
    for spec in synthetic_specs():
        cohort, path = spec.load(), tmp_path / f"{spec.name}.npz"
        save_recording(path, cohort, RecordingEngine(live))
        loaded, _ = load_recording(path)
        assert (loaded.summary, list(loaded.frames)) == (cohort.summary, list(cohort.frames))
        for name, frame in cohort.frames.items():
            assert_frame_equal(loaded.frames[name], frame, check_exact=True)
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 500_000


def test_a_call_on_the_stored_input_is_replayed_and_any_other_is_stale(
    live, call_with, cohort, tmp_path
):
    engine = RecordingEngine(live)
    answer = engine.run(call_with(cohort.expression.to_numpy()))
    expected = asdict(answer)
    answer.values["doubled"][:] = 0
    save_recording(tmp_path / "r.npz", cohort, engine)
    loaded, recorded = load_recording(tmp_path / "r.npz")
    call = call_with(loaded.expression.to_numpy())
    recorded.run(call).values["doubled"][:] = 0
    replayed, source = recorded.fetch(call)
    np.testing.assert_equal(asdict(replayed), expected)
    assert (source, recorded.versions()) == ("recorded", live.installed)
    with pytest.raises(RError, match=r"double in voom\.R.*survparity record"):
        recorded.run(call_with(1.0))


def test_the_bytes_depend_on_neither_the_order_of_calls_nor_the_clock(
    live, call_with, cohort, tmp_path, monkeypatch
):
    calls = [call_with(float(x)) for x in range(40)]
    for name, ordered, now in [("a", calls, 1e9), ("b", calls[::-1], 2e9)]:
        monkeypatch.setattr("time.time", lambda now=now: now)
        engine = RecordingEngine(live)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(engine.run, ordered))
        assert len(engine.answers) == 40
        save_recording(tmp_path / name, cohort, engine)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_recording_reports_where_the_inner_engine_got_its_answer(live, call_with, tmp_path):
    engine = RecordingEngine(CachedEngine(live, tmp_path))
    assert [engine.fetch(call_with(1.0))[1] for _ in range(2)] == ["computed", "cached"]


def test_a_missing_or_damaged_recording_is_a_clear_error(live, cohort, tmp_path):
    path = tmp_path / "r.npz"
    with pytest.raises(StoredFileError, match=r"r\.npz cannot be read"):
        load_recording(path)
    save_recording(path, cohort, RecordingEngine(live))
    path.write_bytes(path.read_bytes()[:-50])
    with pytest.raises(StoredFileError, match=r"r\.npz is damaged.*survparity record"):
        load_recording(path)


def test_a_newer_format_is_named(tmp_path):
    with ZipFile(tmp_path / "r.npz", "w") as archive:
        archive.writestr("header.json", json.dumps({"format_version": 2, "arrays": {}}))
    with pytest.raises(StoredFileError, match="format version 2"):
        load_recording(tmp_path / "r.npz")


@pytest.mark.parametrize(
    ("error", "is_replayed"),
    [(RRefusalError, True), (RUnsupportedError, True), (RUnavailableError, False), (RError, False)],
)
def test_only_an_error_that_the_call_itself_causes_is_replayed(
    live, call_with, cohort, tmp_path, error, is_replayed
):
    def fail(call):
        raise error("as R put it")

    live.run = fail
    engine = RecordingEngine(live)
    with pytest.raises(error):
        engine.run(call_with(1.0))
    save_recording(tmp_path / "r.npz", cohort, engine)
    with pytest.raises(RError, match="as R put it" if is_replayed else "no answer") as caught:
        load_recording(tmp_path / "r.npz")[1].run(call_with(1.0))
    assert caught.type is (error if is_replayed else RError)
