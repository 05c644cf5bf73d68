"""Run one case on a small synthetic cohort, against live R."""

import pandas as pd

from parity.cohorts import CheckSettings
from parity.cohorts.cohort import assemble
from parity.comparison.evidence import CohortSummary
from parity.comparison.subject import Subject
from parity.comparison.trial import Trial, conduct
from parity.store import CachedEngine
from r_reference import current_engine
from tests.generated import cohort, extras


def synthetic_subject(names, **checks):
    x, time, event = cohort(100, 8, tied=True)
    samples = [f"P{i}" for i in range(len(x))]
    frames = {
        "expression": pd.DataFrame(x, samples).add_prefix("G"),
        "clinical": pd.DataFrame({"time": time, "event": event, **extras(names, time)}, samples),
    }
    summary = CohortSummary(name="generated", title="Synthetic", synthetic=True)
    return Subject(assemble(summary, frames), CheckSettings(**checks))


def conduct_case(case):
    return conduct(case, "generated", Trial(CachedEngine(current_engine())), live=True)
