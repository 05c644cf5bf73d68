"""`sample_similarity` against `cor` and `Hmisc::hoeffd`."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial
from python_impl.inputs.neighbors import SIMILARITIES

REQUIREMENT = Requirement(
    key="similarity", text="The similarity of samples equals cor's and hoeffd's, ties included."
)
_MOST_SAMPLES = 12
# Hmisc's time for a pair of samples grows with the square of the genes.
_HOEFFDING_COMPARISONS = 10**8
_MOST_HOEFFDING_GENES = 5000


def compares_profiles(subject: Subject) -> bool:
    """Of the synthetic cohorts, only the wide ones and those with repeated patients add a test."""
    if not subject.has_survival:
        return False
    samples, genes = subject.x.shape
    return not subject.cohort.summary.synthetic or genes > samples or "patient" in subject.clinical


def cases(subject: Subject) -> Iterator[Case]:
    if compares_profiles(subject):
        for similarity in SIMILARITIES:
            run = partial(_check, subject, similarity)
            yield Case("sample_similarity", similarity.title(), (REQUIREMENT,), run)


def _check(subject: Subject, similarity: str, trial: Trial) -> None:
    x = subject.x.iloc[:_MOST_SAMPLES]
    if similarity == "hoeffding":
        x = x.iloc[:, :_MOST_HOEFFDING_GENES]
        x = x.iloc[: 1 + int(np.sqrt(_HOEFFDING_COMPARISONS)) // x.shape[1]]
    trial.notes.append(f"On the first {x.shape[0]} samples and {x.shape[1]} genes.")
    for output, table in [("similarity", x), ("similarity of tied values", np.floor(x * 2))]:
        ours, theirs = trial.both("sample_similarity", table, similarity=similarity)
        trial.compare("metric", output, ours, theirs)
