"""cv.glmnet under two installations, and the change in how it weighs folds."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from parity.checks import glmnet
from parity.checks.coxnet_cv import SEED
from parity.checks.curves import choices
from parity.comparison.evidence import Measurement
from parity.comparison.subject import Subject
from parity.comparison.trial import Cause, Trial
from parity.drift.coxnet import LOOSE_DEFAULTS, Question
from parity.drift.duel import Duel
from parity.report.document import number
from python_impl.results import CoxnetCV

FOLD_WEIGHTS = Cause(
    "fold_weights",
    "cv.glmnet weighs its folds in another way",
    "Before 4.1-9 a fold's deviance is divided by the weight of its events, and since then by that "
    "of all its patients. The curve changes scale, and the chosen penalties can move. Gaps "
    "between curves are shares of B's, where that is above 1.",
)
_PENALTIES = 30
_STRIDE = 5


def cv_questions(subject: Subject) -> Iterator[Question]:
    name = subject.settings.models[0].name
    yield "cv_coxnet", f"{name}, converged, each by its own convention", partial(_own, subject)
    if subject.settings.thorough:
        yield "cv_coxnet", f"{name}, as users call R", partial(_as_called, subject)


def _own(subject: Subject, duel: Duel) -> Measurement:
    """Returns the gap that is left once both follow one convention."""
    own = [glmnet.own_convention(side) for side in duel.sides]
    runs, count = _converged(subject, duel, own, _PENALTIES)
    duel.compare("exact", "folds", runs[0].folds, runs[1].folds, "absolute")
    gaps = _compare(duel, runs)
    _tabulate(duel, "converged", runs)
    if own[0] == own[1] or not duel.failures:
        return gaps[0]
    closed = [
        _compare(duel, _converged(subject, duel, [convention] * 2, count)[0], f"as {convention}: ")
        for convention in own
    ]
    if all(gap.holds for both in closed for gap in both):
        evidence = (
            f"On the first {count} penalties the curves are {number(gaps[0].worst)} apart. They "
            f"are {number(closed[0][0].worst)} apart when B's fits are weighed as in A, and "
            f"{number(closed[1][0].worst)} when A's are weighed as in B."
        )
        duel.explain(FOLD_WEIGHTS, evidence, *gaps)
    return closed[0][0]


def _as_called(subject: Subject, duel: Duel) -> None:
    runs = [_run(subject, side, glmnet.own_convention(side)) for side in duel.sides]
    gaps = _compare(duel, runs)
    _tabulate(duel, "defaults", runs)
    aligned = Duel(duel.installations)
    if duel.failures and (closed := _own(subject, aligned)) and not aligned.failures:
        evidence = (
            f"The CV curves are {number(gaps[0].worst)} apart. Converged and weighed alike, they "
            f"are within {number(closed.worst)} at {closed.compared} penalties."
        )
        duel.explain(FOLD_WEIGHTS if aligned.explanations else LOOSE_DEFAULTS, evidence, *gaps)


def _run(subject: Subject, side: Trial, convention: str, **grid: Any) -> CoxnetCV:
    options = subject.coxnet_options(subject.settings.models[0]) | subject.columns("patient")
    split = {"folds": subject.settings.folds, "seed": SEED, "convention": convention}
    return side.r("cv_coxnet", subject.x, *subject.outcome, **options, **split, **grid)


def _converged(
    subject: Subject, duel: Duel, conventions: list[str], count: int
) -> tuple[list[CoxnetCV], int]:
    """On as many of the first `count` penalties as both can reach."""
    runs = []
    for side, convention in zip(duel.sides, conventions, strict=True):
        with glmnet.matched(side):
            grid = glmnet.first_penalties_in_r(side, subject, count)
            runs.append(_run(subject, side, convention, **grid))
        if count > _STRIDE and re.search(glmnet.NOT_CONVERGED, " ".join(runs[-1].warnings)):
            return _converged(subject, duel, conventions, count - _STRIDE)
    return runs, count


def _compare(duel: Duel, runs: list[CoxnetCV], prefix: str = "") -> list[Measurement]:
    shared = min(run.lambdas.size for run in runs)
    gaps = [
        duel.compare(
            "deviance",
            prefix + field,
            getattr(runs[0], field)[:shared],
            getattr(runs[1], field)[:shared],
        )
        for field in ("cv_mean", "cv_se")
    ]
    pairs = zip(*map(choices, runs), strict=True)
    moved = [f"position {first} against {second}" for first, second in pairs if first != second]
    return [*gaps, duel.count(f"{prefix}chosen penalties", moved, out_of=2)]


def _tabulate(duel: Duel, how: str, runs: list[CoxnetCV]) -> None:
    row: dict[str, object] = {"run": how}
    for field in ("lambda_min", "lambda_1se"):
        row |= {f"{field} A": getattr(runs[0], field), f"{field} B": getattr(runs[1], field)}
    duel.figures["cross-validation"] = row | {
        "same choices": "yes" if choices(runs[0]) == choices(runs[1]) else "no"
    }
