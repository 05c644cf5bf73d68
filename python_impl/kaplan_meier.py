"""The Kaplan-Meier estimate of a survival curve."""

import numpy as np
from scipy.special import ndtri

from python_impl.inputs.metrics import read_kaplan_meier
from python_impl.inputs.tables import Data, Floats
from python_impl.numerics.timefix import merge_close_times
from python_impl.results import KaplanMeier

# How near the running product must come to one half to count as equal, as in survival.
_ROUNDING = 2.0**-26


def kaplan_meier(time: Data, event: Data, *, confidence: float = 0.95) -> KaplanMeier:
    """Estimate survival at each distinct time, as R's `survfit` does by default.

    `confidence` is the level of the pointwise limits. Without events the curve stays at 1.
    """
    problem = read_kaplan_meier(time, event, confidence=confidence)
    outcome = merge_close_times(problem.outcome)
    times, position, leaving = np.unique(outcome.time, return_inverse=True, return_counts=True)
    events = np.bincount(position[outcome.event], minlength=times.size)
    at_risk = np.cumsum(leaving[::-1])[::-1].copy()
    survivors = at_risk - events
    survival = np.cumprod(survivors / at_risk, dtype=np.float64)
    log_se = np.sqrt(np.cumsum(events / at_risk / np.where(survivors > 0, survivors, np.nan)))
    factor = np.exp(-ndtri((1 - problem.confidence) / 2) * log_se)
    return KaplanMeier(
        time=times,
        at_risk=at_risk,
        events=events,
        censored=leaving - events,
        survival=survival,
        se=survival * log_se,
        lower=survival / factor,
        upper=np.minimum(survival * factor, 1),
        median=_median(times[events > 0], survival[events > 0]),
    )


def _median(times: Floats, survival: Floats) -> float:
    """When the curve falls to one half; the middle of the stretch if it rests there, then falls."""
    reached = np.flatnonzero(survival < 0.5 + _ROUNDING)
    if not reached.size:
        return np.nan
    rests = survival[reached[0]] > 0.5 - _ROUNDING
    return float(times[reached[: 2 if rests else 1]].mean())
