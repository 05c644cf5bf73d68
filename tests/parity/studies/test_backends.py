from dataclasses import dataclass

import numpy as np
import pytest

from parity.report.document import plain
from parity.report.markdown import render_markdown
from parity.studies.backends import Backends
from parity.studies.notices import r_notices, r_warnings
from r_reference import RError
from r_reference.calls import RAnswer


@dataclass
class StandIn:
    """Answers any call with an AUC of a quarter, which Python does not give."""

    error: str = ""

    def versions(self):
        return {"R": "9.9"}

    def run(self, call):
        if self.error:
            raise RError(self.error)
        return RAnswer({"auc": np.array([0.25])}, ("take care",), self.versions(), 0.0)


def auc(backend):
    return backend.roc_auc([0, 0, 1, 1], [1.0, 2.0, 3.0, 4.0])


def closing(backends):
    return render_markdown([*r_notices(backends), *r_warnings(backends)])


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_each_side_gets_its_own_answer_and_warnings_reach_the_page(n_jobs):
    backends = Backends(StandIn(), n_jobs=n_jobs)
    done = backends.compare({"first": auc, "second": lambda backend: backend.__name__})
    assert done["first"].sides == {"R": 0.25, "Python": 1.0}
    assert done["second"].cells(str) == ["r_reference", "python_impl"]
    assert "take care" in closing(backends)


def test_without_r_its_column_says_so():
    backends = Backends(None, "There is none.")
    both = backends.compare({"AUC": auc})["AUC"]
    assert both.sides == {"Python": 1.0}
    assert list(map(plain, both.cells(str))) == ["not run", "1.0"]
    assert "There is none." in closing(backends)


def test_a_failure_in_r_costs_only_its_cell():
    backends = Backends(StandIn("out of time"))
    assert list(map(plain, backends.compare({"AUC": auc})["AUC"].cells(str))) == ["failed", "1.0"]
    assert "at AUC. out of time" in closing(backends)


def test_repeats_keep_their_order():
    assert Backends(n_jobs=2).repeat("Squares", lambda number: number**2, 4) == [0, 1, 4, 9]
