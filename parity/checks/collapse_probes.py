"""`collapse_probes` against base R. A cohort's columns stand in for probes."""

from collections.abc import Iterator
from functools import partial
from math import isqrt

import pandas as pd

from parity.checks.excerpts import extent, is_real_or, thin
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial
from python_impl.inputs.preprocessing import COLLAPSE_RULES

REQUIREMENT = Requirement(
    key="collapse_probes", text="Probes collapse to the same genes and values as in base R."
)
_MOST_PROBES = 4000


def cases(subject: Subject) -> Iterator[Case]:
    if subject.has_survival and is_real_or(subject, "degenerate"):
        x = thin(subject.x, _MOST_PROBES)
        for rule in COLLAPSE_RULES:
            name = f"{rule.replace('_', ' ')}, synthetic mapping, {extent(x, subject.x)}"
            run = partial(_check, x, rule)
            yield Case("collapse_probes", name, (REQUIREMENT,), run, rewritten=True)


def _check(x: pd.DataFrame, rule: str, trial: Trial) -> None:
    # Genes of 1, 3, 5, ... probes, in reverse order, less the probes that are left unmapped.
    mapping = {probe: f"gene {isqrt(at)}" for at, probe in enumerate(x.columns[::-1]) if at % 7 < 6}
    ours, theirs = trial.both("collapse_probes", x, mapping, rule=rule)
    trial.compare("preprocessing", "collapsed values", ours, theirs)
