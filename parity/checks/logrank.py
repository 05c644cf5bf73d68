"""`logrank_test` against `survival::survdiff`."""

from collections.abc import Iterator

import pandas as pd

from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(key="logrank", text="The log-rank test equals survdiff's.")


def cases(subject: Subject) -> Iterator[Case]:
    if subject.has_survival:
        yield case("three groups by one gene", subject.clinical, subject.thirds)
        yield case("two groups by one gene", subject.clinical, subject.thirds.clip(upper=1))


def case(name: str, clinical: pd.DataFrame, group: pd.Series) -> Case:
    def run(trial: Trial) -> None:
        strata = {"strata": clinical["strata"]} if "strata" in clinical else {}
        outcome = clinical["time"], clinical["event"]
        ours, theirs = trial.both("logrank_test", *outcome, group, **strata)
        for output in ("observed", "expected", "degrees_of_freedom", "statistic"):
            trial.compare("metric", output, getattr(ours, output), getattr(theirs, output))
        trial.compare("metric", "p_value", ours.p_value, theirs.p_value, "log")
        trial.compare_warnings(ours, theirs)

    return Case("logrank_test", name, (REQUIREMENT,), run)
