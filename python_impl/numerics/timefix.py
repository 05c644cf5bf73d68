"""Treat nearly equal times as ties, as R's survival package does."""

from dataclasses import replace

import numpy as np

from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import Axis

_TOLERANCE = 2.0**-26


def merge_close_times(outcome: Outcome) -> Outcome:
    """Give each chain of close times, start times included, its smallest value.

    Neighbours are close when their gap is at most 2⁻²⁶ of the mean distinct time. survival also
    merges gaps below 2⁻²⁶ outright; that rule is left out, because it depends on the time unit.
    Raises InputError if a start time merges with its own stop time.
    """
    times = outcome.time if outcome.start is None else np.append(outcome.time, outcome.start)
    distinct = np.unique(times)
    is_new = np.append(True, np.diff(distinct) / distinct.mean() > _TOLERANCE)
    if is_new.all():
        return outcome
    merged = distinct[is_new][np.cumsum(is_new) - 1][np.unique(times, return_inverse=True)[1]]
    if outcome.start is None:
        return replace(outcome, time=merged)
    time, start = np.split(merged, 2)
    problem = "a value too close to its time to be told apart"
    Axis("sample", time.size).refuse(start == time, "start", outcome.start, problem)
    return replace(outcome, time=time, start=start)
