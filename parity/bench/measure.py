"""Measure a contender's time and memory, in its own process."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from parity.audit.methods import Arguments, Outputs

# Gives the seconds spent in the function itself, and a path if it is one.
Attempt = Callable[[], tuple[float, Outputs]]

_MOST_REPEATS = 25
_SECONDS_OF_REPEATS = 1
# A first call pays for fresh memory, which counts unless the call is long.
_LONG_SECONDS = 4


@dataclass(frozen=True)
class Contender:
    prepare: Callable[[Arguments], Attempt]
    pid: Callable[[], int] | None = None
    """None if each attempt is a new process, which no call can warm up."""
    versions: Callable[[], Mapping[str, str]] = dict


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: float
    """Above what the idle process holds, so with the input. NaN where the system does not tell."""
    outputs: Outputs


def measure(contender: Contender, warm_up: Arguments, arguments: Arguments) -> Timing:
    """The best of several calls, unless they are long. `warm_up` compiles and imports."""
    if contender.pid is None:
        return Timing(contender.prepare(arguments)()[0], float("nan"), {})
    contender.prepare(warm_up)()
    process = Path("/proc", str(contender.pid()))
    with suppress(OSError):
        (process / "clear_refs").write_text("5")  # Linux forgets the peak so far.
    idle = _peak(process)
    attempt = contender.prepare(arguments)
    deadline = time.perf_counter() + _SECONDS_OF_REPEATS
    seconds, outputs = attempt()
    times, peak = [seconds], _peak(process) - idle
    if seconds < _LONG_SECONDS:
        times.append(attempt()[0])
    while len(times) < _MOST_REPEATS and time.perf_counter() < deadline:
        times.append(attempt()[0])
    return Timing(min(times), peak, outputs)


def _peak(process: Path) -> float:
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+) kB", (process / "status").read_text()):
            return int(found[1]) * 1024
    return float("nan")
