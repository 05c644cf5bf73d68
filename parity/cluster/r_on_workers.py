"""R on a cluster: each worker process opens its own, and all must have the same versions."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Lock, Timer
from typing import TypeAlias
from uuid import uuid4

import joblib

from parity.cluster.workers import ask_workers, departures
from parity.store import Source, Store
from python_impl.runtime.parallel import ClusterError
from r_reference.calls import Engine, RAnswer, RCall, RError, RUnavailableError

Opener: TypeAlias = Callable[[], AbstractContextManager[Store]]

# A command that is killed cannot tell the workers to stop their R.
_IDLE_SECONDS = 60


@dataclass(frozen=True)
class WorkersR(Store):
    """Travels with a task, and answers from the R of whichever worker has it."""

    opener: Opener
    _run: str = field(default_factory=lambda: uuid4().hex)
    _agreed: dict[str, str] = field(default_factory=dict)

    def versions(self) -> Mapping[str, str]:
        """Raises RUnavailableError if no worker has R, and ClusterError if they differ."""
        if not self._agreed:
            self._agreed.update(_agree(ask_workers(partial(_own_versions, self))))
        return self._agreed

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        with self._session.borrow() as store:
            try:
                other = departures(store.versions(), self._agreed)
            except RUnavailableError as error:
                raise RError(f"A Dask worker that joined later has no R. {error}") from error
            if other:
                raise RError(f"A Dask worker that joined later has another R: {other}")
            return store.fetch(call)

    @property
    def _session(self) -> "_Session":
        return _SESSIONS.setdefault(self._run, _Session(self.opener))


@contextmanager
def r_on_workers(opener: Opener) -> Iterator[WorkersR]:
    """Each worker calls `opener` when it first needs R. The end of the block stops them all."""
    store = WorkersR(opener)
    try:
        yield store
    finally:
        # Without a scheduler, that is left to each worker's timer.
        with suppress(OSError):
            ask_workers(partial(_end, store))


def within_reach_of(*engines: Engine | None) -> AbstractContextManager[object]:
    """Keeps parallel work on threads if it needs an R that only this process has."""
    if all(engine is None or isinstance(engine, WorkersR) for engine in engines):
        return nullcontext()
    return joblib.parallel_config("threading")


class _Session:
    """One run's R in one worker process."""

    def __init__(self, opener: Opener) -> None:
        self._opener, self._lock, self._opened = opener, Lock(), ExitStack()
        self._store: Store | None = None
        self._timer: Timer | None = None
        self._borrowers, self._has_ended = 0, False

    @contextmanager
    def borrow(self) -> Iterator[Store]:
        with self._lock:
            if self._has_ended:
                raise RError("The run has ended")
            store = self._store = self._store or self._opened.enter_context(self._opener())
            self._borrowers += 1
        try:
            yield store
        finally:
            with self._lock:
                self._borrowers -= 1
                self._restart_timer()

    def end(self) -> None:
        """For good, since Dask cannot interrupt a task, which would start R again."""
        with self._lock:
            self._has_ended = True
            self._close()

    def _restart_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = Timer(0 if self._has_ended else _IDLE_SECONDS, self._close_if_idle)
        self._timer.daemon = True
        self._timer.start()

    def _close_if_idle(self) -> None:
        with self._lock:
            if not self._borrowers:
                self._close()

    def _close(self) -> None:
        self._store = None
        self._opened.close()


_SESSIONS: dict[str, _Session] = {}


def _own_versions(store: WorkersR) -> Mapping[str, str] | RError:
    try:
        with store._session.borrow() as own:
            return dict(own.versions())
    except RError as error:
        # Raised, it would fill the worker's log with a traceback.
        return error


def _end(store: WorkersR) -> None:
    store._session.end()


def _agree(answers: Mapping[str, Mapping[str, str] | Exception]) -> Mapping[str, str]:
    found = {address: one for address, one in answers.items() if not isinstance(one, Exception)}
    for address, error in answers.items():
        if address not in found:
            is_shared = not found and isinstance(error, RUnavailableError)
            kind = RUnavailableError if is_shared else ClusterError
            raise kind(f"The Dask worker at {address} cannot start R. {error}")
    if not found:
        raise ClusterError("The Dask cluster has no workers")
    (first, versions), *others = found.items()
    for address, other in others:
        if other != versions:
            raise ClusterError(
                f"The Dask workers differ in R: {first} has {departures(versions, other)}, but "
                f"{address} has {departures(other, versions)}"
            )
    return versions
