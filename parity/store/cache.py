"""Keep live R's answers on disk, so that no call is computed twice."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from parity.cohorts.digest import digest_json
from parity.store.archive import Header, StoredAnswer, StoredFileError, read_archive, write_archive
from parity.store.engine import Source, Uncached
from parity.store.keys import call_key
from python_impl.inputs.tables import InputError
from r_reference.calls import Engine, RAnswer, RCall

# Only voom on a whole genome answers with more. It takes seconds, and would take 0.5 GB to keep.
_LARGEST_BYTES = 2**27


class _Entry(Header):
    key: str
    answer: StoredAnswer


def find_cache_folder() -> Path | None:
    """The folder that SURVPARITY_CACHE names, or else the user's, if the user has a home."""
    try:
        named = os.environ.get("SURVPARITY_CACHE")
        return Path(named or user_cache_path("survparity")).expanduser()
    except RuntimeError:
        return None


def cache_folder() -> Path:
    """For work that cannot do without it."""
    if folder := find_cache_folder():
        return folder
    raise InputError("This user has no home folder. Set SURVPARITY_CACHE to a folder's full path")


class CachedEngine(Uncached):
    """Answers from `folder` a call that the same R, BLAS and packages have answered before.

    Errors are never kept. A damaged entry or an absent or unwritable folder costs only time.
    """

    def __init__(self, live: Engine, folder: Path | None = None) -> None:
        super().__init__(live)
        self.folder = folder or find_cache_folder()

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        if self.folder is None:
            return super().fetch(call)
        installed = self.versions()
        versions = {name: installed.get(name) for name in ("R", "BLAS", *call.packages)}
        key = digest_json([call_key(call), versions])
        path = self.folder / f"{key}.npz"
        with suppress(StoredFileError):
            entry, arrays = read_archive(path, _Entry)
            if entry.key == key:
                return entry.answer.join(key, arrays), "cached"
        answer, source = super().fetch(call)
        if sum(values.nbytes for values in answer.values.values()) <= _LARGEST_BYTES:
            stored, arrays = StoredAnswer.split(key, answer)
            with suppress(OSError):
                write_archive(path, _Entry(key=key, answer=stored), arrays)
        return answer, source
