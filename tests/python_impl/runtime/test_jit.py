"""Each `start()` imports a tiny package anew, as a new process would."""

import errno
import importlib
import io
import os
import pwd
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from numba.core import event
from rich.console import Console
from rich.progress import Progress

from python_impl.runtime import jit, sources

HEAD = "from python_impl.runtime.jit import compiled, subroutine\n"
FILES = {
    "__init__": "",
    "constants": "FACTOR = 2\n",
    "inner": HEAD + "from tiny.constants import FACTOR\n"
    "@subroutine\ndef scale(x): return FACTOR * x\n",
    "outer": HEAD + "from tiny.inner import scale\n@compiled\ndef kernel(x): return scale(x) + 1\n",
    "apart": HEAD + "@compiled\ndef kernel(x): return -x\n",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "tiny"
    folder.mkdir()
    for name, source in FILES.items():
        (folder / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setattr(jit._announcer, "_has_spoken", False)
    yield folder
    forget()


def forget():
    sources.fingerprint.cache_clear()
    sources._read.cache_clear()
    for name in [name for name in sys.modules if name.split(".")[0] == "tiny"]:
        del sys.modules[name]


def start(*modules):
    """The kernel of the last module imported."""
    forget()
    return [importlib.import_module(f"tiny.{name}") for name in modules or ["outer"]][-1].kernel


def call(kernel, argument=3):
    """The answer, and whether it had to be compiled."""
    with event.install_recorder("numba:compile") as recorder:
        return kernel(argument), bool(recorder.buffer)


def stored(folder):
    return sorted(folder.rglob("*.kernel"))


def block(path):
    """Root ignores permissions, but not a file where a folder should be."""
    path.write_text("")


def test_compiling_is_announced_once(package, capsys):
    start()(3), start()(3.5), start("apart")(3)
    assert capsys.readouterr() == ("", jit.NOTICE)


def test_cached_kernels_and_the_users_own_are_not_announced(package, capsys):
    start()(3)
    capsys.readouterr()
    jit._announcer._has_spoken = False
    assert call(start()) == (7, False)
    assert call(numba.njit(lambda x: x)) == (3, True)
    assert capsys.readouterr() == ("", "")


def test_the_notice_goes_above_a_progress_bar(package):
    screen = io.StringIO()
    console = Console(file=screen, force_terminal=True, width=100, _environ={"TERM": "xterm"})
    with Progress(console=console, auto_refresh=False) as bar:
        bar.add_task("working")
        start()(3)
    before, after = screen.getvalue().split(jit.NOTICE)
    assert before.endswith("\x1b[2K")  # The bar's line is erased first.
    assert "working" in after


def test_a_process_without_stderr_still_compiles(package, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    assert call(start()) == (7, True)


def test_each_signature_gets_its_own_code(package):
    assert [call(start(), x) for x in (3, 0.25, 3, 0.25)] == [
        (7, True),
        (1.5, True),
        (7, False),
        (1.5, False),
    ]


def test_the_order_of_imports_does_not_matter(package):
    start("apart", "outer")(3)
    assert call(start("outer")) == (7, False)


@pytest.mark.parametrize(
    ("file", "old", "new", "answer"),
    [("constants", "2", "5", 16), ("inner", "* x", "+ x", 6), ("outer", "+ 1", "- 1", 5)],
)
def test_an_edit_replaces_only_the_kernels_that_depend_on_it(package, file, old, new, answer):
    start()(3), start()(0.5), start("apart")(3)
    (package / f"{file}.py").write_text(FILES[file].replace(old, new))
    assert call(start()) == (answer, True)
    assert call(start("apart")) == (-3, False)
    assert len(stored(package)) == 2


def test_a_module_imported_from_its_package_counts(package):
    source = HEAD + "from tiny import constants\n@compiled\ndef kernel(x): return constants.FACTOR"
    (package / "outer.py").write_text(source)
    assert call(start()) == (2, True)
    (package / "constants.py").write_text("FACTOR = 5")
    assert call(start()) == (5, True)


def test_a_process_that_outlives_an_upgrade_does_not_pass_on_old_code(package):
    old = start()
    (package / "constants.py").write_text("FACTOR = 5")
    assert old(3) == 7
    assert call(start()) == (16, True)


def test_another_numba_compiles_anew(package, monkeypatch):
    start()(3)
    monkeypatch.setattr(numba, "__version__", "0.0")
    assert call(start()) == (7, True)
    assert len(stored(package)) == 1


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda good: good[:-1], lambda good: good[:999] + b"?" * 99 + good[1098:]],
    ids=["empty", "cut", "altered"],
)
def test_a_damaged_file_is_replaced(package, damage):
    start()(3)
    [file] = stored(package)
    file.write_bytes(damage(file.read_bytes()))
    assert [call(start()), call(start())] == [(7, True), (7, False)]


def test_a_full_disk_only_costs_time(package, monkeypatch):
    def write_half(path, content):
        with path.open("wb") as stream:
            stream.write(content[: len(content) // 2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as full:
        full.setattr(Path, "write_bytes", write_half)
        assert call(start()) == (7, True)
    assert [call(start()), call(start())] == [(7, True), (7, False)]


def test_a_read_only_install_is_cached_in_the_users_folder(package):
    block(package / "__pycache__")
    assert [call(start()), call(start())] == [(7, True), (7, False)]
    assert len(stored(package.parent / "home")) == 1


def test_numba_cache_dir_is_obeyed(package, monkeypatch):
    start()(3)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(package.parent / "chosen"))
    assert [call(start()), call(start())] == [(7, True), (7, False)]
    assert len(stored(package.parent / "chosen")) == 1


def test_no_writable_folder_only_costs_time(package):
    block(package / "__pycache__")
    block(package.parent / "home")
    assert [call(start()), call(start())] == [(7, True), (7, True)]


def test_a_user_with_no_home_gets_nothing_in_the_working_folder(package, monkeypatch):
    block(package / "__pycache__")
    monkeypatch.chdir(package.parent)
    monkeypatch.delenv("HOME")
    monkeypatch.setattr(pwd, "getpwuid", lambda user: {}[user])
    assert call(start()) == (7, True)
    assert list(package.parent.iterdir()) == [package]


def test_two_processes_compile_at_once(package):
    script = (
        "import sys; from tiny.outer import kernel; print(flush=True); input();"
        "print(kernel(eval(sys.argv[1])))"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "NUMBA_CACHE_DIR": ""}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    both = [
        subprocess.Popen([sys.executable, "-c", script, x], env=environment, text=True, **pipes)
        for x in ("3", "0.25")
    ]
    for process in both:
        process.stdout.readline()
    for process in both:
        print(file=process.stdin, flush=True)
    assert [one.communicate() for one in both] == [("7\n", jit.NOTICE), ("1.5\n", jit.NOTICE)]
    assert [call(start(), 3), call(start(), 0.25)] == [(7, False), (1.5, False)]
