"""`integrative_correlation` against MergeMaid's stored output, and against its definition in R."""

from collections.abc import Iterator, Mapping
from functools import partial

import pandas as pd

from parity.checks.excerpts import extent, is_real_or, thin
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

METHOD = "integrative_correlation"
REQUIREMENT = Requirement(
    key=METHOD, text="Integrative correlation equals MergeMaid's, and keeps the same genes as R."
)
# R's time grows with the square of this.
_MOST_GENES = 1500
_QUANTILES = (0.5, 0.6, 0.7, 0.8, 0.9)


def cases(subject: Subject) -> Iterator[Case]:
    if subject.has_survival and is_real_or(subject, "correlated", "degenerate"):
        x = thin(subject.x, _MOST_GENES)
        # The two studies list their genes in opposite orders, and each lacks one of the other's.
        yield case(f"two halves of {extent(x, subject.x)}", x.iloc[::2, :-1], x.iloc[1::2, :0:-1])


def case(name: str, a: pd.DataFrame, b: pd.DataFrame) -> Case:
    return Case(METHOD, name, (REQUIREMENT,), partial(_check, a, b), rewritten=True)


def _check(a: pd.DataFrame, b: pd.DataFrame, trial: Trial) -> None:
    ours, theirs = trial.both(METHOD, a, b)
    trial.compare(METHOD, "correlation", ours, theirs, "absolute")
    for quantile in _QUANTILES:
        # Both get R's values: duplicate genes tie but for rounding, which could decide a cut.
        kept = trial.both("integrative_filter", theirs, quantile=quantile)
        differing = theirs.index[kept[0] != kept[1]].tolist()
        trial.count(f"genes above quantile {quantile}", differing, out_of=len(theirs))


def _original_cases(tables: Mapping[str, pd.DataFrame]) -> Iterator[Case]:
    def run(column: str, trial: Trial) -> None:
        include_self = column == "with_diagonal"
        ours = trial.python(METHOD, tables["a"], tables["b"], include_self=include_self)
        expected = tables["expected"].set_index("gene")[column]
        trial.compare(METHOD, "correlation", ours, expected, "absolute")

    for column in ("without_diagonal", "with_diagonal"):
        yield Case(METHOD, column.replace("_", " the "), (REQUIREMENT,), partial(run, column))


ORIGINALS = {"mergemaid_original": _original_cases}
