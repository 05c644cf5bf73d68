"""The unpenalised Cox model from survival."""

from python_impl.inputs.outcome import TIE_METHODS, read_survival_data
from python_impl.inputs.tables import Data, read_choice
from python_impl.results import CoxFit
from r_reference.calls import RCall
from r_reference.engines import ask
from r_reference.outcome import outcome_arguments


def fit_cox(
    x: Data,
    time: Data,
    event: Data,
    *,
    ties: str = "efron",
    weights: Data = None,
    offset: Data = None,
    strata: Data = None,
    start: Data = None,
) -> CoxFit:
    """`coxph`, tightly converged, with model-based errors. Rows of weight 0 are left out.

    Where no optimum exists, R's last iterate is returned with R's warning.
    """
    matrix, outcome = read_survival_data(
        x, time, event, weights=weights, offset=offset, strata=strata, start=start
    )
    arguments = {
        "x": matrix.values,
        "ties": read_choice(ties, "ties", TIE_METHODS),
        **outcome_arguments(outcome),
    }
    answer = ask(RCall("cox.R", "fit_cox", arguments, ("survival",)))
    return CoxFit(
        coef=matrix.genes.label(answer.values["coef"]),
        se=matrix.genes.label(answer.values["se"]),
        p_value=matrix.genes.label(answer.values["p_value"]),
        log_likelihood=answer.values["log_likelihood"].item(),
        null_log_likelihood=answer.values["null_log_likelihood"].item(),
        versions=answer.versions,
        warnings=answer.warnings,
    )
