"""The real command, stopped at the worst moments."""

import os
import signal
import socket
from pathlib import Path

import pytest

from parity.report import read_report
from tests.processes import BUSY

CHECK = "check --cohort tall --method kaplan_meier --method roc_auc --jobs 1 --out {out}"

R_HANGS_AFTER_ONE_ANSWER = f"""
from r_reference import LiveR
from r_reference.calls import RCall

class Busy(RCall):
    source = "busy <- function(flag) {{ file.create(tempfile(tmpdir = tempdir(TRUE))); {BUSY} }}"

def run(self, call, run=LiveR.run):
    has_answered = os.path.exists(os.environ["SURVPARITY_CACHE"])
    return run(self, Busy("", "busy", {{"flag": FLAG}}, ()) if has_answered else call)

LiveR.run = run
"""

PORT = """
import os, subprocess
def roc_auc(label, score):
    subprocess.Popen(["sleep", "600"])
    open({flag!r}, "w").close()
    sum(range(10**15))  # Never lets go of the GIL.
"""


def as_doctor(body):
    """Run `body` inside a command, without the cost of importing any method."""
    return f"from parity.commands import doctor as it\ndef doctor():\n{body}\nit.doctor = doctor"


def sources(folder):
    report = read_report(folder / "report.json")
    return [call.source for check in report.checks for call in check.calls if call.script]


@pytest.mark.r("survival", "glmnet")
def test_stopped_runs_leave_the_earlier_report_and_a_rerun_resumes(place):
    place.out.mkdir()
    (place.out / "report.json").write_bytes(b"earlier")
    command = CHECK.format(out=place.out)
    endings = [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
    for number, status in endings:
        running = place.start(command, R_HANGS_AFTER_ONE_ANSWER)
        assert place.stop_when_busy(running, number) == (status, 1)
        assert place.output() == {"report.json": b"earlier"}
        assert len(list(place.cache.iterdir())) == 1
        assert len(place.leftovers()) == (number == signal.SIGKILL)

    # Two at once, to finish what is left on the same cache.
    other = place.out.with_name("other")
    runs = [place.start(CHECK.format(out=out)) for out in (place.out, other)]
    assert [run.wait(240) for run in runs] == [0, 0], place.log.read_text()
    assert min(sources(out).count("cached") for out in (place.out, other)) >= 1
    assert "computed" in sources(place.out) + sources(other)
    assert place.leftovers() == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["interrupt", "kill"])
def test_a_port_in_compiled_code_ends_with_the_audit_and_so_does_its_child(place, tmp_path, number):
    port = tmp_path / "port.py"
    port.write_text(PORT.format(flag=str(place.flag)))
    running = place.start(f"audit {port} --reference recorded --cohort tall --out {place.out}")
    assert place.stop_when_busy(running, number) == (130 if number == signal.SIGINT else -9, 2)
    assert place.output() == {}


def test_ctrl_c_does_not_wait_for_compiled_code(place):
    body = """
    import hashlib, threading
    threading.Timer(0.05, lambda: open(FLAG, "w").close()).start()
    hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)"""
    running = place.start("doctor", as_doctor(body))
    assert place.stop_when_busy(running, signal.SIGINT) == (130, 0)
    assert place.leftovers() == []


@pytest.mark.parametrize(
    ("step", "number", "expected"),
    [
        ("write_bytes", signal.SIGINT, b"old"),
        ("write_bytes", signal.SIGKILL, b"old"),
        ("replace", signal.SIGTERM, b"new"),
    ],
    ids=["interrupted-writing", "killed-writing", "terminated-moving"],
)
def test_files_stopped_half_way_are_all_old_or_all_new(place, step, number, expected):
    writing = f"""
    from pathlib import Path
    from parity.files import write_files
    write_files({{Path({str(place.out)!r}, name): CONTENT for name in "abc"}})"""
    fault = f"""
import pathlib, time
def step(path, other, step=pathlib.Path.{step}, done=[]):
    step(path, other)
    if not done:
        done.append(path)
        os.kill(os.getpid(), {int(number)})
        time.sleep(600)
pathlib.Path.{step} = step
"""
    assert place.run("doctor", f"CONTENT = b'old'\n{as_doctor(writing)}") == 0
    for _ in range(2):
        assert place.run("doctor", f"CONTENT = b'new'{fault}{as_doctor(writing)}") not in (0, 1)
        assert [(place.out / name).read_bytes() for name in "abc"] == [expected] * 3
        # The drafts and the temporary folder of the last kill only.
        assert len(place.leftovers()) == 2 * (number == signal.SIGKILL)


def test_terminating_a_forked_child_does_not_stop_the_command(place):
    body = """
    import tempfile, time
    ready, told = os.pipe()
    if (child := os.fork()) == 0:
        os.write(told, b".")
        time.sleep(600)
    os.read(ready, 1)
    os.kill(child, signal.SIGTERM)
    assert os.waitpid(child, 0)[1] == signal.SIGTERM
    tempfile.TemporaryFile().close()"""
    assert place.run("doctor", as_doctor(body)) == 0


def test_a_hangup_that_is_ignored_stays_ignored(place):
    hang_up = as_doctor("    os.kill(os.getpid(), signal.SIGHUP)")
    assert place.run("doctor", f"signal.signal(signal.SIGHUP, signal.SIG_IGN)\n{hang_up}") == 0
    assert place.run("doctor", f"signal.signal(signal.SIGHUP, signal.SIG_DFL)\n{hang_up}") == 129


def test_a_killed_download_has_no_name_and_its_draft_is_swept(place):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(240)
        command = f"fetch gbm --mirror http://127.0.0.1:{server.getsockname()[1]}"
        direct = "os.environ['no_proxy'] = '127.0.0.1'"
        for number, drafts in [(signal.SIGKILL, 1), (signal.SIGINT, 0)]:
            running = place.start(command, direct)
            with server.accept()[0] as connection:
                connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 999999\r\n\r\nsome")
                place.flag.touch()
                assert place.stop_when_busy(running, number)[0] not in (0, 1)
            assert [path.name[0] for path in (place.cache / "data").iterdir()] == ["."] * drafts


@pytest.mark.r("survival", "glmnet")
def test_a_full_disk_exits_2_and_leaves_the_earlier_report(place):
    place.out.mkdir()
    (place.out / "report.html").write_bytes(b"earlier")
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    assert place.run(CHECK.format(out=place.out), full) == 2
    assert f"File too large: '{place.out / 'report.html'}'" in place.log.read_text()
    assert "Traceback" not in place.log.read_text()
    assert place.output() == {"report.html": b"earlier"}
    assert place.leftovers() == []


def test_output_that_cannot_be_written_is_not_a_disagreement(place):
    printing = as_doctor("    import rich; rich.print('verdict')")
    with Path("/dev/full").open("wb") as full:
        assert place.run("doctor", printing, stdout=full, stderr=full) not in (0, 1)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as unread:
        assert place.run("doctor", printing, stdout=unread) == 2


def test_running_out_of_memory_is_said_plainly(place):
    assert place.run("doctor", as_doctor("    bytearray(2**60)")) == 2
    assert place.log.read_text().startswith("Error: Out of memory.")
