"""How every Numba kernel is compiled."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

import numba
from numba.core import event

from python_impl.runtime.kernel_cache import KernelCache

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

NOTICE = "survparity: compiling on first use, which takes a moment.\n"
_REORDER_SUMS = {"reassoc", "contract"}


def compiled(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Cached on disk, with the GIL released, and with NumPy's arithmetic on division by zero."""
    return _entry(function)


def vectorised(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """As `compiled`, but sums may be reordered, which lets them use the vector unit."""
    return _entry(function, fastmath=_REORDER_SUMS)


def subroutine(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """For what only other kernels call. Without an entry from Python it compiles sooner."""
    return _jit(function, no_cpython_wrapper=True)


def _entry(function: Callable[..., Any], **options: Any) -> Any:
    kernel = _jit(function, **options)
    # Numba has no public way to give a function another cache.
    kernel._cache = KernelCache(function)
    _announcer.kernels.add(kernel)
    return kernel


def _jit(function: Callable[..., Any], **options: Any) -> Any:
    return numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba calls it under the compiler's lock, and not for what it finds in a cache."""

    def __init__(self) -> None:
        self.kernels: set[object] = set()
        self._has_spoken = False

    def on_start(self, started: Any) -> None:
        if self._has_spoken or started.data["dispatcher"] not in self.kernels:
            return
        self._has_spoken = True
        # A progress bar replaces sys.stderr, and puts whole lines above itself.
        # The stream may also be absent, closed or full, which is no reason to fail.
        with suppress(AttributeError, ValueError, OSError):
            sys.stderr.write(NOTICE)

    def on_end(self, ended: Any) -> None:
        pass


_announcer = _Announcer()
event.register("numba:compile", _announcer)
