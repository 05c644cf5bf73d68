"""`kaplan_meier` against `survival::survfit`."""

from collections.abc import Iterator

from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(
    key="kaplan-meier", text="The Kaplan-Meier curve, its limits and its median equal survfit's."
)
_OUTPUTS = ("time", "at_risk", "events", "censored", "survival", "se", "lower", "upper", "median")


def cases(subject: Subject) -> Iterator[Case]:
    def run(trial: Trial) -> None:
        ours, theirs = trial.both("kaplan_meier", *subject.outcome)
        for output in _OUTPUTS:
            trial.compare("metric", output, getattr(ours, output), getattr(theirs, output))
        trial.compare_warnings(ours, theirs)

    if subject.has_survival:
        yield Case("kaplan_meier", "all patients", (REQUIREMENT,), run)
