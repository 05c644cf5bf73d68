"""`tmm_factors` against edgeR."""

from collections.abc import Iterator

from parity.checks.excerpts import extent
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(key="tmm", text="TMM factors equal edgeR's.")
_MOST_SAMPLES = 80


def cases(subject: Subject) -> Iterator[Case]:
    def run(trial: Trial) -> None:
        trial.compare("preprocessing", "factors", *trial.both("tmm_factors", counts))

    if subject.cohort.counts is not None:
        counts = subject.cohort.counts.iloc[:_MOST_SAMPLES]
        yield Case("tmm_factors", extent(counts, subject.cohort.counts), (REQUIREMENT,), run)
