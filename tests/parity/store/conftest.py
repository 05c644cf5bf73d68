import numpy as np
import pytest

from r_reference.calls import RAnswer, RCall, RError


class FakeR:
    """Doubles `x`, and refuses a call without one."""

    def __init__(self):
        self.installed = {"R": "4.2.2", "BLAS": "reference", "limma": "3.54", "glmnet": "4.1"}
        self.calls = 0

    def versions(self):
        return self.installed

    def run(self, call):
        self.calls += 1
        if call.arguments["x"] is None:
            raise RError("x is NULL")
        values = {"doubled": np.asarray(2.0 * call.arguments["x"]), "empty": np.empty((0, 2))}
        return RAnswer(values, ("λ is small",), {"R": self.installed["R"]}, 1.5)


@pytest.fixture
def live():
    return FakeR()


@pytest.fixture
def call_with():
    return lambda x: RCall("voom.R", "double", {"x": x}, ("limma",))
