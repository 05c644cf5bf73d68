"""Scratch folders that do not pile up: what a killed run leaves, the next one removes."""

import os
import platform
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

# On a shared disk, one machine may not see another's locks, so each sweeps only its own folders.
_PREFIX = f".survparity-{zlib.crc32(os.fsencode(platform.node())):08x}-"
_in_use: set[Path] = set()


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A private folder in `parent`, locked while the block runs and removed after it."""
    _sweep(parent)
    with ExitStack() as locks:
        while True:
            folder = Path(mkdtemp(prefix=_PREFIX, dir=parent))
            _in_use.add(folder)
            locks.callback(_in_use.discard, folder)
            # Until it is locked, another run may take it for abandoned.
            with suppress(BlockingIOError, FileNotFoundError):
                _lock(folder, locks)
                folder.stat()
                break
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def remove_scratch_in_use() -> None:
    """For a process that is about to end without leaving its blocks."""
    for folder in _in_use.copy():
        shutil.rmtree(folder, ignore_errors=True)


@cache
def _sweep(parent: Path) -> None:
    """Once in a process, since a cache has many entries to list."""
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError), ExitStack() as locks:
            if _lock(folder, locks):
                shutil.rmtree(folder)


def _lock(folder: Path, locks: ExitStack) -> bool:
    """False where there are no locks. Raises BlockingIOError if the folder is in use."""
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    locks.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise
    except OSError:
        return False
    return True
