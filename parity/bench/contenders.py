"""Run one call in a process of its own, and measure its time and memory there."""

import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from inspect import signature
from pathlib import Path
from unittest.mock import patch

import python_impl
import r_reference
from parity.audit.methods import METHODS, Arguments, Outputs
from parity.audit.port import Port, open_port
from parity.audit.process import PortProcess
from parity.comparison.trial import NotRunError
from r_reference.calls import RAnswer, RCall

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
# The default of both scikit-survival and adelie, which the audits tighten.
_PEER_THRESHOLD = 1e-7
_MOST_REPEATS = 7
_SECONDS_OF_REPEATS = 3


@dataclass(frozen=True)
class Contender:
    """`call` gives the seconds spent in the function itself, and a path if it is one."""

    call: Callable[[Arguments], tuple[float, Outputs]]
    pid: Callable[[], int]
    versions: Callable[[], Mapping[str, str]]


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: float
    """Above what the idle process holds, so with the input. NaN where the system does not tell."""
    outputs: Outputs


def measure(contender: Contender, warm_up: Arguments, arguments: Arguments) -> Timing:
    """The best of several calls, unless they are long. `warm_up` compiles and imports."""
    contender.call(warm_up)
    process = Path("/proc", str(contender.pid()))
    with suppress(OSError):
        (process / "clear_refs").write_text("5")  # Linux forgets the peak so far.
    idle = _peak(process)
    seconds, outputs = contender.call(arguments)
    times, peak = [seconds], _peak(process) - idle
    while len(times) < _MOST_REPEATS and sum(times) < _SECONDS_OF_REPEATS:
        times.append(contender.call(arguments)[0])
    return Timing(min(times), peak, outputs)


def _peak(process: Path) -> float:
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+) kB", (process / "status").read_text()):
            return int(found[1]) * 1024
    return float("nan")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For the processes that start within the block."""
    with patch.dict(os.environ, dict.fromkeys(_THREAD_VARIABLES, "1")):
        yield


@contextmanager
def ours(method: str, threads: int, time_limit: float) -> Iterator[Contender]:
    jobs = {"n_jobs": threads} if takes_jobs(method) else {}
    process = PortProcess(python_impl.__name__, None, time_limit)

    def call(arguments: Arguments) -> tuple[float, Outputs]:
        outputs, _ = process.call(method, arguments | jobs, (), _wanted(method))
        return process.seconds, outputs

    try:
        yield Contender(call, lambda: process.pid, dict)
    finally:
        process.close()


@contextmanager
def in_r(method: str, r_home: Path | None, time_limit: float) -> Iterator[Contender]:
    with r_reference.LiveR(r_home, time_limit) as live:

        def call(arguments: Arguments) -> tuple[float, Outputs]:
            clock = _Clock(live)
            with r_reference.use_engine(clock), warnings.catch_warnings(action="ignore"):
                result = getattr(r_reference, method)(**arguments)
            return clock.seconds, {name: getattr(result, name) for name in _wanted(method)}

        yield Contender(call, lambda: live.worker_pids[0], live.versions)


@contextmanager
def peer(name: str, method: str, python: str | None, time_limit: float) -> Iterator[Contender]:
    """Raises InputError if the package is not installed."""
    with open_port(name, (), python, time_limit) as port:
        function = next((one for one in port.functions if one.name == method), None)

        def call(arguments: Arguments) -> tuple[float, Outputs]:
            if function is None:
                raise NotRunError(f"{name} has no {method}")
            given = function.given(METHODS[method].defaults | arguments)
            loose = {"tol": _PEER_THRESHOLD} if method == "fit_coxnet" else {}
            answer = port.process.call(method, given | loose, function.positional, _wanted(method))
            return port.process.seconds, answer[0]

        yield Contender(call, lambda: port.process.pid, lambda: _version(port, name))


def _version(port: Port, name: str) -> dict[str, str]:
    return {name: port.versions().get(name, "unknown")}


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
