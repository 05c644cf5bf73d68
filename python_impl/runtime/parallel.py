"""Run independent fits side by side, with results that do not depend on how many run at once."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

import joblib
import scipy.linalg  # noqa: F401  Numba's BLAS must be loaded before the controller looks for it.
from threadpoolctl import ThreadpoolController

from python_impl.inputs.tables import read_jobs

Item = TypeVar("Item")
Returned = TypeVar("Returned")

_controller = cache(ThreadpoolController)


def map_parallel(
    function: Callable[[Item], Returned], items: Iterable[Item], n_jobs: int
) -> list[Returned]:
    """Threads share the matrix. BLAS gets one thread, since more would reorder its sums."""
    with _controller().limit(limits=1, user_api="blas"):
        return joblib.Parallel(read_jobs(n_jobs), prefer="threads", batch_size=1)(
            joblib.delayed(function)(item) for item in items
        )
