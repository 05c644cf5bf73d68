"""Survival curves for new samples, from a Coxnet path and the data that it was fitted to."""

import numpy as np

from python_impl.coxnet_predict import interpolate, linear_predictor
from python_impl.inputs.coxnet_survival import read_coxnet_survival
from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import Data, Floats
from python_impl.likelihood.evaluate import evaluate
from python_impl.likelihood.risk_sets import build_risk_sets, event_times
from python_impl.results import CoxnetPath, SurvivalCurves


def coxnet_survival(
    path: CoxnetPath,
    x: Data,
    time: Data,
    event: Data,
    new_x: Data,
    *,
    penalty: float,
    times: Data = None,
    ties: str = "efron",
    weights: Data = None,
    offset: Data = None,
    strata: Data = None,
    start: Data = None,
    new_offset: Data = None,
    new_strata: Data = None,
) -> SurvivalCurves:
    """S = exp(−H) for each row of `new_x`, as glmnet's `survfit` gives it.

    `x`, `time`, `event`, `weights`, `offset`, `strata` and `start` are the training data.

    Args:
        penalty: The λ at which the path is read, as by `coxnet_coef`.
        times: Where the curves are read. By default, at each distinct time of an event.
        ties: The hazard's steps at tied events, "efron" or "breslow", whichever rule was fitted.
        new_offset: Of the new samples. Needed with `offset`, as `new_strata` is with `strata`.

    Raises:
        InputError: An argument cannot be used, or `penalty` lies outside the path.
    """
    problem = read_coxnet_survival(
        path,
        x,
        time,
        event,
        new_x,
        penalty=penalty,
        times=times,
        ties=ties,
        weights=weights,
        offset=offset,
        strata=strata,
        start=start,
        new_offset=new_offset,
        new_strata=new_strata,
    )
    coef = interpolate(problem.query.coef, problem.query.lambdas, problem.query.wanted)
    eta, new_eta = (linear_predictor(genes, coef) for genes in (problem.x, problem.new_x.values))
    if problem.new_offset is not None:
        new_eta += problem.new_offset[:, None]
    baseline = _log_baseline(problem.outcome, eta[:, 0], problem.ties, problem.times)
    # A hazard too large for a float is infinite, and its survival is 0.
    with np.errstate(over="ignore"):
        hazard = np.exp(new_eta + baseline[0 if problem.new_strata is None else problem.new_strata])
    return SurvivalCurves(
        time=problem.times,
        survival=problem.label(np.exp(-hazard)),
        cumulative_hazard=problem.label(hazard),
    )


def _log_baseline(outcome: Outcome, eta: Floats, ties: str, times: Floats) -> Floats:
    """The log of the cumulative hazard at η = 0: strata × times."""
    risk, events = build_risk_sets(outcome, ties), event_times(outcome)
    at = evaluate(risk, eta)
    log_steps = np.log(risk.term_weight / at.sums[risk.terms]) - at.shift[risk.terms]
    # Efron's rule has a term for each death, and Breslow's one for each time.
    terms = np.bincount(events.end[outcome.event] - 1) if ties == "efron" else 1
    step_time, step_stratum = events.time.repeat(terms), events.stratum.repeat(terms)
    baseline = np.empty((1 if outcome.strata is None else outcome.strata.max() + 1, times.size))
    for stratum in range(len(baseline)):
        own = step_stratum == stratum
        totals = np.logaddexp.accumulate(np.append(-np.inf, log_steps[own]))
        baseline[stratum] = totals[np.searchsorted(step_time[own], times, "right")]
    return baseline
