"""`tmm_factors` against edgeR."""

from collections.abc import Iterator

import pandas as pd

from parity.checks.excerpts import extent
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(key="tmm", text="TMM factors equal edgeR's.")
_MOST_SAMPLES = 80


def cases(subject: Subject) -> Iterator[Case]:
    if (whole := subject.cohort.counts) is not None:
        counts = whole.iloc[:_MOST_SAMPLES]
        yield case(extent(counts, whole), counts)


def case(name: str, counts: pd.DataFrame) -> Case:
    def run(trial: Trial) -> None:
        trial.compare("preprocessing", "factors", *trial.both("tmm_factors", counts))

    return Case("tmm_factors", name, (REQUIREMENT,), run)
