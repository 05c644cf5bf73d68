"""Stored files that were made to do harm, or that are simply too large."""

import io
import struct
import tracemalloc
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from parity.readers import limits
from parity.report import read_report
from parity.runner import RECORDINGS
from parity.store import CachedEngine, StoredFileError
from parity.store.archive import Header, read_archive, write_archive
from python_impl import InputError


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array, allow_pickle=True)
    return stream.getvalue()


def store(path, content, compression=ZIP_DEFLATED):
    with ZipFile(path, "w", compression) as archive:
        archive.writestr("header.json", Header(arrays=["a"]).model_dump_json(), ZIP_DEFLATED)
        archive.writestr("a.npy", content)
    return path


def test_a_pickle_in_a_cache_entry_is_never_loaded(live, call_with, tmp_path):
    engine, flag = CachedEngine(live, tmp_path / "cache"), tmp_path / "flag"
    engine.run(call_with(1.0))
    [entry] = engine.folder.iterdir()
    with ZipFile(entry) as sound:
        members = {name: sound.read(name) for name in sound.namelist()}
    members[f"{entry.stem}/doubled.npy"] = pickled = npy(np.array([Touch(flag)]))
    with ZipFile(entry, "w") as altered:
        for name, content in members.items():
            altered.writestr(name, content)
    answer, source = engine.fetch(call_with(1.0))
    assert (answer.values["doubled"], source, flag.exists()) == (2, "computed", False)
    np.load(io.BytesIO(pickled), allow_pickle=True)
    assert flag.exists()


def test_objects_are_never_written(tmp_path):
    with pytest.raises(ValueError, match="allow_pickle"):
        write_archive(tmp_path / "a.npz", Header(), {"a": np.array([{}])})
    assert list(tmp_path.iterdir()) == []


def test_the_shipped_recordings_hold_only_numbers_and_json():
    for path in RECORDINGS.glob("*.npz"):
        with np.load(path, allow_pickle=False) as stored:
            kinds = {stored[name].dtype.kind for name in stored if name != "header.json"}
        assert "f" in kinds <= set("biuf")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("large", "limit is 1,000,000"),
        ("understated", "damaged"),
        ("bzip2", "damaged"),
        ("shape", "damaged"),
    ],
)
def test_a_file_that_expands_is_refused_unexpanded(tmp_path, monkeypatch, fault, message):
    path, content = tmp_path / "a.npz", npy(np.zeros(2**21))
    if fault == "shape":
        content = npy(np.zeros(1)).replace(b"(1,), }" + b" " * 12, b"(1000000000000,), }")
    store(path, content, ZIP_BZIP2 if fault == "bzip2" else ZIP_DEFLATED)
    if fault in ("understated", "bzip2"):
        sizes = (struct.pack("<I", size) for size in (len(content), 200))
        path.write_bytes(path.read_bytes().replace(*sizes))
    monkeypatch.setattr(limits, "STORED_BYTES", 10**6)
    tracemalloc.start()
    try:
        with pytest.raises(StoredFileError, match=message):
            read_archive(path, Header)
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()


def test_what_could_not_be_read_back_is_not_written(tmp_path):
    with pytest.raises(StoredFileError, match="limit is 2,000,000,000"):
        write_archive(tmp_path / "a.npz", Header(), {"a": np.broadcast_to(0.0, 10**9)})


def test_a_report_that_is_too_large_or_too_deep_is_refused(tmp_path):
    path = tmp_path / "report.json"
    path.write_text("[" * 10**6)
    with pytest.raises(InputError, match="not a valid report"):
        read_report(path)
    with path.open("wb") as stream:
        stream.truncate(limits.JSON_BYTES + 1)
    with pytest.raises(InputError, match="more than 200,000,000 bytes"):
        read_report(path)
