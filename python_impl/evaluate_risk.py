"""Judge a risk score as Tian et al. (2015) do, and by measures that allow for censoring."""

import statistics

import numpy as np

from python_impl.auc import roc_auc
from python_impl.concordance import concordance
from python_impl.inputs.evaluate_risk import read_risk
from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import Data, Flags, Floats, Integers
from python_impl.logrank import logrank_test
from python_impl.results import RiskEvaluation


def evaluate_risk(
    time: Data,
    event: Data,
    risk: Data,
    subtype: Data = None,
    *,
    training_risk: Data = None,
    training_subtype: Data = None,
    cut: str = "mean",
) -> RiskEvaluation:
    """Split samples into high and low risk at their subtype's cut, and compare with the outcome.

    The `cut` is the "mean" or "median" of that subtype's `training_risk`. Without `training_risk`
    these samples are taken for the training set, and the log-rank tests are marked as not valid.
    An empty signature puts nobody at high risk: its AUC and C-index are 0.5, and its p-values 1.
    Raises InputError for a subtype that the training set lacks.
    """
    problem = read_risk(time, event, risk, subtype, training_risk, training_subtype, cut)
    outcome, codes = problem.outcome, range(len(problem.levels))
    # An exact mean, so that rounding never puts a score above the mean that it equals.
    middle = statistics.mean if problem.cut == "mean" else statistics.median
    cuts = [middle(problem.training_risk[problem.training_subtype == c].tolist()) for c in codes]
    high = problem.risk > np.array(cuts)[problem.subtype]
    members = [problem.subtype == code for code in codes]
    parts = [(outcome.subset(rows), problem.risk[rows]) for rows in members]
    return RiskEvaluation(
        high_risk=problem.samples.label(high),
        cut=problem.by_subtype(cuts),
        accuracy_ignoring_censoring=float(np.mean(high == outcome.event)),
        auc_ignoring_censoring=problem.by_subtype([_auc(own.event, score) for own, score in parts]),
        concordance=problem.by_subtype([concordance(own, s[:, None])[0] for own, s in parts]),
        logrank_p=_logrank_p(outcome, high, None),
        stratified_logrank_p=_logrank_p(outcome, high, problem.subtype),
        logrank_is_valid=not problem.is_training_set,
    )


def _auc(event: Flags, risk: Floats) -> float:
    return roc_auc(event, risk) if event.any() and not event.all() else np.nan


def _logrank_p(outcome: Outcome, high: Flags, strata: Integers | None) -> float:
    if high.all() or not high.any() or not outcome.event.any():
        return 1.0
    return logrank_test(outcome.time, outcome.event, high, strata=strata).p_value
