"""How workers start and end."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from r_reference import LiveR, RError, RUnavailableError
from tests.processes import BUSY, has_ended, wait_until

pytestmark = [
    pytest.mark.r("survival"),
    pytest.mark.skipif(sys.platform != "linux", reason="watches processes through /proc"),
]

PARENT = f"""
import os, sys, threading, time
from r_reference import LiveR
from r_reference.calls import RCall

class Busy(RCall):
    source = "busy <- function(flag) {{ {BUSY} }}"

flag, ending = sys.argv[1:]
engine = LiveR()
engine.versions()
print(*engine.worker_pids, flush=True)
if ending == "fork, then kill" and os.fork() == 0:
    assert engine.worker_pids == []
    sys.stdin.read()
    os._exit(0)
call = Busy("", "busy", {{"flag": flag}}, ())
if ending == "exit":
    threading.Thread(target=engine.run, args=[call], daemon=True).start()
    while not os.path.exists(flag):
        time.sleep(0.01)
else:
    engine.run(call)
"""


@pytest.fixture
def engine():
    with LiveR() as engine:
        yield engine


@pytest.fixture
def pid_of(snippet):
    return lambda engine: engine.run(snippet("list(pid = Sys.getpid())")).values["pid"].item()


def test_a_worker_starts_on_demand_is_reused_and_is_closed(engine, pid_of):
    assert engine.worker_pids == []
    assert [pid_of(engine), pid_of(engine)] == engine.worker_pids * 2
    (pid,) = engine.worker_pids
    assert "_multiarray_umath" not in Path(f"/proc/{pid}/maps").read_text()
    engine.close()
    assert has_ended(pid)


def test_a_worker_killed_mid_call_is_one_error(engine, snippet, pid_of, tmp_path):
    flag = tmp_path / "busy"
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(engine.run, snippet(BUSY, flag=str(flag)))
        wait_until(flag.exists)
        (pid,) = engine.worker_pids
        os.kill(pid, signal.SIGKILL)
        with pytest.raises(RError, match="killed by signal 9") as error:
            running.result()
    assert not isinstance(error.value, RUnavailableError)
    assert pid_of(engine) != pid


def test_a_worker_killed_while_idle_is_replaced_silently(engine, pid_of):
    pid = int(pid_of(engine))
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not engine.worker_pids)
    assert pid_of(engine) != pid


def test_r_quitting_is_an_error_with_its_last_output(engine, snippet):
    with pytest.raises(RError, match=r"exited with status 3\. Its last output: farewell"):
        engine.run(snippet("message('farewell'); quit(status = 3)"))


def test_the_time_limit_stops_r(engine, snippet, pid_of):
    pid = int(pid_of(engine))
    engine.time_limit = 0.2
    with pytest.raises(RError, match=r"time limit of 0\.2 s"):
        engine.run(snippet("Sys.sleep(600)"))
    assert has_ended(pid)
    engine.time_limit = 600
    assert pid_of(engine) != pid


def test_concurrent_callers_get_a_worker_each_until_closed(engine, snippet, tmp_path):
    flags = [tmp_path / "a", tmp_path / "b"]
    with ThreadPoolExecutor(2) as pool:
        body = "file.create(flag); Sys.sleep(600)"
        calls = [pool.submit(engine.run, snippet(body, flag=str(flag))) for flag in flags]
        wait_until(lambda: all(flag.exists() for flag in flags))
        pids = engine.worker_pids
        engine.close()
        for call in calls:
            with pytest.raises(RError, match="closed during the call"):
                call.result()
    assert [has_ended(pid) for pid in pids] == [True, True]


@pytest.mark.parametrize("ending", ["exit", "interrupt", "kill", "fork, then kill"])
def test_busy_r_ends_with_its_parent_and_leaves_no_files(ending, tmp_path):
    flag = tmp_path / "busy"
    with subprocess.Popen(
        [sys.executable, "-c", PARENT, flag, ending],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        worker = int(parent.stdout.readline())
        wait_until(flag.exists)
        if ending != "exit":
            parent.send_signal(signal.SIGINT if ending == "interrupt" else signal.SIGKILL)
        wait_until(lambda: has_ended(worker))
    assert list(tmp_path.iterdir()) == [flag]
