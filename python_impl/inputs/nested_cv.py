"""Check the arguments of nested cross-validation, and draw both levels of folds."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from python_impl.inputs import limits
from python_impl.inputs.coxnet import CoxnetProblem
from python_impl.inputs.folds import (
    Dealer,
    Folds,
    Scoring,
    deal_folds,
    read_folds,
    read_patients,
    require_events,
)
from python_impl.inputs.tables import Data, Floats, InputError, require_at_most

CHOICES = ("min", "1se")
# Per standard deviation of its gene. A smaller coefficient is rounding, not a selected gene.
ZERO_COEFFICIENT = 1e-12


@dataclass(frozen=True)
class NestedFolds:
    """`inner[k]` divides the samples that outer fold k trains on."""

    outer: Folds
    inner: list[Folds]

    @property
    def index(self) -> pd.Index:
        return self.outer.levels.rename("fold")

    def by_fold(self, values: Floats | list[float]) -> pd.Series:
        return pd.Series(values, self.index)

    def inner_labels(self, fold: int) -> Data:
        """Every sample's inner fold, with 0 for those that the outer fold holds out."""
        labels = np.zeros_like(self.outer.codes)
        labels[self.outer.codes != fold] = self.inner[fold].labels
        return labels


def read_nested_folds(
    problem: CoxnetProblem,
    outer_folds: Data,
    inner_folds: int,
    patient: Data,
    scoring: Scoring,
    deal: Dealer,
) -> NestedFolds:
    """Deal the outer folds unless they are given, and then each one's inner folds in turn."""
    samples, outcome = problem.x.samples, problem.outcome
    patients = read_patients(samples, patient)
    outer = read_folds(samples, outer_folds, patients, deal, "outer_folds")
    # An outer fold chooses nothing, so it may lack events under any scoring.
    require_events(outer, outcome, Scoring("deviance", "current"), "outer fold")
    if isinstance(inner_folds, Integral):
        require_at_most(limits.NESTED_FOLDS, "outer_folds × inner_folds", outer.count, inner_folds)
    inner = []
    for fold, name in enumerate(outer.levels):
        training = outer.codes != fold
        try:
            inner.append(deal_folds(patients[training], inner_folds, deal, "inner_folds"))
            require_events(inner[-1], outcome.subset(training), scoring, "inner fold")
        except InputError as error:
            raise InputError(f"Outer fold {name}: {error}") from error
    return NestedFolds(outer, inner)
