"""`evaluate_risk` against R's `mean`, `median`, `roc`, `concordance` and `survdiff`."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from parity.checks.excerpts import is_real_or
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

METHOD = "evaluate_risk"
REQUIREMENT = Requirement(
    key=METHOD,
    text="Risk groups, accuracy, AUC, C-index and log-rank tests equal those from R's routines. "
    "The cut and the definitions of accuracy and AUC are this project's choices, not the paper's.",
)
_OUTPUTS = (
    *("cut", "accuracy_ignoring_censoring", "auc_ignoring_censoring", "concordance"),
    "logrank_is_valid",
)


def cases(subject: Subject) -> Iterator[Case]:
    if not (subject.has_survival and is_real_or(subject, "subtypes", "ties_days", "censored")):
        return
    subtype, groups = subject.subtype, "subtypes"
    if subtype is None:
        subtype = pd.Series(np.arange(len(subject.x)) % 3, subject.x.index)
        groups = "arbitrary groups"
    for name, risk, cut, held_out in [
        ("one gene, cut at the other half's mean", subject.score, "mean", True),
        ("one gene, cut at its own median", subject.score, "median", False),
        ("an empty signature", subject.score * 0, "mean", True),
    ]:
        samples = subject.clinical.assign(risk=risk, subtype=subtype)
        run = partial(_check, samples, cut, held_out)
        yield Case(METHOD, f"{name}, by {groups}", (REQUIREMENT,), run, rewritten=True)


def _check(samples: pd.DataFrame, cut: str, held_out: bool, trial: Trial) -> None:
    training = {}
    if held_out:
        trains = samples.groupby("subtype").cumcount() % 2 == 0
        training = {f"training_{name}": samples[name][trains] for name in ("risk", "subtype")}
        samples = samples[~trains]
    vectors = [samples[name] for name in ("time", "event", "risk", "subtype")]
    ours, theirs = trial.both(METHOD, *vectors, **training, cut=cut)
    regrouped = samples.index[ours.high_risk != theirs.high_risk].tolist()
    trial.count("samples in the other risk group", regrouped, out_of=len(samples))
    for output in _OUTPUTS:
        trial.compare("metric", output, getattr(ours, output), getattr(theirs, output))
    for output in ("logrank_p", "stratified_logrank_p"):
        trial.compare("metric", output, getattr(ours, output), getattr(theirs, output), "log")
    trial.compare_warnings(ours, theirs)
