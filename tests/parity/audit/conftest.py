from textwrap import dedent

import pytest

from parity.audit.port import open_port
from parity.audit.proof.seeds import proof_specs
from parity.audit.run import Battery, audit_port


@pytest.fixture(scope="session")
def recorded():
    """Batteries of recorded cohorts, which tests share."""
    batteries = {}

    def load(*names):
        if names not in batteries:
            specs = [spec for spec in proof_specs() if spec.name in names]
            batteries[names] = Battery.load(specs, None)
        return batteries[names]

    return load


@pytest.fixture
def write_port(tmp_path):
    def write(source):
        path = tmp_path / "port.py"
        path.write_text("import numpy as np\n" + dedent(source), "utf-8")
        return str(path)

    return write


@pytest.fixture
def audit(write_port, recorded):
    def run(source, *cohorts, battery=None, shrinks=False, **options):
        with open_port(write_port(source), **options) as port:
            battery = battery or recorded(*cohorts or ["ties_days"])
            return audit_port(port, battery, command="", shrinks=shrinks)

    return run
