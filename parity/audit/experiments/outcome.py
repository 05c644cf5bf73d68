"""Ties, risk sets and the coding of the outcome."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import rankdata

from parity.audit.experiments.registry import Guess, Scene, asking, cause
from parity.audit.methods import METHODS

_SURVIVAL = [name for name, method in METHODS.items() if "event" in method.data]
# A Kaplan-Meier curve lists its times, so they cannot be moved.
_BY_ORDER = [name for name in _SURVIVAL if name != "kaplan_meier"]


def _has_ties(scene: Scene) -> bool:
    return bool(np.unique(scene["time"]).size < scene["time"].size)


def _least_gap(scene: Scene) -> float:
    start = [] if scene["start"] is None else scene["start"]
    return float(np.diff(np.unique([0, *scene["time"], *start])).min(initial=1))


@cause("Efron's rule for ties", *_SURVIVAL)
def efron_ties(scene: Scene) -> Iterator[Guess]:
    """The port handles tied deaths by Efron's rule where Breslow's was asked for."""
    if scene["ties"] == "breslow" and _has_ties(scene):
        yield asking("asked for Breslow ties, the port matches Efron", ties="efron")


@cause("Breslow's rule for ties", *_SURVIVAL)
def breslow_ties(scene: Scene) -> Iterator[Guess]:
    """The port handles tied deaths by Breslow's rule where Efron's was asked for."""
    if scene["ties"] == "efron" and _has_ties(scene):
        yield asking("asked for Efron ties, the port matches Breslow", ties="breslow")


@cause("Censorings come before tied deaths", *_BY_ORDER)
def censored_first(scene: Scene) -> Iterator[Guess]:
    """In R a patient who is censored at the time of a death is still at risk for it."""
    if _has_ties(scene):
        time = scene["time"] - (1 - scene["event"]) * _least_gap(scene) / 2
        yield asking("the port matches risk sets that lack the tied censorings", time=time)


@cause("Ties are broken by the order of the rows", *_BY_ORDER, is_convention=False)
def ties_by_order(scene: Scene) -> Iterator[Guess]:
    """A running sum over sorted rows leaves out those tied patients who happen to come earlier."""
    time = scene["time"]
    if not _has_ties(scene) or scene["start"] is not None:
        return
    words = "the port matches risk sets in which ties are broken by the rows' order"
    yield asking(words, time=rankdata(time, "ordinal").astype(float))
    yield asking(f"{words}, reversed", time=rankdata(time[::-1], "ordinal")[::-1].astype(float))
    for order in (np.argsort(time), np.argsort(-time)[::-1]):
        yield asking(f"{words} after an unstable sort", time=np.argsort(order) + 1.0)


@cause("A row is at risk at its start time", *_BY_ORDER)
def closed_start(scene: Scene) -> Iterator[Guess]:
    """In R a row is at risk on (start, stop], so not for a death at the very time it enters."""
    if scene["start"] is not None:
        later = scene["time"] + _least_gap(scene) / 2
        yield asking("the port matches risk sets on [start, stop]", time=later)


@cause("The event indicator is misread", *_SURVIVAL, is_convention=False)
def event_coding(scene: Scene) -> Iterator[Guess]:
    """An event is 1 and a censoring is 0."""
    event = scene["event"]
    if not event.all():
        yield asking("the port matches events and censorings swapped", event=1 - event)
        yield asking("the port matches every censoring taken as a death", event=event * 0 + 1)


@cause("Risk sets run the wrong way", *_BY_ORDER, is_convention=False)
def reversed_time(scene: Scene) -> Iterator[Guess]:
    """A risk set holds those who live at least as long, not those who left before."""
    if scene["start"] is None:
        time = rankdata(-scene["time"], "dense").astype(float)
        yield asking("the port matches the times in reverse order", time=time)
