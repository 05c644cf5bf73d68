"""`cox_filter` and its risk score against a loop over survival's `coxph.fit`, and `p.adjust`."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from parity.checks.excerpts import SMALLEST_P
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Case, Trial
from python_impl.results import ConvergenceError, CoxFilter

METHOD = "cox_filter"
REQUIREMENT = Requirement(
    key=METHOD,
    text="The Cox filter's p-values, flags and genes equal those from coxph and p.adjust. "
    "The model, tests and risk score are this project's choices, not the paper's.",
)
# Synthetic cohorts without subtypes that are hard on a Cox fit, each with a number to deal out.
_DEALT = {"ties_days": 3, "degenerate": 2, "separable": 1}
_FDR = 0.05
# Loose enough that a few genes give a signature to refit.
_REFIT_FDR = 0.75


def cases(subject: Subject) -> Iterator[Case]:
    subtype, summary = subject.subtype, subject.cohort.summary
    if summary.synthetic and summary.name in _DEALT:
        subtype = pd.Series(np.arange(len(subject.x)) % _DEALT[summary.name], subject.x.index)
    if subtype is None:
        return
    groups = "subtypes" if subject.subtype is not None else "arbitrary groups"
    for name, check in [(f"all genes, by {groups}", _check), ("joint refit", _check_refit)]:
        yield Case(METHOD, name, (REQUIREMENT,), partial(check, subject, subtype), rewritten=True)


def _check(subject: Subject, subtype: pd.Series, trial: Trial) -> None:
    ours, theirs = trial.both(METHOD, subject.x, *subject.outcome, subtype, fdr=_FDR)
    genes = subject.x.columns
    trial.count("diverged genes", genes[ours.diverged != theirs.diverged].tolist(), len(genes))
    sd = subject.x.std()
    for output in ("coef", "se"):
        own, other = (getattr(side, output).mul(sd, axis=0) for side in (ours, theirs))
        trial.compare(METHOD, f"{output} per SD", own, other)
    for output in ("p_value", "adjusted_p", "difference_p_value", "difference_adjusted_p"):
        own, other = (np.log(getattr(side, output).clip(SMALLEST_P)) for side in (ours, theirs))
        trial.compare(METHOD, f"log {output}", own, other, "absolute")

    differs = ours.selected != theirs.selected
    borderline = differs & ((theirs.adjusted_p / _FDR - 1).abs() <= TOLERANCES[METHOD].limit)
    trial.count("selected genes", genes[(differs & ~borderline).any(axis=1)].tolist(), differs.size)
    sizes = ", ".join(f"{count} in {name}" for name, count in theirs.selected.sum().items())
    trial.notes.append(f"R selects {sizes}, and flags {theirs.diverged.sum()} as diverged.")
    if at_edge := genes[borderline.any(axis=1)].tolist():
        trial.notes.append(f"At the cut-off, so selected by one side only: {', '.join(at_edge)}.")
    else:
        _compare_risk(subject.x, subtype, ours, theirs, trial)


def _check_refit(subject: Subject, subtype: pd.Series, trial: Trial) -> None:
    x, fits, refusals = subject.few_genes, [], []
    for side in (trial.python, trial.r):
        try:
            fits.append(side(METHOD, x, *subject.outcome, subtype, fdr=_REFIT_FDR, refit=True))
        except ConvergenceError as refusal:
            refusals.append(str(refusal))
    trial.count("refusal on one side only", refusals if fits else [], out_of=1)
    if not refusals:
        own, other = (fit.score_coef.mul(x.std(), axis=0) for fit in fits)
        trial.compare(METHOD, "score_coef per SD", own, other)
        _compare_risk(x, subtype, fits[0], fits[1], trial)


def _compare_risk(
    x: pd.DataFrame, subtype: pd.Series, ours: CoxFilter, theirs: CoxFilter, trial: Trial
) -> None:
    own = trial.python("cox_filter_risk", ours, x, subtype)
    trial.compare(METHOD, "risk score", own, trial.r("cox_filter_risk", theirs, x, subtype))
