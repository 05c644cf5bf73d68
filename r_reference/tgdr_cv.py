"""Cross-validated Cox TGDR in base R."""

from dataclasses import replace

import numpy as np

from python_impl.inputs.folds import read_seed
from python_impl.inputs.tables import Data
from python_impl.inputs.tgdr import (
    STEPS,
    TAUS,
    read_balanced_folds,
    read_candidates,
    read_step_range,
    read_tgdr,
)
from python_impl.inputs.tgdr_results import Search, cv_record, require_a_stable_tau
from python_impl.results import TgdrCV
from r_reference.calls import RCall
from r_reference.engines import ask
from r_reference.folds import r_dealer
from r_reference.tgdr import fit_problem, tgdr_arguments


def cv_cox_tgdr(
    x: Data,
    time: Data,
    event: Data,
    *,
    taus: Data = TAUS,
    steps: int = STEPS,
    max_steps: int | None = None,
    step_size: Data = None,
    subtype: Data = None,
    standardize: bool = True,
    risk_sets: str = "within",
    folds: Data = 5,
    seed: int = 1,
    n_jobs: int = -1,
) -> TgdrCV:
    """As `python_impl.cv_cox_tgdr`, with R's own search. R runs serially, whatever `n_jobs` is."""
    problem = read_tgdr(x, time, event, subtype, step_size, risk_sets, standardize)
    candidates, step_range = read_candidates(problem, taus), read_step_range(steps, max_steps)
    split = read_balanced_folds(problem, folds, r_dealer(read_seed(seed)))
    arguments = {
        **tgdr_arguments(problem),
        "candidates": candidates,
        "folds": (split.codes + 1).astype(np.int32),
        "steps": step_range[0],
        "max_steps": step_range[1],
    }
    answer = ask(RCall("tgdr_cv.R", "cv_cox_tgdr", arguments, ()))
    values = answer.values
    require_a_stable_tau(problem, values["fell_at"].astype(np.int64))
    search = Search(
        candidates,
        values["curves"],
        values["step_size"],
        int(values["steps"].item()),
        values["chosen"].astype(np.int64) - 1,
    )
    fit = fit_problem(replace(problem, step_size=search.chosen_step_size), search.tau, search.steps)
    fit = replace(fit, warnings=answer.warnings + fit.warnings)
    return cv_record(problem, split, search, fit)
