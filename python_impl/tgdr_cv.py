"""Choose TGDR's thresholds and step count by cross-validated partial likelihood."""

from dataclasses import replace
from functools import partial

import numpy as np

from python_impl.ascent.paths import Ascent, Group, train_on
from python_impl.inputs.folds import Folds, read_seed
from python_impl.inputs.tables import Data, Floats
from python_impl.inputs.tgdr import (
    STEPS,
    TAUS,
    TgdrProblem,
    read_balanced_folds,
    read_candidates,
    read_step_range,
    read_tgdr,
    require_room_for_search,
)
from python_impl.inputs.tgdr_results import Search, cv_record, require_a_stable_tau
from python_impl.numerics.r_random import RRandom
from python_impl.results import TgdrCV
from python_impl.runtime.parallel import map_parallel, sent_once
from python_impl.tgdr import fit_problem

# Scores this close are tied, so that rounding never decides.
_TIE = 1e-10
# Enough candidates to fill the matrix product, and few enough for their gradients to stay small.
_BATCH = 12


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
    """Choose a τ for each subtype and one step count, and return `fit_cox_tgdr` at those.

    Of tied scores, the fewest steps win, and then the largest τ.

    Args:
        taus: The values that each subtype's τ may take.
        steps: The range searched first. It doubles while the best score is at its end.
        max_steps: The range grows no further: by default 3,200, or `steps` if that is more.
        step_size: By default each τ and subtype gets 0.01, halved until the likelihood never
            falls, in any fold or in the full fit. If given, it rules out each τ at which it does.
        folds: A number of folds, balanced on subtype and status, or a label for each sample.
        seed: For R's generator, which draws the folds.
        n_jobs: Threads, −1 for one a core, unless joblib has another backend. No result changes.

    Raises:
        InputError: An argument cannot be used, or some fold leaves a subtype unfit to train on.
        ConvergenceError: The `step_size` given rules out every τ of a subtype.
    """
    problem = read_tgdr(x, time, event, subtype, step_size, risk_sets, standardize)
    candidates, step_range = read_candidates(problem, taus), read_step_range(steps, max_steps)
    split = read_balanced_folds(problem, folds, RRandom(read_seed(seed)).deal)
    require_room_for_search(problem, candidates, split, step_range[1])
    search = _search(problem, candidates, split, *step_range, n_jobs)
    tuned = replace(problem, step_size=search.chosen_step_size)
    return cv_record(problem, split, search, fit_problem(tuned, search.tau, search.steps, n_jobs))


def _search(
    problem: TgdrProblem, candidates: Floats, folds: Folds, steps: int, max_steps: int, n_jobs: int
) -> Search:
    trainings = [train_on(problem, folds.codes != fold) for fold in range(-1, folds.count)]
    groups = [Group(problem, subtypes, trainings) for subtypes in problem.groups]
    batches = np.array_split(candidates, -(-len(candidates) // _BATCH))
    ascents = [Ascent(group, batch) for group in groups for batch in batches]
    sizes = np.bincount(folds.codes)[:, None, None]
    with sent_once(groups):
        while True:
            ascents = map_parallel(partial(_extended, steps), ascents, n_jobs)
            fell_at = np.concatenate([ascent.fell_at for ascent in ascents])
            require_a_stable_tau(problem, fell_at)
            losses = [(one.held_out_loss[1:] / sizes).mean(axis=0) for one in ascents]
            curves = np.concatenate(losses)
            curves[fell_at > 0] = np.nan
            # The score is a sum over groups, so each takes its own best τ at every step count.
            by_group = curves.reshape(len(groups), len(candidates), -1)
            best = _first_lowest(np.nanmin(by_group, axis=1).sum(axis=0))
            if best < steps or steps == max_steps:
                break
            steps = min(2 * steps, max_steps)
    chosen = [g * len(candidates) + _first_lowest(own[:, best]) for g, own in enumerate(by_group)]
    step_size = np.concatenate([ascent.step_size for ascent in ascents])
    return Search(candidates, curves.T, step_size, best, np.array(chosen))


def _extended(steps: int, ascent: Ascent) -> Ascent:
    ascent.extend(steps)
    return ascent


def _first_lowest(scores: Floats) -> int:
    return int((scores <= np.nanmin(scores) + _TIE).argmax())
