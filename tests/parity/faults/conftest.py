import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from tests.processes import descendants, has_ended, wait_until


class Place:
    """Runs the real command with an output folder, a cache and a temporary folder of its own."""

    def __init__(self, folder, running):
        self.out, self.cache, self.temporary = (folder / name for name in ("out", "cache", "tmp"))
        self.flag, self.log, self._running = folder / "flag", folder / "log", running
        self.temporary.mkdir()

    def start(self, arguments, prelude="", **streams):
        """`prelude` is Python that plants a fault first."""
        # A shell's background jobs inherit an ignored SIGINT.
        code = "import os, signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        code += f"FLAG = {str(self.flag)!r}\n{prelude}\nfrom parity.cli import app; app()"
        folders = {"SURVPARITY_CACHE": str(self.cache), "TMPDIR": str(self.temporary)}
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [sys.executable, "-c", code, *arguments.split()],
                **{"stdout": log, "stderr": log} | streams,
                env=os.environ | folders,
                start_new_session=True,
            )
        self._running.enter_context(process)
        self._running.callback(process.kill)
        return process

    def run(self, arguments, prelude="", **streams):
        return self.start(arguments, prelude, **streams).wait(240)

    def stop_when_busy(self, process, number):
        """Returns its exit status and how many processes it had, once all those have ended."""
        wait_until(lambda: self.flag.exists() or process.poll() is not None)
        assert process.poll() is None, self.log.read_text()
        family = descendants(process.pid)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        try:
            wait_until(lambda: all(map(has_ended, [process.pid, *family])))
        except AssertionError:
            for pid in family:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            raise
        self.flag.unlink()
        assert "Traceback" not in self.log.read_text()
        return process.wait(), len(family)

    def output(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}

    def leftovers(self):
        return [*self.temporary.iterdir(), *self.out.rglob(".*"), *self.cache.rglob(".*")]


@pytest.fixture
def place(tmp_path):
    if sys.platform != "linux":
        pytest.skip("watches processes through /proc")
    with ExitStack() as running:
        yield Place(tmp_path, running)
