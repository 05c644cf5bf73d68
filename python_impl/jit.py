"""How every Numba kernel is compiled."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

import numba

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")


def compiled(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Cached on disk, with the GIL released, and with NumPy's arithmetic on division by zero."""
    return numba.njit(function, cache=True, nogil=True, error_model="numpy")


def vectorised(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """As `compiled`, but sums may be reordered, which lets them use the vector unit."""
    return numba.njit(
        function, cache=True, nogil=True, error_model="numpy", fastmath={"reassoc", "contract"}
    )
