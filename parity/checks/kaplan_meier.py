"""`kaplan_meier` against `survival::survfit`."""

from collections.abc import Iterator, Mapping

import pandas as pd

from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(
    key="kaplan-meier", text="The Kaplan-Meier curve, its limits and its median equal survfit's."
)
CURVE = ("time", "at_risk", "events", "censored", "survival", "se", "lower", "upper")


def cases(subject: Subject) -> Iterator[Case]:
    if subject.has_survival:
        yield case("all patients", {"": subject.clinical})


def case(name: str, groups: Mapping[str, pd.DataFrame]) -> Case:
    """One curve for each group's time and event."""

    def run(trial: Trial) -> None:
        for group, rows in groups.items():
            ours, theirs = trial.both("kaplan_meier", rows["time"], rows["event"])
            for output in (*CURVE, "median"):
                label = f"{output}, {group}" if group else output
                trial.compare("metric", label, getattr(ours, output), getattr(theirs, output))
            trial.compare_warnings(ours, theirs)

    return Case("kaplan_meier", name, (REQUIREMENT,), run)
