"""Hold BLAS to one thread in parallel work: more would crowd the cores and reorder its sums."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any

import scipy.linalg  # noqa: F401  Numba's BLAS must be loaded before the controller looks for it.
from threadpoolctl import ThreadpoolController


class _Limit:
    """It is the whole process's, so the first caller in sets it and the last one out lifts it."""

    def __init__(self) -> None:
        self._lock, self._holders = Lock(), 0
        self._before: list[int] = []

    @contextmanager
    def held(self) -> Iterator[None]:
        with self._lock:
            if not self._holders:
                self._before = [library.num_threads for library in _libraries()]
            self._holders += 1
        try:
            self.apply_to_this_thread()
            yield
        finally:
            with self._lock:
                self._holders -= 1
                if not self._holders:
                    _set_threads(self._before)

    def apply_to_this_thread(self) -> None:
        """MKL, and OpenBLAS built on OpenMP, keep a limit for each thread."""
        with self._lock:
            if self._holders:
                _set_threads([1] * len(self._before))


ONE_BLAS_THREAD = _Limit()


@cache
def _libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


def _set_threads(counts: list[int]) -> None:
    for library, count in zip(_libraries(), counts, strict=True):
        if library.num_threads != count:
            # A recent threadpoolctl ignores every thread but the one that set OpenBLAS first.
            release = getattr(library, "clear_controlling_thread", lambda force: None)
            release(force=True)
            library.set_num_threads(count)
            release(force=True)
