"""A port's process as the audit sees it: asked under a time limit, and started anew if it ends."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import numpy as np

from parity.audit.methods import Outputs
from parity.comparison.trial import NotRunError, SideError
from r_reference.bridge.supervision import describe_crash, forget_output, killing_after

_WORKER = Path(__file__).resolve().with_name("worker.py")
# Importing a large library is slow, however short the limit for a call.
_IMPORT_SECONDS = 120
_BRIEF_SECONDS, _BRIEF_MULTIPLE = 3, 4


class PortError(SideError):
    """The port raised an error, crashed, or gave a malformed result."""


class PortTimeoutError(PortError):
    pass


class PortProcess:
    """Hosts one module or file. Serves one caller at a time."""

    def __init__(self, target: str, python: str | None, time_limit: float) -> None:
        self.target, self.time_limit = target, time_limit
        self._python = python or sys.executable
        self._scratch = TemporaryDirectory(prefix="survparity-")
        self._folder = Path(self._scratch.name)
        self._process: Any = None
        self._running = ExitStack()
        self._slowest = 0.0
        self.seconds = 0.0
        """Spent inside the function, in the last call."""

    @property
    def pid(self) -> int:
        return self._process.pid

    def start(self) -> dict[str, Any]:
        """Import the port, and return its functions and the conventions that it declares."""
        self._console = self._running.enter_context(TemporaryFile(buffering=0))  # noqa: SIM115
        lifeline = _open_lifeline(self._running)
        self._process = subprocess.Popen(
            [self._python, _WORKER, self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._console,
            start_new_session=True,
            pass_fds=lifeline,
        )
        _kill_on_closing(lifeline, self._process.pid)
        return self._exchange(
            "load", {"target": self.target}, max(self.time_limit, _IMPORT_SECONDS)
        )

    def ask(self, action: str, time_limit: float = _IMPORT_SECONDS, **arguments: Any) -> Any:
        if self._process is None:
            self.start()
        return self._exchange(action, arguments, time_limit)

    def call(
        self,
        function: str,
        arguments: Mapping[str, Any],
        positional: Sequence[str],
        outputs: Sequence[str],
        is_brief: bool = False,
    ) -> tuple[Outputs, list[str]]:
        """The outputs and the warnings. Raises NotRunError if the port does not support this.

        An experiment `is_brief`: it may take a few times as long as the slowest ordinary call.
        """
        if self._process is None:
            self.start()
        brief, began = _BRIEF_SECONDS + _BRIEF_MULTIPLE * self._slowest, time.monotonic()
        arrays: Any = {name: one for name, one in arguments.items() if isinstance(one, np.ndarray)}
        np.savez(self._folder / "arguments.npz", **arrays)
        reply = self.ask(
            "call",
            min(self.time_limit, brief) if is_brief else self.time_limit,
            function=function,
            values={name: one for name, one in arguments.items() if name not in arrays},
            positional=positional,
            outputs=outputs,
        )
        if not is_brief:
            self._slowest = max(self._slowest, time.monotonic() - began)
        self.seconds = reply["seconds"]
        with np.load(self._folder / "outputs.npz") as answered:
            return dict(answered), reply["warnings"]

    def close(self) -> None:
        self._stop()
        self._scratch.cleanup()

    def _exchange(self, action: str, arguments: Mapping[str, Any], time_limit: float) -> Any:
        process = self._process
        forget_output(self._console)
        with killing_after(time_limit, partial(_kill, process)) as overran:
            with suppress(BrokenPipeError):
                process.stdin.write(json.dumps([action, arguments]).encode() + b"\n")
                process.stdin.flush()
            line = process.stdout.readline()
        if overran.is_set():
            self._stop()
            raise PortTimeoutError(f"The port was stopped at the time limit of {time_limit:g} s")
        try:
            reply = json.loads(line)
        except ValueError:
            cause = describe_crash("The port", process, self._console)
            self._stop()
            raise PortError(cause) from None
        if "unsupported" in reply:
            raise NotRunError(f"The port does not support this. {reply['unsupported']}".strip())
        if "error" in reply:
            raise PortError(reply["error"])
        return reply

    def _stop(self) -> None:
        process, self._process = self._process, None
        with self._running:
            if process is not None:
                with suppress(OSError), process:
                    _kill(process)


def _open_lifeline(ends: ExitStack) -> list[int]:
    """On Linux, the reading end of a pipe that closes with `ends`, or with this process."""
    if sys.platform != "linux":
        return []
    reading, writing = os.pipe()
    ends.callback(os.close, reading)
    ends.callback(os.close, writing)
    return [reading]


def _kill_on_closing(lifeline: list[int], group: int) -> None:
    """Have the kernel do it: a port that holds the GIL cannot notice that we were killed."""
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(lifeline[0], fcntl.F_SETOWN, -group)
        fcntl.fcntl(lifeline[0], fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline[0], fcntl.F_SETFL, os.O_ASYNC)


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With its children, which would otherwise run on and hold the pipe open."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
