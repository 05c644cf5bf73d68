"""Harrell's concordance index from survival."""

from python_impl.inputs.metrics import read_concordance, require_comparable_pair
from python_impl.inputs.tables import Data
from r_reference.calls import RCall
from r_reference.engines import ask
from r_reference.outcome import outcome_arguments


def concordance_index(
    time: Data,
    event: Data,
    risk: Data,
    *,
    weights: Data = None,
    strata: Data = None,
    start: Data = None,
) -> float:
    """`concordance`, with a higher `risk` meaning an earlier event.

    Raises `InputError` if no pair of samples is comparable.
    """
    problem = read_concordance(time, event, risk, weights=weights, strata=strata, start=start)
    arguments = {"risk": problem.risk, **outcome_arguments(problem.outcome)}
    answer = ask(RCall("concordance.R", "concordance_index", arguments, ("survival",)))
    return require_comparable_pair(answer.values["concordance"].item())
