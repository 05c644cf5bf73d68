"""`quantile_normalize` against limma."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from parity.checks.excerpts import extent, is_real_or
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(
    key="quantile_normalize",
    text="Quantile normalisation equals limma's, with ties and missing values.",
)
_SAMPLES_IF_SYNTHETIC, _SAMPLES_IF_REAL = 6, 30


def cases(subject: Subject) -> Iterator[Case]:
    if not is_real_or(subject, "counts", "sparse_counts"):
        return
    cohort = subject.cohort
    # Counts are full of ties.
    whole = subject.x if cohort.counts is None else cohort.counts
    x = whole.iloc[: _SAMPLES_IF_SYNTHETIC if cohort.summary.synthetic else _SAMPLES_IF_REAL]
    # The first sample loses every 5th value, the second every 6th, and so on.
    gaps = np.arange(x.shape[1]) % np.arange(5, 5 + len(x))[:, None] == 4
    yield case(extent(x, whole), x)
    yield case(f"{extent(x, whole)}, with values blanked", x.mask(gaps))


def case(name: str, x: pd.DataFrame) -> Case:
    def run(trial: Trial) -> None:
        trial.compare("preprocessing", "normalised values", *trial.both("quantile_normalize", x))

    return Case("quantile_normalize", name, (REQUIREMENT,), run)
