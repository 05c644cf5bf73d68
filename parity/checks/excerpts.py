"""Choose where a cheap check runs, and on how much, so that recordings and run times stay small."""

import pandas as pd

from parity.comparison.subject import Subject

# R gives subnormal p-values where SciPy gives 0, and neither has digits to compare there.
SMALLEST_P = 1e-300


def is_real_or(subject: Subject, *synthetic: str) -> bool:
    """True for every real cohort, and for the synthetic ones that are named."""
    summary = subject.cohort.summary
    return not summary.synthetic or summary.name in synthetic


def thin(table: pd.DataFrame, genes: int) -> pd.DataFrame:
    """At most so many genes, at even intervals."""
    return table.iloc[:, :: -(-table.shape[1] // genes)]


def extent(part: pd.DataFrame, whole: pd.DataFrame) -> str:
    """Say how much of a table a case uses."""
    if part.shape == whole.shape:
        return "all samples and genes"
    return f"a subset of {len(part):,} samples and {part.shape[1]:,} genes"
