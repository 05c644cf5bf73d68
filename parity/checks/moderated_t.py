"""`moderated_t` against limma's `lmFit`, `eBayes` and `topTable`."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from parity.checks.excerpts import SMALLEST_P, extent, is_real_or, thin
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

METHOD = "moderated_t"
REQUIREMENT = Requirement(
    key=METHOD, text="The weighted linear model, moderated t and ranking of genes equal limma's."
)
_GENES_IF_SYNTHETIC, _GENES_IF_REAL = 120, 4000


def cases(subject: Subject) -> Iterator[Case]:
    cohort = subject.cohort
    most = _GENES_IF_SYNTHETIC if cohort.summary.synthetic else _GENES_IF_REAL
    if cohort.counts is not None and cohort.design is not None:
        counts = thin(cohort.counts, most)
        run = partial(_check_weighted, counts, cohort.design)
        yield Case(METHOD, f"voom's weights, {extent(counts, cohort.counts)}", (REQUIREMENT,), run)
    elif subject.has_survival and is_real_or(subject, "wide") and not subject.outcome[1].all():
        x = thin(subject.x, most)
        design = pd.DataFrame({"intercept": 1.0, "event": subject.outcome[1]})
        name = f"no weights, events against censored, {extent(x, subject.x)}"
        yield Case(METHOD, name, (REQUIREMENT,), partial(_check, x, design, None))


def _check_weighted(counts: pd.DataFrame, design: pd.DataFrame, trial: Trial) -> None:
    # Both sides start from R's voom, which has its own check.
    transformed = trial.r("voom", counts, design)
    _check(transformed.log_cpm, design, transformed.weights, trial)


def _check(
    x: pd.DataFrame, design: pd.DataFrame, weights: pd.DataFrame | None, trial: Trial
) -> None:
    ours, theirs = trial.both(METHOD, x, design, weights=weights)
    for column in ("log_fc", "mean_expression", "t"):
        trial.compare(METHOD, column, ours.table[column], theirs.table[column])
    for column in ("p_value", "adjusted_p"):
        sides = (side.table[column].clip(lower=SMALLEST_P) for side in (ours, theirs))
        trial.compare(METHOD, column, next(sides), next(sides), "log")
    for output in ("residual_df", "prior_df", "prior_variance"):
        trial.compare(METHOD, output, getattr(ours, output), getattr(theirs, output), "relative")
    # Genes that tie but for rounding may swap, so compare the statistic at each rank.
    size = theirs.table["t"].abs()
    trial.compare(
        METHOD, "|t| by rank", np.asarray(size.reindex(ours.table.index)), size.to_numpy()
    )
