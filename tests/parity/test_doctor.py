import sys

import pytest
from typer.testing import CliRunner

from parity.cli import app
from parity.doctor import diagnose
from r_reference import current_engine
from r_reference.bridge import installation
from r_reference.calls import OPTIONAL_PACKAGES, PACKAGES


@pytest.mark.r
def test_a_complete_set_up_is_listed_with_its_versions(capsys):
    assert diagnose()
    lines = [line.split(maxsplit=1) for line in capsys.readouterr().out.splitlines()]
    for part, version in current_engine().versions().items():
        assert [part, version] in lines


def test_missing_r_and_rpy2_are_reported_together(capsys, monkeypatch, tmp_path):
    monkeypatch.delenv("R_HOME", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(installation.metadata, "version", lambda name: "3.6.4")
    assert not diagnose()
    printed = capsys.readouterr().out
    assert "R was not found" in printed
    assert sys.executable in printed
    assert "-m pip install rpy2==3.5.17\n" in printed


@pytest.mark.parametrize("has_pip", [True, False])
def test_pip_is_added_before_it_is_used(capsys, monkeypatch, has_pip):
    monkeypatch.setattr(installation.metadata, "version", lambda name: "3.6.4")
    monkeypatch.setattr(installation, "find_spec", lambda name: has_pip)
    assert not diagnose()
    before, _ = capsys.readouterr().out.split("-m pip install")
    assert ("-m ensurepip && " in before) != has_pip


def test_a_path_is_printed_as_it_is(capsys, monkeypatch, tmp_path):
    home = tmp_path / "[red]:smile:"
    monkeypatch.setenv("R_HOME", str(home))
    assert not diagnose()
    assert f"R_HOME is {home}, which holds no R" in capsys.readouterr().out


@pytest.mark.r
def test_absent_and_broken_packages_get_their_commands(capsys, monkeypatch, tmp_path):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "DESCRIPTION").write_text("Package: broken\nVersion: 1.0\n")
    monkeypatch.setenv("R_LIBS", str(tmp_path))
    for name in list(PACKAGES):
        monkeypatch.delitem(PACKAGES, name)
    for name in ["absent", "broken"]:
        monkeypatch.setitem(PACKAGES, name, "CRAN")
    assert not diagnose()
    printed = capsys.readouterr().out
    for name in ["absent", "broken"]:
        assert installation.packages_command(installation.find_r_home(), [name]) in printed
    assert "R cannot load broken" in printed


@pytest.mark.r
def test_an_absent_optional_package_gets_its_command_and_is_no_fault(capsys, monkeypatch):
    for name in list(PACKAGES):
        monkeypatch.delitem(PACKAGES, name)
    monkeypatch.setitem(OPTIONAL_PACKAGES, "absent", "Bioconductor")
    assert diagnose()
    printed = capsys.readouterr().out
    assert "BiocManager::install('absent')" in printed
    assert "apt-get" not in printed


def test_the_r_that_check_would_be_given_can_be_examined(tmp_path):
    result = CliRunner().invoke(app, ["doctor", "--r-home", str(tmp_path)])
    assert result.exit_code == 2
    assert f"{tmp_path}, which holds no R" in result.output
