"""R on a cluster: each worker process opens its own, and all must have the same versions."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event, Lock, Thread
from typing import Any, TypeAlias
from uuid import uuid4

import joblib

from parity.cluster.workers import ask_workers, departures
from parity.store import Source, Store
from python_impl.runtime.parallel import ClusterError, dask_backend
from r_reference.calls import Engine, RAnswer, RCall, RError, RUnavailableError

Opener: TypeAlias = Callable[[], AbstractContextManager[Store]]

_SECONDS_BETWEEN_LOOKS = 1


@dataclass(frozen=True)
class WorkersR(Store):
    """Travels with a task, and answers from the R of whichever worker has it."""

    opener: Opener
    client_id: str
    _run: str = field(default_factory=lambda: uuid4().hex)
    _agreed: dict[str, str] = field(default_factory=dict)

    def versions(self) -> Mapping[str, str]:
        """Raises RUnavailableError if no worker has R, and ClusterError if they differ."""
        if not self._agreed:
            self._agreed.update(_agree(ask_workers(partial(_own_versions, self.opener))))
        return self._agreed

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        store = self._session.open()
        try:
            other = departures(store.versions(), self._agreed)
        except RUnavailableError as error:
            raise RError(f"A Dask worker that joined later has no R. {error}") from error
        if other:
            raise RError(f"A Dask worker that joined later has another R: {other}")
        return store.fetch(call)

    @property
    def _session(self) -> "_Session":
        return _SESSIONS.setdefault(self._run, _Session(self.opener, self.client_id))


@contextmanager
def r_on_workers(opener: Opener) -> Iterator[WorkersR]:
    """Each worker calls `opener` when it first needs R. The end of the block stops them all."""
    store = WorkersR(opener, dask_backend().client.id)
    try:
        yield store
    finally:
        # Without a scheduler, each worker stops its R by itself.
        with suppress(OSError):
            ask_workers(partial(_end, store))


def within_reach_of(*engines: Engine | None) -> AbstractContextManager[object]:
    """Keeps parallel work on threads if it needs an R that only this process has."""
    if all(engine is None or isinstance(engine, WorkersR) for engine in engines):
        return nullcontext()
    return joblib.parallel_config("threading")


class _Session:
    """One run's R in one worker process."""

    def __init__(self, opener: Opener, client_id: str) -> None:
        self._opener, self._client_id = opener, client_id
        self._lock, self._opened, self._ended = Lock(), ExitStack(), Event()
        self._store: Store | None = None

    def open(self) -> Store:
        from distributed import get_worker

        with self._lock:
            if self._ended.is_set():
                raise RError("The run has ended")
            if self._store is None:
                self._store = self._opened.enter_context(self._opener())
                Thread(target=self._end_with_client, args=[get_worker()], daemon=True).start()
            return self._store

    def end(self) -> None:
        """For good, since Dask cannot interrupt a task, which would start R again."""
        with self._lock:
            self._ended.set()
            self._store = None
            self._opened.close()

    def _end_with_client(self, worker: Any) -> None:
        """A command that is interrupted or killed cannot tell the workers."""
        wanted = self._client_id
        with suppress(OSError):
            while not self._ended.wait(_SECONDS_BETWEEN_LOOKS):
                # A lambda travels by value, so the scheduler needs no survparity.
                if not worker.client.run_on_scheduler(
                    lambda dask_scheduler: wanted in dask_scheduler.clients
                ):
                    break
        self.end()


_SESSIONS: dict[str, _Session] = {}


def _own_versions(opener: Opener) -> Mapping[str, str] | RError:
    try:
        with opener() as own:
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
