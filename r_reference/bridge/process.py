"""One worker process as its parent sees it: started, asked under a time limit, and stopped."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import weakref
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, cast

from r_reference.bridge.supervision import describe_crash, forget_output, killing_after
from r_reference.calls import RError

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
_BROKEN_OFF = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class RCrashError(RError):
    """The worker ended without being told to."""

    killed = False
    """By a signal from outside, which says nothing against the installation."""


class Worker:
    """Serves one caller at a time. It is stopped when collected, and when Python exits."""

    def __init__(self, r_home: Path) -> None:
        with ExitStack() as resources:
            self._console = resources.enter_context(tempfile.TemporaryFile(buffering=0))
            scratch = tempfile.mkdtemp(prefix="survparity-r-")
            resources.callback(_remove, scratch, os.getpid())
            program = Path(__file__).with_name("worker.py")
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-W", "ignore", program, scratch],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._console,
                env=_environment(r_home, scratch),
            )
            resources.callback(_end, self._process)
            self.stop = weakref.finalize(self, resources.pop_all().close)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        _WORKERS.add(self)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, method: str, arguments: tuple[Any, ...], time_limit: float) -> Any:
        """Call a method of the worker's `Session`. After any exception, stop this worker."""
        with killing_after(time_limit, self._kill) as overran, suppress(*_BROKEN_OFF):
            forget_output(self._console)
            pickle.dump((method, arguments), self._requests, protocol=5)
            self._requests.flush()
            return pickle.load(self._replies)
        if overran.is_set():
            raise RError(f"R was stopped at the time limit of {time_limit:g} s")
        if not self.stop.alive:
            raise RError("R was closed during the call")
        crash = RCrashError(describe_crash("R", self._process, self._console))
        status = self._process.returncode
        crash.killed = status < 0 and -status not in (signal.SIGSEGV, signal.SIGABRT, signal.SIGILL)
        raise crash

    def disown(self) -> None:
        """In a forked child: let go of the pipes, whose closing tells R that its parent ended."""
        if self.stop.alive:
            with Path(os.devnull).open("r+b") as nothing:
                os.dup2(nothing.fileno(), self._requests.fileno(), inheritable=False)
                os.dup2(nothing.fileno(), self._replies.fileno(), inheritable=False)

    def _kill(self) -> None:
        self._process.kill()
        # If the reply came just in time, the next caller must already find this worker dead.
        self._process.wait()


def _environment(r_home: Path, scratch: str) -> dict[str, str]:
    libraries = [str(r_home / "lib"), os.environ.get("LD_LIBRARY_PATH")]
    return {
        **os.environ,
        **dict.fromkeys(_THREAD_VARIABLES, "1"),
        "R_HOME": str(r_home),
        "TMPDIR": scratch,
        "RPY2_CFFI_MODE": "ABI",
        "LD_LIBRARY_PATH": os.pathsep.join(filter(None, libraries)),
        "LANGUAGE": "en",
        # rpy2 parses the output of Rscript as it starts, and a profile that prints breaks that.
        "R_PROFILE": os.devnull,
        "R_PROFILE_USER": os.devnull,
    }


def _end(process: subprocess.Popen[bytes]) -> None:
    # Leaving the block closes the pipes and reaps. A half-sent request cannot be flushed.
    with suppress(OSError), process:
        process.kill()


def _remove(scratch: str, owner: int) -> None:
    # A forked child that ends must leave its parent's R the folder.
    if os.getpid() == owner:
        shutil.rmtree(scratch, ignore_errors=True)


def _disown_workers() -> None:
    for worker in _WORKERS:
        worker.disown()


_WORKERS: weakref.WeakSet[Worker] = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_workers)
