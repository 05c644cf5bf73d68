"""The Cox filter, written for this project on survival's `coxph.fit` and R's `p.adjust`."""

import numpy as np

from python_impl.inputs.cox_filter import read_cox_filter, read_score
from python_impl.inputs.tables import Data
from python_impl.results import ConvergenceError, CoxFilter
from r_reference.calls import Argument, RCall
from r_reference.engines import ask
from r_reference.outcome import outcome_arguments

_SCRIPT = "cox_filter.R"
_FLAGS = ("selected", "diverged")


def cox_filter(
    x: Data, time: Data, event: Data, subtype: Data, *, fdr: float = 0.05, refit: bool = False
) -> CoxFilter:
    """One `coxph.fit` a gene. A gene has diverged if survival warns or gives no coefficient."""
    problem = read_cox_filter(x, time, event, subtype, fdr)
    arguments: dict[str, Argument] = {
        "x": problem.x.values,
        **outcome_arguments(problem.outcome),
        "subtype": problem.subtype.astype(np.int32),
        "fdr": problem.fdr,
        "refit": bool(refit),
    }
    answer = ask(RCall(_SCRIPT, "cox_filter", arguments, ("survival",)))
    for code, genes in enumerate(np.isnan(answer.values["score_coef"]).sum(axis=0)):
        if genes:
            raise ConvergenceError(problem.refusal_to_refit(code, genes))
    fields = {
        name: problem.label(values == 1 if name in _FLAGS else values)
        for name, values in answer.values.items()
    }
    return CoxFilter(
        subtypes=problem.levels, **fields, versions=answer.versions, warnings=answer.warnings
    )


def cox_filter_risk(fit: CoxFilter, x: Data, subtype: Data) -> Data:
    """The centred expression times the coefficients of each sample's subtype."""
    problem = read_score(fit, x, subtype)
    arguments: dict[str, Argument] = {
        "x": problem.x,
        "center": problem.center,
        "coef": problem.coef,
        "subtype": problem.subtype.astype(np.int32),
    }
    answer = ask(RCall(_SCRIPT, "cox_filter_risk", arguments, ("survival",)))
    return problem.samples.label(answer.values["risk"])
