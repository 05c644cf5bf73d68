"""Put labels on either backend's TGDR results, and say what went wrong in the same words."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_impl.inputs.folds import Folds
from python_impl.inputs.tables import Floats, Integers
from python_impl.inputs.tgdr import TgdrProblem
from python_impl.results import ConvergenceError, TgdrCV, TgdrFit

_REMEDY = "Give a smaller step_size, or none, so that it is found for you"


@dataclass(frozen=True)
class Search:
    """A finished cross-validation. There is a curve for each candidate of each group in turn."""

    candidates: Floats
    curves: Floats
    step_size: Floats
    """Curves × the subtypes of a group."""
    steps: int
    chosen: Integers
    """One curve for each group."""

    @property
    def tau(self) -> Floats:
        return self.candidates[self.chosen % len(self.candidates)].ravel()

    @property
    def chosen_step_size(self) -> Floats:
        return self.step_size[self.chosen].ravel()


def require_stable(problem: TgdrProblem, fell_at: Integers) -> None:
    """`fell_at` holds, for each group, the update that lowered its likelihood, or 0."""
    for group, update in zip(problem.groups, fell_at, strict=True):
        if update:
            raise ConvergenceError(
                f"step_size is unstable for {_name(problem, group)}: the likelihood falls at "
                f"update {update}. {_REMEDY}"
            )


def require_a_stable_tau(problem: TgdrProblem, fell_at: Integers) -> None:
    """`fell_at` is as for `require_stable`, for each curve."""
    for group, updates in zip(problem.groups, np.split(fell_at, len(problem.groups)), strict=True):
        if updates.all():
            raise ConvergenceError(
                f"step_size is unstable at every τ for {_name(problem, group)}. {_REMEDY}"
            )


def fit_record(
    problem: TgdrProblem,
    tau: Floats,
    steps: int,
    *,
    step_size: Floats,
    coef: Floats,
    center: Floats,
    scale: Floats,
) -> TgdrFit:
    genes, subtypes = problem.x.genes, problem.subtypes
    return TgdrFit(
        coef=genes.label(coef, subtypes.labels),
        subtypes=subtypes.labels,
        tau=subtypes.label(tau.copy()),
        steps=steps,
        step_size=subtypes.label(step_size),
        center=genes.label(center),
        scale=genes.label(scale),
    )


def cv_record(problem: TgdrProblem, folds: Folds, search: Search, fit: TgdrFit) -> TgdrCV:
    count, width = search.step_size.shape
    curve = np.repeat(np.arange(count), width)
    table = pd.DataFrame(
        {
            "curve": curve,
            "subtype": fit.subtypes[problem.groups.repeat(len(search.candidates), axis=0).ravel()],
            "tau": np.resize(search.candidates, curve.size),
            "step_size": search.step_size.ravel(),
            "stable": ~np.isnan(search.curves[0, curve]),
            "chosen": np.isin(curve, search.chosen),
        }
    )
    warnings = [
        f"step_size is unstable, which rules out {_ruled_out(problem, subtype, rows)}"
        for subtype, rows in table[~table["stable"]].groupby("subtype", sort=False)
    ]
    capped = search.steps == len(search.curves) - 1
    if capped:
        warnings.append(f"The score is still improving at max_steps = {search.steps}")
    return TgdrCV(
        **{**vars(fit), "warnings": (*fit.warnings, *warnings)},
        cv_mean=search.curves[:, search.chosen].sum(axis=1),
        curves=search.curves,
        candidates=table,
        capped=capped,
        folds=problem.x.samples.label(folds.labels),
    )


def _ruled_out(problem: TgdrProblem, subtype: object, rows: pd.DataFrame) -> str:
    taus = ", ".join(f"{tau:g}" for tau in np.unique(rows["tau"]))
    some = f"{len(rows)} combinations with " if problem.groups.shape[1] > 1 else ""
    return f"{some}τ = {taus} for subtype '{subtype}'"


def _name(problem: TgdrProblem, group: Integers) -> str:
    return " and ".join(problem.subtypes.name(subtype) for subtype in group)
