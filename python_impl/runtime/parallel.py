"""Run independent tasks side by side, with results that do not depend on where they run.

A map within a task runs in turn. Of several tasks that fail, the first in order is reported.
"""

import sys
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any, TypeAlias, TypeVar

import joblib
from joblib.parallel import get_active_backend

from python_impl.inputs.tables import read_jobs
from python_impl.runtime.blas import ONE_BLAS_THREAD

Item = TypeVar("Item")
Returned = TypeVar("Returned")

OnDone: TypeAlias = Callable[[int], object] | None
"""Called in the caller's thread with the position of each item that is done."""
Outcomes: TypeAlias = Generator[tuple[int, Any], None, None]
"""Positions and what their tasks gave, as they finish."""

# Within a task: the event that is set when nobody awaits it any longer.
_ABANDONED: ContextVar[Event | None] = ContextVar("abandoned", default=None)
_SHARED: ContextVar[Mapping[int, "Shared"]] = ContextVar("shared")


class ClusterError(OSError):
    """A Dask cluster cannot do the work. The message says why."""


@dataclass
class Shared:
    value: object
    future: Any = None
    """Dask's handle on it, once it is sent."""


@dataclass(frozen=True)
class _Failure:
    error: Exception
    trace: str


class _Abandoned(BaseException):
    """Ends a task early. It is no `Exception`, so that the task does not take it for its own."""


def map_parallel(
    function: Callable[[Item], Returned], items: Iterable[Item], n_jobs: int, on_done: OnDone = None
) -> list[Returned]:
    """On joblib's active backend, or on threads if none was chosen. Dask ignores `n_jobs`.

    `function` may run in another process, and twice, so only what it returns may count. It is sent
    to a cluster once, and each item apart: bind large data to `function`, or see `sent_once`.
    """
    n_jobs, items = read_jobs(n_jobs), list(items)
    attempt = partial(_attempt_elsewhere, function)
    if cluster := dask_backend():
        from python_impl.runtime.cluster import run_on_cluster

        return _gather(run_on_cluster(cluster, attempt, items, _SHARED.get({})), on_done)
    backend = get_active_backend(prefer="threads")[0]
    if _is_nested() or n_jobs == 1:
        return _map_in_turn(function, items, on_done)
    if type(backend) is joblib.parallel.ThreadingBackend:
        return map_threads(function, items, n_jobs, on_done)
    return _gather(_run_by_joblib(backend, attempt, items, n_jobs), on_done)


def map_threads(
    function: Callable[[Item], Returned], items: Iterable[Item], n_jobs: int, on_done: OnDone = None
) -> list[Returned]:
    """In this process, whatever joblib's backend is: for tasks that need its memory or files."""
    items = list(items)
    if (count := min(thread_count(n_jobs), len(items))) <= 1:
        return _map_in_turn(function, items, on_done)
    abandoned, threads = Event(), joblib.parallel.ThreadingBackend()
    attempt = partial(_attempt_in_thread, function, abandoned)
    with ONE_BLAS_THREAD.held():
        try:
            return _gather(_run_by_joblib(threads, attempt, items, count), on_done)
        finally:
            abandoned.set()


@contextmanager
def sent_once(values: Iterable[object]) -> Iterator[None]:
    """Within the block, a cluster keeps these, and items and results carry only references."""
    token = _SHARED.set({id(value): Shared(value) for value in values})
    try:
        yield
    finally:
        _SHARED.reset(token)


def thread_count(n_jobs: int) -> int:
    """How many tasks `map_threads` runs at once."""
    if read_jobs(n_jobs) == 1 or _is_nested():
        return 1
    return joblib.cpu_count() if n_jobs == -1 else n_jobs


def dask_backend() -> Any:
    """joblib's Dask backend if `map_parallel` would use it, and otherwise None."""
    if (module := sys.modules.get("joblib._dask")) is None or _is_nested():
        return None
    backend = get_active_backend()[0]
    return backend if isinstance(backend, module.DaskDistributedBackend) else None


def _is_nested() -> bool:
    """In a task of ours, of joblib's (as under `GridSearchCV`) or of Dask's."""
    if _ABANDONED.get() or get_active_backend()[0].nesting_level:
        return True
    dask_utils = sys.modules.get("distributed.utils")
    return hasattr(getattr(dask_utils, "thread_state", None), "execution_state")


def _map_in_turn(
    function: Callable[[Item], Returned], items: list[Item], on_done: OnDone
) -> list[Returned]:
    results, abandoned = [], _ABANDONED.get() or Event()
    with ONE_BLAS_THREAD.held():
        for position, item in enumerate(items):
            results.append(_perform(function, abandoned, item))
            if on_done:
                on_done(position)
    return results


def _perform(function: Callable[[Item], Returned], abandoned: Event, item: Item) -> Returned:
    if abandoned.is_set():
        raise _Abandoned
    token = _ABANDONED.set(abandoned)
    try:
        return function(item)
    finally:
        _ABANDONED.reset(token)


def _attempt(function: Callable[[Any], Any], abandoned: Event, item: Any) -> Any:
    try:
        return _perform(function, abandoned, item)
    except Exception as error:
        return _Failure(error, traceback.format_exc())


def _attempt_in_thread(function: Callable[[Any], Any], abandoned: Event, item: Any) -> Any:
    ONE_BLAS_THREAD.apply_to_this_thread()
    try:
        return _attempt(function, abandoned, item)
    except _Abandoned:
        return None


def _attempt_elsewhere(function: Callable[[Any], Any], item: Any) -> Any:
    with ONE_BLAS_THREAD.held():
        return _attempt(function, Event(), item)


def _run_by_joblib(
    backend: Any, attempt: Callable[[Any], Any], items: list[Any], n_jobs: int
) -> Outcomes:
    order = "generator_unordered" if backend.supports_return_generator else "list"
    # Numba would compile its kernels again for the read-only maps that joblib makes of arrays.
    parallel = joblib.Parallel(n_jobs, backend, return_as=order, batch_size=1, max_nbytes=None)
    yield from parallel(joblib.delayed(_numbered)(attempt, *entry) for entry in enumerate(items))


def _numbered(attempt: Callable[[Any], Any], position: int, item: Any) -> tuple[int, Any]:
    return position, attempt(item)


def _gather(outcomes: Outcomes, on_done: OnDone) -> list[Any]:
    results: list[Any] = []
    early = {}
    try:
        for position, outcome in outcomes:
            early[position] = outcome
            while len(results) in early:
                results.append(_result(early.pop(len(results))))
            if on_done:
                on_done(position)
    except BaseException as error:
        # This drops the tasks that are left. Closing the generator would make joblib warn.
        outcomes.throw(error)
    return results


def _result(outcome: Any) -> Any:
    if not isinstance(outcome, _Failure):
        return outcome
    if outcome.error.__traceback__ is None:
        outcome.error.add_note(f"In the worker:\n{outcome.trace}")
    raise outcome.error
