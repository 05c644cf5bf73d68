"""The fixture `assert_parity`. pytest loads this file on every run, so it imports nothing heavy."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from parity.comparison.evidence import Report


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("survparity")
    group.addoption(
        "--parity-reference",
        choices=("auto", "live", "recorded"),
        default="auto",
        help="auto is live R if there is one, else the recordings beside the tests.",
    )
    group.addoption(
        "--parity-record", action="store_true", help="Ask live R, and record its answers."
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.option.parity_record and config.option.parity_reference == "recorded":
        raise pytest.UsageError("--parity-record needs live R")


@pytest.fixture
def assert_parity(
    request: pytest.FixtureRequest,
    monkeypatch: pytest.MonkeyPatch,
    tmp_path_factory: pytest.TempPathFactory,
) -> Callable[..., "Report"]:
    """`assert_parity(port_or_pair, method=None, cohorts=())` fails unless parity with R holds."""
    from parity.assertion import Assertion, file_name
    from parity.commands.verdicts import Reference

    # A port runs in a process of its own, which must find whatever this test can import.
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    test, record = request.node.nodeid.partition("::")[2], request.config.option.parity_record
    return Assertion(
        test_file=request.path,
        folder=request.path.parent / "recordings" / request.path.stem / file_name(test),
        reference=Reference("live" if record else request.config.option.parity_reference),
        record=record,
        test_id=request.node.nodeid,
        scratch=lambda: tmp_path_factory.mktemp("survparity"),
    )
