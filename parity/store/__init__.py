"""Engines that keep R's answers: a cache beside live R, and recordings that stand in for it."""

from parity.store.archive import StoredFileError
from parity.store.cache import CachedEngine, cache_folder
from parity.store.engine import Source, Store, Uncached
from parity.store.keys import call_key, describe
from parity.store.recordings import RecordedEngine, RecordingEngine, load_recording, save_recording

__all__ = [
    "CachedEngine",
    "RecordedEngine",
    "RecordingEngine",
    "Source",
    "Store",
    "StoredFileError",
    "Uncached",
    "cache_folder",
    "call_key",
    "describe",
    "load_recording",
    "save_recording",
]
