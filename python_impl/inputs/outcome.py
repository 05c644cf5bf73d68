"""Check a survival outcome and what goes with it: weights, offset, strata and entry times."""

from dataclasses import dataclass, fields, replace

import numpy as np

from python_impl.inputs.tables import (
    Axis,
    Data,
    Flags,
    Floats,
    InputError,
    Integers,
    Matrix,
    read_matrix,
    read_samples,
)

TIE_METHODS = ("breslow", "efron")
# Far above the error of a few arithmetic steps, and far below what any clock resolves.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Outcome:
    """Plain vectors in sample order. A row is at risk at t when start < t <= time."""

    time: Floats
    event: Flags
    weights: Floats | None = None
    offset: Floats | None = None
    strata: Integers | None = None
    start: Floats | None = None

    @property
    def row_weights(self) -> Floats:
        return np.ones(self.time.size) if self.weights is None else self.weights

    @property
    def event_weights(self) -> Floats:
        return self.row_weights * self.event

    def subset(self, rows: Flags | Integers) -> "Outcome":
        vectors = {field.name: getattr(self, field.name) for field in fields(self)}
        return Outcome(**{name: v[rows] for name, v in vectors.items() if v is not None})


def read_times(samples: Axis, time: Data, argument: str = "time") -> Floats:
    times = samples.numbers(time, argument)
    samples.refuse(times < 0, argument, times, "a negative value")
    return times


def read_outcome(
    samples: Axis,
    time: Data,
    event: Data,
    *,
    weights: Data = None,
    offset: Data = None,
    strata: Data = None,
    start: Data = None,
    needs_event: bool = True,
) -> Outcome:
    """Check the vectors against `samples`. Times that differ only by rounding become equal."""
    if samples.count == 0:
        raise InputError(f"{samples.source} has no samples")
    times = read_times(samples, time)
    entries = None
    if start is None:
        times = _snap(times)
    else:
        times, entries = np.split(_snap(np.append(times, read_times(samples, start, "start"))), 2)
        samples.refuse(entries >= times, "start", entries, "a value that is not before its time")
    outcome = Outcome(
        time=times,
        event=samples.flags(
            event, "event", "1 is an event, 0 is censored; are time and event swapped?"
        ),
        weights=None if weights is None else _read_weights(samples, weights),
        offset=None if offset is None else samples.numbers(offset, "offset"),
        strata=None if strata is None else samples.categories(strata, "strata")[0],
        start=entries,
    )
    if needs_event and not outcome.event_weights.any():
        raise InputError("event has no events: every sample is censored or has weight 0")
    return outcome


def read_survival_data(x: Data, time: Data, event: Data, **extras: Data) -> tuple[Matrix, Outcome]:
    """Check an expression table with its outcome. `extras` are `read_outcome`'s vectors."""
    matrix = read_matrix(x)
    if matrix.samples.labels is None:
        # Labelled vectors must agree with each other even when x has no labels.
        samples = read_samples(time=time, event=event, **extras)
        matrix.samples.align(range(samples.count), samples.source)
        matrix = replace(matrix, samples=samples)
    return matrix, read_outcome(matrix.samples, time, event, **extras)


def _read_weights(samples: Axis, weights: Data) -> Floats:
    values = samples.numbers(weights, "weights")
    samples.refuse(values < 0, "weights", values, "a negative value")
    return values


def _snap(times: Floats) -> Floats:
    distinct = np.unique(times)
    is_new = np.append(True, np.diff(distinct) > _ROUNDING * distinct[1:])
    if is_new.all():
        return times
    kept = distinct[is_new]
    return kept[np.searchsorted(kept, times, side="right") - 1]
