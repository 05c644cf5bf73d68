"""Cox TGDR in base R. It has no R original: the script is a second reading of the paper."""

from dataclasses import replace

import numpy as np

from python_impl.inputs.tables import Data, Floats
from python_impl.inputs.tgdr import TgdrProblem, read_new_samples, read_steps, read_tau, read_tgdr
from python_impl.inputs.tgdr_results import fit_record, require_stable
from python_impl.results import TgdrFit
from r_reference.calls import Argument, RCall
from r_reference.engines import ask
from r_reference.outcome import outcome_arguments


def fit_cox_tgdr(
    x: Data,
    time: Data,
    event: Data,
    *,
    tau: Data,
    steps: int,
    step_size: Data = None,
    subtype: Data = None,
    standardize: bool = True,
    risk_sets: str = "within",
) -> TgdrFit:
    """As `python_impl.fit_cox_tgdr`. R finds the step size for itself unless it is given."""
    problem = read_tgdr(x, time, event, subtype, step_size, risk_sets, standardize)
    return fit_problem(problem, read_tau(problem.subtypes, tau), read_steps(steps))


def cox_tgdr_risk(fit: TgdrFit, x: Data, subtype: Data = None) -> Data:
    """As `python_impl.cox_tgdr_risk`."""
    matrix, genes, columns = read_new_samples(fit, x, subtype)
    arguments: dict[str, Argument] = {
        "x": matrix.values,
        "center": np.asarray(fit.center)[genes],
        "coef": np.asarray(fit.coef)[genes],
        "subtype": (columns + 1).astype(np.int32),
    }
    return matrix.samples.label(ask(RCall("tgdr.R", "cox_tgdr_risk", arguments, ())).values["risk"])


def fit_problem(problem: TgdrProblem, tau: Floats, steps: int) -> TgdrFit:
    arguments = {**tgdr_arguments(problem), "tau": tau, "steps": steps}
    answer = ask(RCall("tgdr.R", "fit_cox_tgdr", arguments, ()))
    values = dict(answer.values)
    require_stable(problem, values.pop("fell_at").astype(np.int64))
    fit = fit_record(problem, tau, steps, **values)
    return replace(fit, versions=answer.versions, warnings=answer.warnings)


def tgdr_arguments(problem: TgdrProblem) -> dict[str, Argument]:
    return {
        "x": problem.x.values,
        **outcome_arguments(problem.outcome),
        "subtype": (problem.subtype + 1).astype(np.int32),
        "pooled": problem.pooled,
        "standardize": problem.standardize,
        "step_size": problem.step_size,
    }
