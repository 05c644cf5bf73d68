"""survparity, R and the Python peers, each behind the same interface in a process of its own."""

import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from inspect import signature
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import python_impl
import r_reference
from parity.audit.methods import METHODS, Arguments, Outputs
from parity.audit.port import open_port
from parity.audit.process import PortProcess
from parity.bench import calls
from parity.bench.measure import Attempt, Contender
from parity.comparison.trial import NotRunError
from r_reference.calls import RAnswer, RCall

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
# The default of both scikit-survival and adelie, which the audits tighten.
_PEER_THRESHOLD = 1e-7


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For the processes that start within the block."""
    with patch.dict(os.environ, dict.fromkeys(_THREAD_VARIABLES, "1")):
        yield


@contextmanager
def ours(method: str, limit: float, threads: int = 1, estimator: str = "") -> Iterator[Contender]:
    chosen = {"method": method, "estimator": estimator}
    jobs = {"n_jobs": threads} if takes_jobs(method) else {}
    with closing(PortProcess(calls.__name__, None, limit)) as process:

        def attempt() -> tuple[float, Outputs]:
            outputs, _ = process.call("run", {}, (), [] if estimator else _wanted(method))
            return process.seconds, outputs

        def prepare(arguments: Arguments) -> Attempt:
            process.call("prepare", arguments | chosen | jobs, (), ())
            return attempt

        yield Contender(prepare, lambda: process.pid)


@contextmanager
def uncompiled(method: str, limit: float) -> Iterator[Contender]:
    """The first call after an installation."""
    with (
        TemporaryDirectory() as empty,
        patch.dict(os.environ, NUMBA_CACHE_DIR=empty),
        ours(method, limit) as contender,
    ):
        yield replace(contender, pid=None)


@contextmanager
def in_r(method: str, limit: float, r_home: Path | None) -> Iterator[Contender]:
    with r_reference.LiveR(r_home, limit) as live:

        def attempt(call: calls.Call) -> tuple[float, Outputs]:
            clock = _Clock(live)
            with r_reference.use_engine(clock), warnings.catch_warnings(action="ignore"):
                result = call()
            return clock.seconds, {name: getattr(result, name) for name in _wanted(method)}

        def prepare(arguments: Arguments) -> Attempt:
            return partial(attempt, calls.function_call(r_reference, method, arguments))

        yield Contender(prepare, lambda: live.worker_pids[0], live.versions)


@contextmanager
def peer(method: str, limit: float, name: str, python: str | None) -> Iterator[Contender]:
    """Raises InputError if the package is not installed."""
    with open_port(name, (), python, limit) as port:
        function = next((one for one in port.functions if one.name == method), None)

        def attempt(arguments: Arguments) -> tuple[float, Outputs]:
            if function is None:
                raise NotRunError(f"{name} has no {method}")
            given = function.given(METHODS[method].defaults | arguments)
            loose = {"tol": _PEER_THRESHOLD} if method == "fit_coxnet" else {}
            answer = port.process.call(method, given | loose, function.positional, _wanted(method))
            return port.process.seconds, answer[0]

        yield Contender(
            lambda arguments: partial(attempt, arguments),
            lambda: port.process.pid,
            lambda: {name: port.versions().get(name, "unknown")},
        )


@contextmanager
def library_peer(method: str, limit: float, name: str) -> Iterator[Contender]:
    with closing(PortProcess("parity.bench.library_peers", None, limit)) as process:

        def attempt(arguments: Arguments) -> tuple[float, Outputs]:
            process.call(method, arguments, (), ())
            return process.seconds, {}

        yield Contender(
            lambda arguments: partial(attempt, arguments),
            lambda: process.pid,
            lambda: {name: version(name)},
        )


def takes_jobs(method: str) -> bool:
    return "n_jobs" in signature(getattr(python_impl, method)).parameters


def _wanted(method: str) -> list[str]:
    return ["coef", "lambdas"] if method == "fit_coxnet" else []


@dataclass
class _Clock:
    """Adds up the time spent inside R, which leaves out the bridge and Python's input checks."""

    live: r_reference.LiveR
    seconds: float = 0.0

    def versions(self) -> Mapping[str, str]:
        return self.live.versions()

    def run(self, call: RCall) -> RAnswer:
        answer = self.live.run(call)
        self.seconds += answer.seconds
        return answer
