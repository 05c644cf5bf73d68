"""`cv_coxnet` against `cv.glmnet`, stage by stage: folds, grid, curve and chosen penalties."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from parity.checks import glmnet
from parity.checks.curves import (
    choices,
    compare_curves,
    find_fold_duplicates,
    judge_curve,
    plot_curves,
)
from parity.checks.paths import certify, judged
from parity.cohorts.settings import Model
from parity.comparison.evidence import Coverage, Requirement
from parity.comparison.judge import Judge
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Cause, NotRunError, Trial
from parity.report.document import number
from python_impl.inputs.coxnet import read_coxnet
from python_impl.inputs.folds import CONVENTIONS
from python_impl.results import CoxnetCV

MATCHED = Requirement(
    key="cv-matched",
    text="A seed gives R's folds, and the CV curve, lambda_min and lambda_1se equal those of a "
    "converged glmnet, under its current convention and under that of 4.1-6.",
)
DEFAULT = Requirement(
    key="cv-default", text="The gap to cv.glmnet at its defaults is measured and explained."
)
OUT_OF_REACH = Cause(
    "out_of_reach",
    "The chosen penalty is out of glmnet's reach",
    "glmnet cannot follow every fold as far as the penalty that cross-validation chooses, as on "
    "separable data, where it overflows. That part of the curve is left to the judge.",
)
SEED = 1
# The matched range reaches at least this many penalties past the chosen one.
_MARGIN = 10
_STRIDE = 5


def cases(subject: Subject) -> Iterator[Case]:
    if not subject.has_survival:
        return
    first, *others = subject.settings.models
    scorings = [(first, {"convention": convention}) for convention in CONVENTIONS]
    if subject.settings.thorough:
        scorings += [(first, {"measure": "concordance"}), *((model, {}) for model in others)]
    for model, scoring in scorings:
        name = ", ".join([model.name, *(f"{key} {value}" for key, value in scoring.items())])
        run = partial(_matched, subject, model, scoring)
        yield Case("cv_coxnet", f"{name}, matched", (MATCHED,), run)
    if subject.settings.thorough:
        run = partial(_as_called, subject, first)
        yield Case("cv_coxnet", f"{first.name}, as users call R", (DEFAULT,), run)


def _options(subject: Subject, model: Model, scoring: dict[str, str]) -> dict[str, Any]:
    split = {"folds": subject.settings.folds, "seed": SEED, **subject.columns("patient")}
    return subject.coxnet_options(model) | scoring | split


def _judge(subject: Subject, model: Model) -> Judge:
    return Judge(read_coxnet(subject.x, *subject.outcome, **subject.coxnet_options(model)))


def _matched(subject: Subject, model: Model, scoring: dict[str, str], trial: Trial) -> None:
    options = _options(subject, model, scoring)
    whole, ours, theirs, duplicates = _matched_runs(subject, model, options, trial)
    judge = _judge(subject, model)
    certify(trial, judged(judge, whole.path))
    compare_curves(trial, judge, ours, theirs, duplicates, options.get("measure") == "concordance")
    if scoring.get("convention") == "current" or trial.failures:
        trial.plots.append(plot_curves(ours, theirs, options.get("measure", "deviance")))
    moved = [] if choices(whole) == choices(ours) else [f"positions {choices(whole)}"]
    beyond = trial.count("choices on the whole path", moved, out_of=2)
    count = min(ours.lambdas.size, theirs.lambdas.size)
    trial.coverage = Coverage(matched=count, judge_only=0)
    if beyond.holds:
        trial.notes.append(
            f"lambda_min is {whole.lambda_min:.6g} in Python and {theirs.lambda_min:.6g} in R; "
            f"lambda_1se is {whole.lambda_1se:.6g} and {theirs.lambda_1se:.6g}."
        )
    if (
        "measure" in options
        or whole is ours
        or (beyond.holds and scoring.get("convention") != "current")
    ):
        return
    curve = judge_curve(trial, judge, whole, options.get("convention", "current"))
    trial.coverage = Coverage(matched=count, judge_only=max(whole.lambdas.size - count, 0))
    if trial.failures == [beyond]:
        evidence = (
            f"R is matched on the first {count} penalties, and lambda_min is number "
            f"{choices(whole)[0] + 1}. The judge certifies every fold's whole path, and from those "
            f"gets Python's choices, and its curve to within {number(curve.worst)}."
        )
        trial.explain(OUT_OF_REACH, evidence, beyond)


def _matched_runs(
    subject: Subject, model: Model, options: dict[str, Any], trial: Trial
) -> tuple[CoxnetCV, CoxnetCV, CoxnetCV, Callable[[], str]]:
    """Python on the whole path, and both sides as far as its choices, if R gets there.

    Last comes the experiment on duplicate genes, for use if those two curves differ.
    """

    def run(side: Any, **grid: Any) -> CoxnetCV:
        with glmnet.matched(trial):
            return side("cv_coxnet", subject.x, *subject.outcome, **options, **grid)

    def python(count: int) -> CoxnetCV:
        return run(trial.python, **glmnet.first_penalties(subject, count))

    def r(count: int) -> CoxnetCV:
        return run(trial.r, **glmnet.first_penalties_in_r(trial, subject, count))

    def duplicates(ours: CoxnetCV, theirs: CoxnetCV, *grids: dict[str, Any]) -> str:
        judge, convention = _judge(subject, model), options.get("convention", "current")
        return find_fold_duplicates(trial, judge, ours.folds, (ours, theirs), grids, convention)

    glmnet.require_genes(subject)
    glmnet.require_ties(trial, model.ties)
    has_free_genes = 0 in model.penalty_factor.values()
    is_shifted = has_free_genes and glmnet.uses_second_solver(trial, subject)
    if model.alpha < 1e-3 or is_shifted:
        # In every fold, glmnet starts such an automatic grid with a fit that is not the optimum.
        halvings = np.arange(int(-np.log2(glmnet.default_ratio(subject.x))) + 1)
        lambdas = np.ldexp(r(_STRIDE).lambdas[0], -halvings)
        ours = run(trial.python, lambdas=lambdas)
        theirs, grid = run(trial.r, lambdas=lambdas), {"lambdas": lambdas}
        return ours, ours, theirs, partial(duplicates, ours, theirs, grid, grid)
    whole = run(trial.python)
    count = min(_STRIDE * -(-(choices(whole)[0] + _MARGIN) // _STRIDE), glmnet.GRID_LENGTH)
    # On a shorter grid the folds end sooner, which moves the last points of the curve.
    while choices(ours := python(count)) != choices(whole) and count < glmnet.GRID_LENGTH:
        count += _STRIDE
    theirs = r(count)
    while re.search(glmnet.NOT_CONVERGED, " ".join(theirs.warnings)) and count > _STRIDE:
        count = max(_STRIDE, min(count, theirs.lambdas.size) - _STRIDE)
        ours, theirs = python(count), r(count)
    grids = (
        glmnet.first_penalties(subject, count),
        glmnet.first_penalties_in_r(trial, subject, count),
    )
    return whole, ours, theirs, partial(duplicates, ours, theirs, *grids)


def _as_called(subject: Subject, model: Model, trial: Trial) -> None:
    if (subject.outcome[0] == 0).any():
        raise NotRunError("As users call it, glmnet refuses a time of zero.")
    scoring = {"convention": glmnet.own_convention(trial)}
    options = _options(subject, model, scoring)
    whole, ours, theirs, duplicates = _matched_runs(subject, model, options, trial)
    default = trial.r("cv_coxnet", subject.x, *subject.outcome, **options)
    judge = _judge(subject, model)
    closed = compare_curves(trial, judge, ours, theirs, duplicates, prefix="matched ")
    is_sound = not trial.failures
    shared = min(whole.lambdas.size, default.lambdas.size)
    curve = trial.compare("deviance", "cv_mean", whole.cv_mean[:shared], default.cv_mean[:shared])
    pairs = zip(choices(whole), choices(default), strict=True)
    moved = [f"{own} against {other}" for own, other in pairs if own != other]
    chosen = trial.count("positions of the chosen penalties", moved, out_of=2)
    if is_sound and not (curve.holds and chosen.holds):
        judge_curve(trial, judge, whole, scoring["convention"])
        evidence = (
            f"At its defaults R's CV curve is up to {number(curve.worst)} from Python's, and "
            f"{len(moved)} of the 2 chosen penalties differ. Matched, its first "
            f"{theirs.lambdas.size} points are within {number(closed.worst)}. The judge certifies "
            "every fold's path, and gets Python's whole curve from them."
        )
        if glmnet.version(trial) < (5,) and glmnet.possible_faults(subject):
            evidence += (
                " The matched run also works round glmnet's faults with tied times and late entry, "
                "whose share of this gap is not measured."
            )
        if all(failure in (curve, chosen) for failure in trial.failures):
            trial.explain(glmnet.LOOSE_DEFAULT, evidence, curve, chosen)
