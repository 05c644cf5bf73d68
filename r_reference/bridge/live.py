"""The engine that answers with live R."""

import pickle
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import numpy as np

from python_impl.inputs.tables import InputError
from r_reference.bridge.installation import find_r_home, find_rpy2, packages_command, rpy2_command
from r_reference.bridge.process import RCrashError, Worker
from r_reference.calls import (
    OPTIONAL_PACKAGES,
    PACKAGES,
    Argument,
    RAnswer,
    RCall,
    RError,
    RUnavailableError,
)

_START_LIMIT = 120
# R passes no longer vector to compiled code.
_LONGEST_VECTOR = 2**31 - 1


class RRefusalError(RError):
    """The R code itself raised an error, as it will again on the same call."""


class RUnsupportedError(RRefusalError, RUnavailableError):
    """The R code found that this version of a package cannot do what was asked."""


class LiveR:
    """R in worker processes: one for each concurrent caller, started on demand and reused.

    `r_home` defaults to the variable R_HOME, then to the `R` on PATH. A call that takes more
    than `time_limit` seconds, or whose worker dies, raises `RError`; the next gets a new worker.
    """

    def __init__(self, r_home: str | Path | None = None, time_limit: float = 600) -> None:
        if not time_limit > 0:
            raise InputError(f"time_limit must be a positive number of seconds, not {time_limit}")
        self.r_home = r_home
        self.time_limit = time_limit
        self._lock = threading.Lock()
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._versions: dict[str, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def worker_pids(self) -> list[int]:
        """Of the workers that are running, busy or idle."""
        with self._lock:
            return [worker.pid for worker in self._workers if worker.alive]

    def close(self) -> None:
        """Stop every worker. Calls in progress raise `RError`; a later one starts R again."""
        with self._lock:
            workers, self._workers, self._idle = self._workers, set(), []
        for worker in workers:
            worker.stop()

    def versions(self) -> Mapping[str, str]:
        """Of "R", its "BLAS", "rpy2", and each known package that is installed."""
        if not self._versions:
            with self._borrow():
                pass
        return dict(self._versions)

    def run(self, call: RCall) -> RAnswer:
        arguments = {name: _pack(value) for name, value in call.arguments.items()}
        request = (call.source, call.function, list(call.packages), arguments)
        with self._borrow() as worker:
            reply = worker.ask("run", request, self.time_limit)
        if "error" in reply:
            raise self._explain(call, **reply)
        values = {
            name: np.frombuffer(data).reshape(shape, order="F")
            for name, (shape, data) in reply.pop("values").items()
        }
        return RAnswer(values=values, **reply)

    def _explain(self, call: RCall, error: str, kind: str, package: str) -> RError:
        if kind == "missing_package":
            command = packages_command(find_r_home(self.r_home), [package])
            return RUnavailableError(f"R cannot load {package}: {error}. Run: {command}")
        if kind == "no_room":
            return RError(f"R ran out of memory or disk space in {call.function}: {error}")
        if kind == "unavailable":
            return RUnsupportedError(error)
        return RRefusalError(f"R failed in {call.function}: {error}")

    @contextmanager
    def _borrow(self) -> Iterator[Worker]:
        worker = self._take_idle() or self._start()
        try:
            yield worker
        except BaseException:
            self._discard(worker)
            raise
        with self._lock:
            self._idle.append(worker)

    def _take_idle(self) -> Worker | None:
        while True:
            with self._lock:
                worker = self._idle.pop() if self._idle else None
            if worker is None or worker.alive:
                return worker
            self._discard(worker)

    def _start(self) -> Worker:
        r_home, rpy2 = find_r_home(self.r_home), find_rpy2()
        worker = Worker(r_home)
        with self._lock:
            self._workers.add(worker)
        try:
            found = worker.ask("describe", ([*PACKAGES, *OPTIONAL_PACKAGES],), _START_LIMIT)
        except BaseException as error:
            self._discard(worker)
            if isinstance(error, RCrashError) and not error.killed:
                raise RUnavailableError(
                    f"The R at {r_home} did not start. {error}\nR must be built as a shared "
                    f"library (--enable-R-shlib). If it is, run: {rpy2_command(rebuild=True)}"
                ) from None
            raise
        self._versions = {**found, "rpy2": rpy2}
        return worker

    def _discard(self, worker: Worker) -> None:
        with self._lock:
            self._workers.discard(worker)
        worker.stop()


def _pack(value: Argument) -> Any:
    """A value as R's type, its shape and its memory in R's order."""
    if value is None or isinstance(value, str):
        return value
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"Only numbers cross to R, not {array.dtype}")
    if array.size > _LONGEST_VECTOR:
        raise RUnsupportedError(
            f"An argument has {array.size:,} values, but R's limit is {_LONGEST_VECTOR:,}"
        )
    # R's integers have 32 bits, so wider ones go as doubles.
    kind = {"bool": "logical", "int32": "integer"}.get(array.dtype.name, "double")
    stored: Any = array.astype(np.float64 if kind == "double" else np.int32, order="F", copy=False)
    return kind, array.shape, pickle.PickleBuffer(stored.ravel(order="F"))
