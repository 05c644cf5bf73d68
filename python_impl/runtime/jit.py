"""How every Numba kernel is compiled."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numba

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

_REORDER_SUMS = {"reassoc", "contract"}
_sources_so_far = hashlib.sha256()


def compiled(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Cached on disk, with the GIL released, and with NumPy's arithmetic on division by zero."""
    return _jit(function, cache=True)


def vectorised(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """As `compiled`, but sums may be reordered, which lets them use the vector unit."""
    return _jit(function, cache=True, fastmath=_REORDER_SUMS)


def subroutine(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """For what only other kernels call. Without an entry from Python it compiles sooner."""
    return _jit(function, no_cpython_wrapper=True)


def _jit(function: Callable[..., Any], **options: Any) -> Any:
    # Numba's cache notices a change only in a kernel's own file. Its callees are all defined
    # before it, so a name that holds their hash keeps an upgrade from running stale code.
    _sources_so_far.update(Path(function.__code__.co_filename).read_bytes())
    function.__qualname__ += f"_{_sources_so_far.hexdigest()[:8]}"
    return numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
