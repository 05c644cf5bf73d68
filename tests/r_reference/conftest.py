from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from r_reference import current_engine, use_engine
from r_reference.calls import RCall, read_script


@dataclass(frozen=True)
class Snippet(RCall):
    @property
    def source(self):
        return self.script


@pytest.fixture(scope="session")
def snippet():
    """Makes a call whose function has `body`, and may use the functions of `script`."""

    def make(body, packages=(), script=None, **arguments):
        source = f"snippet <- function({', '.join(arguments)}) {{ {body} }}"
        prelude = read_script(script) if script else ""
        return Snippet(prelude + source, "snippet", arguments, packages)

    return make


@pytest.fixture(scope="session")
def run_r(snippet):
    return lambda *args, **kwargs: current_engine().run(snippet(*args, **kwargs)).values


@pytest.fixture
def r_is_off_limits():
    def run(call):
        pytest.fail(f"R was asked for {call.function}")

    with use_engine(SimpleNamespace(run=run)):
        yield


@pytest.fixture(scope="session")
def cohort():
    """Synthetic, heavily tied, and timed from 300 up, where glmnet 4.1 mishandles ties."""
    rng = np.random.default_rng(0)
    n = 60
    x = rng.normal(size=(n, 4)) * [1, 3, 0.5, 1]
    steps = np.ceil(4 * rng.exponential(np.exp(-x[:, 0])))
    return SimpleNamespace(
        x=x,
        time=300 * steps,
        event=rng.random(n) < 0.7,
        weights=rng.uniform(0.5, 3, n),
        offset=rng.normal(scale=0.3, size=n),
        strata=np.resize(["a", "b"], n),
        start=300 * np.floor(steps * rng.random(n)),
    )
