"""Check how samples are to be split for cross-validation."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_impl.inputs import limits
from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import (
    Axis,
    Data,
    InputError,
    Integers,
    read_choice,
    read_count,
    require_at_most,
)

MEASURES = ("deviance", "concordance")
CONVENTIONS = ("current", "4.1-6")
# The standard error of the curve needs some spread, and glmnet refuses fewer too.
MIN_FOLDS = 3

# Given a number of units and of folds, returns each unit's fold, from 0, as R would draw it.
Dealer = Callable[[int, int], Integers]


@dataclass(frozen=True)
class Folds:
    """`codes` holds each sample's fold, from 0; `levels` holds the folds' names."""

    codes: Integers
    levels: pd.Index

    @property
    def count(self) -> int:
        return len(self.levels)

    @property
    def labels(self) -> Data:
        return self.levels.to_numpy()[self.codes]


@dataclass(frozen=True)
class Scoring:
    """How held-out samples are scored."""

    measure: str
    convention: str


def read_scoring(measure: str, convention: str) -> Scoring:
    return Scoring(
        read_choice(measure, "measure", MEASURES),
        read_choice(convention, "convention", CONVENTIONS),
    )


def read_seed(seed: int) -> int:
    """The whole numbers that R's `set.seed` takes."""
    return read_count(seed, "seed", least=-(2**31) + 1, most=2**31 - 1)


def read_patients(samples: Axis, patient: Data) -> Integers:
    """Each sample's patient, numbered in order of appearance. By default each is its own."""
    if patient is None:
        return np.arange(samples.count)
    return samples.categories(patient, "patient", sort=False)[0]


def read_folds(
    samples: Axis, folds: Data, patients: Integers, deal: Dealer, argument: str = "folds"
) -> Folds:
    """Take a label for each sample, or deal whole patients into a number of folds."""
    if np.ndim(folds) == 0:
        return deal_folds(patients, folds, deal, argument)
    codes, levels = samples.categories(folds, argument)
    if len(levels) < MIN_FOLDS:
        raise InputError(f"{argument} must hold at least {MIN_FOLDS} folds, not {len(levels)}")
    _require_few_folds(len(levels), samples.count, argument)
    first_sample = np.unique(patients, return_index=True)[1]
    split = codes != codes[first_sample[patients]]
    problem = "a fold other than that of the same patient's first sample"
    samples.refuse(split, argument, levels.to_numpy()[codes], problem)
    return Folds(codes, levels)


def deal_folds(patients: Integers, count: int, deal: Dealer, argument: str) -> Folds:
    units, distinct = pd.factorize(patients)
    if len(distinct) < MIN_FOLDS:
        raise InputError(f"{argument} needs at least {MIN_FOLDS} patients, not {len(distinct)}")
    count = read_count(count, argument, least=MIN_FOLDS, most=len(distinct))
    _require_few_folds(count, patients.size, argument)
    return Folds(deal(len(distinct), count)[units], pd.RangeIndex(1, count + 1))


def require_events(folds: Folds, outcome: Outcome, scoring: Scoring, name: str = "fold") -> None:
    """Refuse a split in which some fold could not be fitted or scored."""
    events = np.bincount(folds.codes, outcome.event_weights, folds.count)
    weight = np.bincount(folds.codes, outcome.row_weights, folds.count)
    remedy = "Use fewer folds or another seed, or give the folds yourself"
    if np.count_nonzero(events) == 1:
        raise InputError(
            f"{name} {folds.levels[events.argmax()]} holds every event, "
            f"which leaves no events to train on. {remedy}"
        )
    if not weight.all():
        raise InputError(f"{name} {folds.levels[weight.argmin()]} has weight 0. {remedy}")
    # The current deviance weighs a fold by its samples, so a fold of censored samples has one.
    if not events.all() and scoring != Scoring("deviance", "current"):
        raise InputError(
            f"{name} {folds.levels[events.argmin()]} has no events, so its {scoring.measure} "
            f"is undefined under convention '{scoring.convention}'. {remedy}"
        )
    for fold in range(folds.count) if scoring.measure == "concordance" else ():
        if not _has_comparable_pair(
            outcome.subset((folds.codes == fold) & (outcome.row_weights > 0))
        ):
            raise InputError(
                f"{name} {folds.levels[fold]} has no comparable pair of samples, so its "
                f"concordance is undefined. {remedy}"
            )


def _require_few_folds(folds: int, samples: int, argument: str) -> None:
    what = f"{argument} × samples"
    require_at_most(limits.FOLDS_BY_SAMPLES, what, folds, samples, remedy="Use fewer folds")


def _has_comparable_pair(outcome: Outcome) -> bool:
    """Whether at some death more are at risk than die. As in glmnet, strata are ignored."""
    times, deaths = np.unique(outcome.time[outcome.event], return_counts=True)
    entered = (
        outcome.time.size if outcome.start is None else np.sort(outcome.start).searchsorted(times)
    )
    return bool((entered - np.sort(outcome.time).searchsorted(times) > deaths).any())
