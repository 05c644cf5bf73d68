"""`concordance_index` against `survival::concordance`."""

from collections.abc import Iterator

from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(
    key="concordance", text="The concordance index equals R's, with ties in time and in risk."
)


def cases(subject: Subject) -> Iterator[Case]:
    def run(trial: Trial) -> None:
        extras = subject.columns("weights", "strata", "start")
        ours, theirs = trial.both("concordance_index", *subject.outcome, subject.score, **extras)
        trial.compare("metric", "concordance", ours, theirs)

    if subject.has_survival:
        yield Case("concordance_index", "one gene as the risk score", (REQUIREMENT,), run)
