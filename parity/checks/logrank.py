"""`logrank_test` against `survival::survdiff`."""

from collections.abc import Iterator

from parity.evidence import Requirement
from parity.subject import Subject
from parity.trial import Case, Trial

REQUIREMENT = Requirement(key="logrank", text="The log-rank test equals survdiff's.")


def cases(subject: Subject) -> Iterator[Case]:
    def run(trial: Trial) -> None:
        strata = subject.columns("strata")
        ours, theirs = trial.both("logrank_test", *subject.outcome, subject.thirds, **strata)
        for output in ("observed", "expected", "degrees_of_freedom", "statistic"):
            trial.compare("metric", output, getattr(ours, output), getattr(theirs, output))
        trial.compare("metric", "p_value", ours.p_value, theirs.p_value, "log")
        trial.compare_warnings(ours, theirs)

    if subject.has_survival:
        yield Case("logrank_test", "three groups by one gene", (REQUIREMENT,), run)
