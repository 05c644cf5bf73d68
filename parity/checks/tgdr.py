"""Cox TGDR against its R twin, and against a stored run of Gui and Li's program."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from parity.comparison.evidence import Plot, Requirement
from parity.comparison.series import series, sides
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial
from parity.report.document import count
from python_impl.results import ConvergenceError, TgdrFit

FIT = Requirement(
    key="tgdr",
    text="Cox TGDR's genes, coefficients, step sizes and risk scores equal those of its R twin.",
)
CV = Requirement(
    key="tgdr_cv",
    text="Cross-validated Cox TGDR has its R twin's folds, curves, τ and step count.",
)
ORIGINAL = Requirement(
    key="tgdr_original",
    text="Without subtypes, Cox TGDR's coefficients and cross-validation curve equal those of "
    "Gui and Li's program.",
)
_ORIGINAL_OPTIONS = {"step_size": 0.002, "standardize": False}
_ORIGINAL_FOLDS = 5
# Above this many values, R would take minutes over a whole search.
_LARGE = 1_000_000


def cases(subject: Subject) -> Iterator[Case]:
    # TGDR takes no weights, offset, strata or start times.
    if not subject.has_survival or subject.extras:
        return
    for name, options in _fits(subject).items():
        yield Case("fit_cox_tgdr", name, (FIT,), partial(_fit, subject, options), rewritten=True)
    for name, options in _searches(subject).items():
        yield Case("cv_cox_tgdr", name, (CV,), partial(_search, subject, options), rewritten=True)


def _fits(subject: Subject) -> dict[str, dict[str, Any]]:
    if subject.subtype is None:
        return {"τ = 0.9": {"tau": 0.9, "steps": 30}}
    each = {"tau": np.resize([1.0, 0.5], subject.subtype.nunique()), "steps": 20}
    fits = {"a τ for each subtype": each, "pooled risk sets": each | {"risk_sets": "pooled"}}
    if subject.x.size > _LARGE:
        return fits
    return fits | {
        "τ = 0, unscaled": {"tau": 0.0, "steps": 200, "standardize": False},
        "an unstable step": {"tau": 0.0, "steps": 20, "step_size": 1.0},
    }


def _searches(subject: Subject) -> dict[str, dict[str, Any]]:
    if subject.subtype is None and not subject.settings.thorough:
        return {}
    if subject.x.size > _LARGE:
        return {"two values of τ, up to 8 steps": {"taus": [0.9, 1.0], "steps": 4, "max_steps": 8}}
    few = {"taus": [0.0, 0.5, 1.0], "steps": 30, "max_steps": 60}
    if subject.subtype is None:
        return {"three values of τ": few}
    return {
        "every τ, from a range that is too short": {"steps": 2, "max_steps": 64},
        "pooled risk sets": few | {"taus": [0.5, 1.0], "risk_sets": "pooled"},
        "the paper's step": few | {"step_size": 0.01},
    }


def _fit(subject: Subject, options: dict[str, Any], trial: Trial) -> None:
    if fits := _both(trial, "fit_cox_tgdr", subject, options):
        _compare_fits(trial, subject, *fits)


def _search(subject: Subject, options: dict[str, Any], trial: Trial) -> None:
    if not (fits := _both(trial, "cv_cox_tgdr", subject, options)):
        return
    ours, theirs = fits
    _same(trial, "folds", ours.folds, theirs.folds)
    for column in ("step_size", "stable", "chosen"):
        _same(trial, f"candidates: {column}", ours.candidates[column], theirs.candidates[column])
    trial.compare("tgdr", "curves", ours.curves, theirs.curves)
    trial.compare("tgdr", "cv_mean", ours.cv_mean, theirs.cv_mean)
    _same(trial, "capped", ours.capped, theirs.capped)
    _compare_fits(trial, subject, ours, theirs)
    chosen = ", ".join(f"{tau:g} for {subtype}" for subtype, tau in ours.tau.items())
    trial.notes += [
        f"Python chose {count(ours.steps, 'step')}, and τ = {chosen}.",
        "The folds, the score and the search are also this project's choices.",
    ]
    curves = [
        series("score", side, np.arange(curve.size), curve)
        for side, curve in sides(ours.cv_mean, theirs.cv_mean)
    ]
    title = "Cross-validation at the chosen τ"
    trial.plots.append(Plot(title=title, x_label="steps", y_label="score", series=curves))


def _both(trial: Trial, method: str, subject: Subject, options: dict[str, Any]) -> list[Any]:
    """Both results, or none if either side finds the step unstable. Then both must say the same."""
    answers = []
    for side in (trial.python, trial.r):
        try:
            answers.append(
                side(method, subject.x, *subject.outcome, subtype=subject.subtype, **options)
            )
        except ConvergenceError as refusal:
            answers.append(str(refusal))
    if not any(isinstance(answer, str) for answer in answers):
        return answers
    said = [answer if isinstance(answer, str) else "a fit" for answer in answers]
    _same(trial, "refusal of an unstable step", *said)
    trial.notes.append(f"Python: {said[0]}.")
    return []


def _compare_fits(trial: Trial, subject: Subject, ours: TgdrFit, theirs: TgdrFit) -> None:
    for output in ("tau", "steps", "step_size"):
        _same(trial, output, getattr(ours, output), getattr(theirs, output))
    one_sided = ((ours.coef != 0) != (theirs.coef != 0)).stack()
    culprits = [f"{gene} in {subtype}" for gene, subtype in one_sided.index[one_sided]]
    trial.count("selected genes", culprits, out_of=one_sided.size)
    trial.compare("tgdr", "coef", *(fit.coef.mul(theirs.scale, axis=0) for fit in (ours, theirs)))
    trial.compare("tgdr", "center", ours.center, theirs.center)
    trial.compare("tgdr", "scale", ours.scale, theirs.scale, "relative")
    new = subject.x, subject.subtype
    risks = trial.python("cox_tgdr_risk", ours, *new), trial.r("cox_tgdr_risk", theirs, *new)
    trial.compare("tgdr", "risk", *risks)
    trial.compare_warnings(ours, theirs)
    trial.notes.append(
        "The risk sets, the threshold within each subtype and the halving of an unstable step are "
        "this project's choices, not the paper's."
    )


def _same(trial: Trial, output: str, ours: Any, theirs: Any) -> None:
    pairs = list(zip(np.ravel(ours), np.ravel(theirs), strict=True))
    trial.count(output, [f"{a} against {b}" for a, b in pairs if a != b], out_of=len(pairs))


def _original_cases(tables: Mapping[str, pd.DataFrame]) -> Iterator[Case]:
    given = tables["input"]
    data = given.drop(columns=["time", "event"]), given["time"], given["event"]

    def coefficients(trial: Trial) -> None:
        for (tau, steps), rows in tables["coef"].groupby(["tau", "steps"]):
            fit = trial.python("fit_cox_tgdr", *data, tau=tau, steps=steps, **_ORIGINAL_OPTIONS)
            ours, theirs = fit.coef.iloc[:, 0], rows.set_index("gene")["coef"]
            trial.compare("tgdr_original", f"coef at τ = {tau:g}, step {steps}", ours, theirs)

    def curves(trial: Trial) -> None:
        folds = np.arange(len(given)) * _ORIGINAL_FOLDS // len(given)
        for tau, rows in tables["cv"].groupby("tau"):
            steps = rows["steps"].max()
            search = {"taus": tau, "steps": steps, "max_steps": steps, "folds": folds}
            ours = trial.python("cv_cox_tgdr", *data, **search, **_ORIGINAL_OPTIONS).cv_mean
            theirs = rows.set_index("steps")["score"]
            trial.compare("tgdr_original", f"curve at τ = {tau:g}", pd.Series(ours), theirs)

    yield Case("fit_cox_tgdr", "Gui and Li's coefficients", (ORIGINAL,), coefficients)
    yield Case("cv_cox_tgdr", "Gui and Li's curves", (ORIGINAL,), curves)


ORIGINALS = {"tgdr_original": _original_cases}
