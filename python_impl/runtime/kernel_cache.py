"""Keep compiled kernels on disk, in place of Numba's `cache=True`.

That cache misses a change in a callee's file, fails at import when no folder is writable, and fails
in the call when a file is damaged or the disk is full. Its index is also unlocked: two processes
that save different signatures at once can file one's code under the other's.

Here each signature has a file of its own, which starts with a checksum. One that is half written,
for whatever reason, is a miss.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, serialize, sigutils
from platformdirs import user_cache_path

from python_impl.runtime.sources import fingerprint

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Reads from the first folder that has the kernel, and writes to the first that takes it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._source = Path(function.__code__.co_filename).absolute()
        self._kernel = function.__qualname__
        self._family = f"{self._source.stem}.{sys.implementation.cache_tag}"
        # Taken at import: an upgrade may replace the files under a running process.
        sources = fingerprint(self._source, function.__module__)
        self._edition = f"{self._family}.{_short_hash(sources, numba.__version__, np.__version__)}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        name = self._file_name(signature, context.codegen())
        for folder in _folders(self._source.parent):
            try:
                content = (folder / name).read_bytes()
            except OSError:
                continue
            checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if checksum == _checksum(name, code):
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            # It holds addresses that mean nothing to another process.
            return
        name = self._file_name(signature, result.codegen)
        code = serialize.dumps(result._reduce())
        for folder in _folders(self._source.parent):
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                self._remove_other_editions(folder)
                (folder / name).write_bytes(_checksum(name, code) + code)
                return

    def _file_name(self, signature: Any, codegen: Any) -> str:
        arguments, _ = sigutils.normalize_signature(signature)
        variant = _short_hash(self._kernel, *arguments, codegen.magic_tuple())
        return f"{self._edition}.{variant}.kernel"

    def _remove_other_editions(self, folder: Path) -> None:
        for file in folder.glob(f"{self._family}.*.kernel"):
            if not file.name.startswith(self._edition):
                file.unlink(missing_ok=True)


def _folders(beside: Path) -> list[Path]:
    own = f"survparity-{beside.name}-{_short_hash(beside)}"
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR, own)]
    folders = [beside / "__pycache__"]
    # With no home, platformdirs either raises or leaves the ~, which is in the working folder.
    with suppress(RuntimeError):
        if (users := user_cache_path("numba", appauthor=False)).is_absolute():
            folders.append(users / own)
    return folders


def _checksum(name: str, code: bytes) -> bytes:
    return hashlib.sha256(ascii(name).encode() + code).digest()


def _short_hash(*parts: object) -> str:
    return hashlib.sha256(ascii([str(part) for part in parts]).encode()).hexdigest()[:16]
