"""What the parent of any worker process does: limit its time, and say how it ended."""

import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

_LAST_BYTES = 600


@contextmanager
def killing_after(seconds: float, kill: Callable[[], object]) -> Iterator[threading.Event]:
    """The event says whether the block took so long that `kill` was called."""
    overran = threading.Event()

    def give_up() -> None:
        overran.set()
        kill()

    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), give_up)
    timer.daemon = True
    timer.start()
    try:
        yield overran
    finally:
        timer.cancel()
        timer.join()


def forget_output(console: IO[bytes]) -> None:
    """Before each request, so that the file does not grow with their number."""
    console.seek(0)
    console.truncate()


def describe_crash(name: str, process: subprocess.Popen[bytes], console: IO[bytes]) -> str:
    """Of a process that has stopped answering. It is killed if it is still there."""
    # One that is already on its way out has the more telling exit status.
    with suppress(subprocess.TimeoutExpired):
        process.wait(5)
    process.kill()
    status = process.wait()
    cause = f"{name} exited with status {status}"
    if status < 0:
        cause = f"{name} was killed by signal {-status} ({signal.strsignal(-status)})"
    console.seek(max(console.seek(0, os.SEEK_END) - _LAST_BYTES, 0))
    last_words = console.read().decode(errors="replace").strip()
    return f"{cause}. Its last output: {last_words}" if last_words else cause
