"""`logrank_test` against `survival::survdiff`."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(key="logrank", text="The log-rank test equals survdiff's.")


def cases(subject: Subject) -> Iterator[Case]:
    def run(group: pd.Series, trial: Trial) -> None:
        strata = subject.columns("strata")
        ours, theirs = trial.both("logrank_test", *subject.outcome, group, **strata)
        for output in ("observed", "expected", "degrees_of_freedom", "statistic"):
            trial.compare("metric", output, getattr(ours, output), getattr(theirs, output))
        trial.compare("metric", "p_value", ours.p_value, theirs.p_value, "log")
        trial.compare_warnings(ours, theirs)

    if subject.has_survival:
        for count, group in [("three", subject.thirds), ("two", subject.thirds.clip(upper=1))]:
            yield Case(
                "logrank_test", f"{count} groups by one gene", (REQUIREMENT,), partial(run, group)
            )
