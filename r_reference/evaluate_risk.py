"""The evaluation of a risk score, written for this project on survival and pROC."""

import numpy as np

from python_impl.inputs.evaluate_risk import read_risk
from python_impl.inputs.tables import Data
from python_impl.results import RiskEvaluation
from r_reference.calls import Argument, RCall
from r_reference.engines import ask
from r_reference.outcome import outcome_arguments


def evaluate_risk(
    time: Data,
    event: Data,
    risk: Data,
    subtype: Data = None,
    *,
    training_risk: Data = None,
    training_subtype: Data = None,
    cut: str = "mean",
) -> RiskEvaluation:
    """Cut at R's `mean` or `median`, then call `roc`, `concordance` and `survdiff`."""
    problem = read_risk(time, event, risk, subtype, training_risk, training_subtype, cut)
    arguments: dict[str, Argument] = {
        **outcome_arguments(problem.outcome),
        "risk": problem.risk,
        "subtype": problem.subtype.astype(np.int32),
        "training_risk": problem.training_risk,
        "training_subtype": problem.training_subtype.astype(np.int32),
        "cut": problem.cut,
    }
    answer = ask(RCall("evaluate_risk.R", "evaluate_risk", arguments, ("survival", "pROC")))
    values = answer.values
    return RiskEvaluation(
        high_risk=problem.samples.label(values["high"] == 1),
        cut=problem.by_subtype(values["cut"]),
        accuracy_ignoring_censoring=values["accuracy"].item(),
        auc_ignoring_censoring=problem.by_subtype(values["auc"]),
        concordance=problem.by_subtype(values["concordance"]),
        logrank_p=values["logrank_p"].item(),
        stratified_logrank_p=values["stratified_logrank_p"].item(),
        logrank_is_valid=not problem.is_training_set,
        versions=answer.versions,
        warnings=answer.warnings,
    )
