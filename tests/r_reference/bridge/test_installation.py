import os
from importlib import metadata
from pathlib import Path

import pytest

from r_reference import LiveR, RUnavailableError
from r_reference.bridge import installation
from r_reference.bridge.installation import find_r_home, find_rpy2, packages_command

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses a POSIX shell")


def make_home(folder):
    (folder / "library" / "base").mkdir(parents=True)
    return folder


@pytest.fixture
def empty_path(monkeypatch, tmp_path):
    monkeypatch.delenv("R_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


def put_r_in(folder, script):
    (folder / "R").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "R").chmod(0o755)


@pytest.mark.r
@posix_only
def test_r_starts_through_a_link_to_its_home(tmp_path):
    (tmp_path / "linked").symlink_to(find_r_home())
    with LiveR(tmp_path / "linked") as live:
        assert "R" in live.versions()


def test_no_r_on_path(empty_path):
    with pytest.raises(RUnavailableError, match=r"no R is on PATH\. (Run|Install)"):
        LiveR().versions()


def test_r_home_that_is_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("R_HOME", str(tmp_path))
    with pytest.raises(RUnavailableError, match=r"R_HOME is .*holds no R\. Set R_HOME"):
        LiveR().versions()


@posix_only
def test_argument_comes_before_variable_before_path(empty_path, monkeypatch):
    given, named, on_path = (make_home(empty_path / name) for name in ["a", "b", "c d"])
    put_r_in(empty_path, f"echo 'WARNING: noise'; echo '{on_path}'")
    assert find_r_home() == on_path
    monkeypatch.setenv("R_HOME", str(named))
    assert find_r_home() == named
    assert find_r_home(given) == given


@posix_only
def test_r_on_path_that_fails(empty_path):
    put_r_in(empty_path, "exit 3")
    with pytest.raises(RUnavailableError, match="RHOME` failed"):
        find_r_home()


@pytest.mark.r
def test_r_that_does_not_start(tmp_path):
    engine = LiveR(make_home(tmp_path))
    with pytest.raises(RUnavailableError, match=r"(?s)did not start.*shared library"):
        engine.versions()
    assert engine.worker_pids == []


def test_missing_rpy2(monkeypatch):
    def absent(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", absent)
    with pytest.raises(RUnavailableError, match=r"not installed.*-m pip install rpy2==3\.5\.17"):
        find_rpy2()


def test_wrong_rpy2(monkeypatch):
    monkeypatch.setattr(metadata, "version", lambda name: "3.6.4")
    with pytest.raises(RUnavailableError, match=r"3\.6\.4 is installed.*rpy2==3\.5\.17"):
        find_rpy2()


def test_the_required_rpy2_is_the_declared_one():
    pins = [line for line in metadata.requires("survparity") if line.startswith("rpy2")]
    assert pins[0].startswith(f"rpy2=={installation.RPY2_VERSION};")


@posix_only
def test_debians_r_is_mended_with_apt(monkeypatch):
    monkeypatch.setattr(installation, "_is_debian", lambda: True)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    command = packages_command(Path("/usr/lib/R"), ["limma", "pROC"])
    assert command == "sudo apt-get update && sudo apt-get install r-bioc-limma r-cran-proc"


@posix_only
def test_condas_r_is_mended_with_conda(empty_path):
    prefix = empty_path / "my env"
    (prefix / "conda-meta").mkdir(parents=True)
    command = packages_command(prefix / "lib" / "R", ["pROC"])
    assert command == f"conda install -p '{prefix}' -c conda-forge r-proc"
    assert "-c bioconda bioconductor-limma" in packages_command(prefix / "lib" / "R", ["limma"])


def test_any_other_r_is_mended_with_its_own_rscript(tmp_path):
    command = packages_command(tmp_path, ["glmnet", "limma"])
    assert str(tmp_path / "bin" / "Rscript") in command
    assert "install.packages('glmnet'); BiocManager::install('limma')" in command
