"""What the Coxnet checks know about glmnet: how to align it, and why it may differ."""

import re
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parity.comparison.subject import Subject
from parity.comparison.trial import Cause, NotRunError, Trial
from r_reference import GlmnetControl, RUnavailableError, use_glmnet

GRID_LENGTH = 100
NOT_CONVERGED = "(?i)convergence|not converge|numerical error"
# coxph says this of the matched threshold, which glmnet 4.1 hands it for the unpenalised genes.
TOO_TIGHT = "tolerance should be < eps"

LOOSE_DEFAULT = Cause(
    "loose_default",
    "glmnet's default stops short of the optimum",
    "glmnet stops once a pass over the genes changes little, which on correlated genes happens "
    "well before the optimum, so its coefficients and gene lists depend on the threshold. Python "
    "solves every penalty to the optimum.",
)
TIE_FAULT = Cause(
    "tie_fault",
    "glmnet's answer depends on the time unit",
    "glmnet 4.1 keeps a censored patient at risk for a death at the same time by adding 2e-14 to "
    "the censored time. From 256 upwards that is lost to rounding, so the same patients give other "
    "coefficients in days than in years. Python's fit depends only on the order of the times.",
)
LATE_ENTRY = Cause(
    "late_entry_fault",
    "glmnet counts rows that enter after the last death",
    "A (start, stop] row that begins after the last death is never at risk, but glmnet 4.1 charges "
    "it the whole cumulative hazard, which bends the gradient and so every fit. The matched run "
    "moves such rows before the first death, where they are not at risk either.",
)
DUPLICATES = Cause(
    "duplicate_genes",
    "Some genes are one column after scaling",
    "Genes that are equal up to scale and sign, such as two that are non-zero in the same single "
    "patient, cannot be told apart. The lasso may split their coefficient in any way, so only the "
    "sum is compared.",
)
RIDGE_START = Cause(
    "ridge_start",
    "glmnet returns zeros at ridge's first penalty",
    "glmnet computes its first fit at an infinite penalty and labels it with a finite one. Without "
    "a lasso part, the optimum at that finite penalty is not zero. Python returns the optimum.",
)
EARLY_START = Cause(
    "early_start",
    "glmnet leaves a gene out of its first fit",
    "glmnet computes its first fit at an infinite penalty and labels it with a finite one. If its "
    "grid is shifted down, a gene has already entered by then. Python returns the optimum.",
)
UNCONVERGED = Cause(
    "r_unconverged",
    "glmnet could not converge",
    "Even at a tight threshold glmnet ran out of passes, or was still moving, at some penalties. "
    "They are left to the judge, and are not counted as matched.",
)
SHIFTED_GRID = Cause(
    "shifted_grid",
    "glmnet's grid starts from another fit of the unpenalised genes",
    "The first penalty is the largest gradient once the unpenalised genes are fitted. glmnet fits "
    "them only to its threshold. With strata or start times 4.1 fits them with Efron ties, and for "
    "ridge 5.0 takes the gradient from before their fit. Each shifts the whole grid by one factor.",
)
CAPPED_RISK = Cause(
    "capped_risk",
    "glmnet caps the linear predictor",
    "In the risk sets, glmnet 5.0 lets no linear predictor exceed the mean by more than 30. Past "
    "that point, as on separable data, it fits another function than the partial likelihood, "
    "whatever its threshold. Those penalties are left to the judge.",
)
DIVERGED = Cause(
    "r_diverged",
    "glmnet's last fit has diverged",
    "When its steps diverge, as they can with Efron ties and strata, glmnet 5.0 may return one "
    "such fit before it gives up. That penalty is left to the judge.",
)
PATH_LENGTH = Cause(
    "path_length",
    "glmnet's path ends elsewhere",
    "A path ends when its deviance levels off. glmnet applies that rule to its own figures, which "
    "are not those of the optimum, and also ends a path when it runs out of passes or overflows.",
)
SINGLE_PRECISION = Cause(
    "single_precision_grid",
    "glmnet spaces its grid in single precision",
    "glmnet 4.1 rounds the exponent 1/99 of its grid's step to single precision, which moves the "
    "penalties by a few parts in a billion. The matched run asks for a ratio that cancels this.",
)
ZERO_TIME = Cause(
    "zero_time",
    "glmnet refuses a time of zero",
    "The partial likelihood depends only on the order of the times, so Python accepts zero.",
)


class Fault(NamedTuple):
    """A cause that a matched run removes, by this field of `GlmnetControl`."""

    cause: Cause
    workaround: str
    worked_round: str


def possible_faults(subject: Subject) -> list[Fault]:
    """Those that these data could set off. Whether they do is for an experiment to show."""
    time, event = subject.outcome
    faults = []
    if has_mixed_ties(subject) and time[event == 0].max() >= 256:
        faults.append(Fault(TIE_FAULT, "rank_times", "Given ranks"))
    if subject.columns("start"):
        faults.append(Fault(LATE_ENTRY, "move_late_rows", "With those rows moved"))
    return faults


def version(trial: Trial) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"\d+", trial.versions().get("glmnet", "")))


def matched(trial: Trial, *, looser: float = 1, **without: bool) -> AbstractContextManager[Any]:
    """Run glmnet as tightly as is practical. `without` turns off workarounds of `GlmnetControl`."""
    is_new = version(trial) >= (5,)
    workarounds = {"rank_times": True, "move_late_rows": True, "centre_genes": is_new} | without
    # On centred genes, version 5 runs out of passes only where more would not help.
    return use_glmnet(GlmnetControl(1e-18 * looser, 10**6 if is_new else 10**7, **workarounds))


def own_convention(trial: Trial) -> str:
    """How the installed cv.glmnet weighs its folds."""
    return "current" if version(trial) >= (4, 1, 9) else "4.1-6"


def has_mixed_ties(subject: Subject) -> bool:
    time, event = subject.outcome
    return bool(time[event == 0].isin(time[event == 1]).any())


def require_ties(trial: Trial, ties: str) -> None:
    if ties == "efron" and () < version(trial) < (5,):
        raise RUnavailableError(
            f"glmnet has Efron ties only from 5.0, and this is {trial.versions()['glmnet']}."
        )


def require_genes(subject: Subject) -> None:
    if subject.x.shape[1] < 2:
        raise NotRunError("glmnet refuses a single gene, so it has no answer to compare.")


def uses_second_solver(trial: Trial, subject: Subject) -> bool:
    """Before version 5, strata and start times go to a solver written in R."""
    return version(trial) < (5,) and bool(subject.columns("strata", "start"))


def default_ratio(x: pd.DataFrame) -> float:
    return 1e-2 if x.shape[0] < x.shape[1] else 1e-4


def first_penalties(subject: Subject, count: int, stretch: float = 1) -> dict[str, Any]:
    """Options that cut the automatic grid short. Passing its values would change each fold's."""
    ratio = default_ratio(subject.x) ** (stretch * (count - 1) / (GRID_LENGTH - 1))
    # Rounded, since the last digit of a power may differ between machines.
    return {"n_lambdas": count, "lambda_min_ratio": float(f"{ratio:.13g}")}


def first_penalties_in_r(trial: Trial, subject: Subject, count: int) -> dict[str, Any]:
    """The options that make glmnet compute that same grid."""
    is_single = version(trial) < (5,) and not uses_second_solver(trial, subject)
    return first_penalties(subject, count, 1 / single_precision_stretch(count) if is_single else 1)


def single_precision_stretch(count: int) -> float:
    """By how much rounding 1/(count − 1) to single precision stretches a grid, in log penalty."""
    return float(np.float32(1 / (count - 1))) * (count - 1)
