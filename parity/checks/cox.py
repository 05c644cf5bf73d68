"""`fit_cox` against `survival::coxph`."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from parity.comparison.evidence import Requirement
from parity.comparison.judge import Judge
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Cause, Trial
from parity.report.document import number
from python_impl.inputs.coxnet import read_coxnet
from python_impl.inputs.outcome import TIE_METHODS
from python_impl.results import ConvergenceError

REQUIREMENT = Requirement(
    key="cox", text="The Cox model's estimates, errors and likelihood equal coxph's."
)
NO_MAXIMUM = Cause(
    "no_maximum",
    "The likelihood has no maximum",
    "When genes separate the outcome, the likelihood keeps rising as their coefficients grow. R "
    "warns and returns wherever it stopped. Python refuses, and names the gene.",
)


def cases(subject: Subject) -> Iterator[Case]:
    if subject.has_survival:
        for ties in TIE_METHODS:
            run = partial(_check, subject, ties)
            yield Case("fit_cox", f"{ties.title()} ties", (REQUIREMENT,), run)


def _check(subject: Subject, ties: str, trial: Trial) -> None:
    data, options = (subject.few_genes, *subject.outcome), {"ties": ties, **subject.extras}
    try:
        ours, theirs = trial.both("fit_cox", *data, **options)
    except ConvergenceError as refusal:
        theirs = trial.r("fit_cox", *data, **options)
        refused = trial.count("refusal where R answers", [str(refusal)], out_of=1)
        judge = Judge(read_coxnet(*data, **options))
        # Past a true maximum the likelihood would fall.
        further = np.nan_to_num(theirs.coef.to_numpy())[:, None] * [1, 1.001]
        at_r, beyond = judge.loss_and_gradient(further)[0]
        if theirs.warnings and (beyond < at_r or _keeps_falling(judge, further[:, 0], at_r)):
            evidence = (
                f'R warns "{theirs.warnings[0]}", and the judge finds a higher likelihood beyond '
                f"R's coefficients, the largest of which is {number(theirs.coef.abs().max())}."
            )
            trial.explain(NO_MAXIMUM, evidence, refused)
        return
    for output in ("coef", "se", "log_likelihood", "null_log_likelihood"):
        trial.compare("cox", output, getattr(ours, output), getattr(theirs, output))
    trial.compare("cox", "p_value", ours.p_value, theirs.p_value, "log")
    trial.compare_warnings(ours, theirs)


def _keeps_falling(judge: Judge, coef: np.ndarray, loss: float) -> bool:
    """Whether doubling one gene's coefficient does no harm, when that coefficient is large."""
    doubled = judge.loss_and_gradient(coef[:, None] + np.diag(coef))[0]
    return bool(((doubled <= loss + 1e-15) & (np.abs(coef) * judge.sd > 1)).any())
