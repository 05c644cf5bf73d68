"""What R's workers use up, and what happens when there is no more."""

import gc
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np
import pytest

from r_reference import LiveR, RError
from r_reference.bridge.live import RRefusalError, RUnsupportedError

pytestmark = [
    pytest.mark.r("survival"),
    pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and /dev/full"),
]


@pytest.fixture
def engine(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with LiveR() as engine:
        yield engine


def test_a_thousand_calls_grow_nothing(engine, snippet, tmp_path):
    body = "cat('noise'); warning('odd'); list(twice = 2 * x)"
    call, refused = snippet(body, x=np.ones(10_000)), snippet("stop('no')", x=np.ones(10_000))
    census = snippet("list(cells = gc()[, 'used'])")

    def in_use_after(calls):
        for _ in range(calls // 10):
            for _ in range(9):
                engine.run(call)
            with pytest.raises(RRefusalError):
                engine.run(refused)
        cells = engine.run(census).values["cells"]
        gc.collect()
        (pid,) = engine.worker_pids
        descriptors = [len(list(Path(f"/proc/{one}/fd").iterdir())) for one in (pid, "self")]
        held = [*descriptors, threading.active_count(), len(list(tmp_path.rglob("*")))]
        return np.array([*cells, len(gc.get_objects())]), np.array(held)

    in_use_after(20)
    objects, held = in_use_after(20)
    later_objects, later_held = in_use_after(1000)
    # One object kept from each call would be 1,000.
    assert (later_objects - objects < 500).all()
    assert (later_held <= held).all()


def test_r_stopped_among_its_files_leaves_none(engine, snippet, tmp_path):
    body = "with_files(1L, 4, function(paths) tools::pskill(Sys.getpid(), tools::SIGKILL))"
    with pytest.raises(RError, match="signal 9"):
        engine.run(snippet(body, script="files.R"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "body",
    [
        "writeBin(raw(1e5), file('/dev/full', 'wb', raw = TRUE))",
        "sink <- file('/dev/full', 'wb', raw = TRUE); writeBin(raw(1), sink); close(sink)",
        "numeric(2^50)",
    ],
    ids=["disk-full-on-writing", "disk-full-on-closing", "memory"],
)
def test_running_out_of_room_is_neither_an_answer_nor_a_refusal(engine, snippet, body):
    with pytest.raises(RError, match="ran out of memory or disk space") as error:
        engine.run(snippet(f"{body}; list(a = 1)"))
    assert not isinstance(error.value, RRefusalError)


def test_an_argument_too_long_for_r_is_refused_before_r_starts(engine, snippet):
    with pytest.raises(RUnsupportedError, match="limit is 2,147,483,647"):
        engine.run(snippet("list()", x=np.broadcast_to(0.0, 2**31)))
    assert engine.worker_pids == []
