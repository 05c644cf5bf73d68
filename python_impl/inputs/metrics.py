"""Check the arguments of the log-rank test, Kaplan-Meier, concordance and the AUC."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from python_impl.inputs import limits
from python_impl.inputs.outcome import Outcome, read_outcome
from python_impl.inputs.tables import (
    Data,
    Flags,
    Floats,
    InputError,
    Integers,
    read_samples,
    require_at_most,
)


@dataclass(frozen=True)
class LogrankProblem:
    """`group` holds each sample's position, from 0, in the sorted `levels`."""

    outcome: Outcome
    group: Integers
    levels: pd.Index


@dataclass(frozen=True)
class KaplanMeierProblem:
    outcome: Outcome
    confidence: float


@dataclass(frozen=True)
class ConcordanceProblem:
    outcome: Outcome
    risk: Floats


@dataclass(frozen=True)
class AucProblem:
    label: Flags
    score: Floats


def read_logrank(time: Data, event: Data, group: Data, *, strata: Data = None) -> LogrankProblem:
    samples = read_samples(time=time, event=event, group=group, strata=strata)
    outcome = read_outcome(samples, time, event, strata=strata)
    codes, levels = samples.categories(group, "group")
    if len(levels) < 2:
        raise InputError(f"group must hold at least two groups, but every sample is '{levels[0]}'")
    remedy = "Is group a score? Cut it into groups first"
    require_at_most(limits.GROUPS, "groups", len(levels), remedy=remedy)
    return LogrankProblem(outcome, codes, levels)


def read_kaplan_meier(time: Data, event: Data, *, confidence: float = 0.95) -> KaplanMeierProblem:
    outcome = read_outcome(read_samples(time=time, event=event), time, event, needs_event=False)
    if not (isinstance(confidence, Real) and 0 < confidence < 1):
        raise InputError(f"confidence must lie between 0 and 1, such as 0.95, not {confidence!r}")
    return KaplanMeierProblem(outcome, float(confidence))


def read_concordance(
    time: Data,
    event: Data,
    risk: Data,
    *,
    weights: Data = None,
    strata: Data = None,
    start: Data = None,
) -> ConcordanceProblem:
    extras = {"weights": weights, "strata": strata, "start": start}
    samples = read_samples(time=time, event=event, risk=risk, **extras)
    outcome = read_outcome(samples, time, event, weights=weights, strata=strata, start=start)
    return ConcordanceProblem(outcome, samples.numbers(risk, "risk"))


def require_comparable_pair(concordance: float) -> float:
    """Pass on a computed concordance. It is NaN when there was no pair to count."""
    if np.isnan(concordance):
        raise InputError(
            "time and event give no comparable pair: no sample is seen to outlast "
            "another's event, in the same stratum and with weight above 0"
        )
    return float(concordance)


def read_auc(label: Data, score: Data) -> AucProblem:
    samples = read_samples(label=label, score=score)
    cases = samples.flags(label, "label", "1 is a case, 0 a control; are label and score swapped?")
    if cases.all() or not cases.any():
        raise InputError(
            f"label must hold both classes, but has {cases.sum()} cases (1) "
            f"and {(~cases).sum()} controls (0)"
        )
    return AucProblem(cases, samples.numbers(score, "score"))
