"""What the Coxnet checks know about glmnet: how to align it, and why it may differ."""

import re
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
import pandas as pd

from parity.subject import Subject
from parity.trial import Cause, Trial
from r_reference import GlmnetControl, RUnavailableError, use_glmnet

GRID_LENGTH = 100
NOT_CONVERGED = "(?i)convergence|not converge|numerical error"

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
UNCONVERGED = Cause(
    "r_unconverged",
    "glmnet could not converge",
    "Even at a tight threshold glmnet ran out of passes, or was still moving, at some penalties. "
    "They are left to the judge, and are not counted as matched.",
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


def version(trial: Trial) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"\d+", trial.versions().get("glmnet", "")))


def matched(
    trial: Trial, *, looser: float = 1, rank_times: bool = True, move_late_rows: bool = True
) -> AbstractContextManager[Any]:
    """Run glmnet as tightly as is practical. Version 5 converges far more slowly than 4."""
    thresh, passes = (1e-16, 10**6) if version(trial) >= (5,) else (1e-18, 10**7)
    return use_glmnet(GlmnetControl(thresh * looser, passes, rank_times, move_late_rows))


def require_ties(trial: Trial, ties: str) -> None:
    if ties == "efron" and () < version(trial) < (5,):
        raise RUnavailableError(
            f"glmnet has Efron ties only from 5.0, and this is {trial.versions()['glmnet']}."
        )


def default_ratio(x: pd.DataFrame) -> float:
    return 1e-2 if x.shape[0] < x.shape[1] else 1e-4


def first_penalties(subject: Subject, count: int, stretch: float = 1) -> dict[str, Any]:
    """Options that cut the automatic grid short. Passing its values would change each fold's."""
    ratio = default_ratio(subject.x) ** (stretch * (count - 1) / (GRID_LENGTH - 1))
    # Rounded, since the last digit of a power may differ between machines.
    return {"n_lambdas": count, "lambda_min_ratio": float(f"{ratio:.13g}")}


def first_penalties_in_r(trial: Trial, subject: Subject, count: int) -> dict[str, Any]:
    """The options that make glmnet compute that same grid."""
    is_single = version(trial) < (5,) and not subject.columns("strata", "start")
    return first_penalties(subject, count, 1 / single_precision_stretch(count) if is_single else 1)


def single_precision_stretch(count: int) -> float:
    """By how much rounding 1/(count − 1) to single precision stretches a grid, in log penalty."""
    return float(np.float32(1 / (count - 1))) * (count - 1)
