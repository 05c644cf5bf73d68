"""Check the arguments of a penalised Cox fit."""

from dataclasses import dataclass
from numbers import Real
from typing import TypedDict

import numpy as np

from python_impl.inputs import limits
from python_impl.inputs.outcome import TIE_METHODS, Outcome, read_survival_data
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Matrix,
    as_vector,
    read_choice,
    read_count,
    require_at_most,
)


class CoxnetOptions(TypedDict, total=False):
    """The keywords of `fit_coxnet`, which the resampling functions pass on to it."""

    alpha: float
    lambdas: Data
    ties: str
    standardize: bool
    weights: Data
    offset: Data
    strata: Data
    start: Data
    penalty_factor: Data
    n_lambdas: int
    lambda_min_ratio: float | None


@dataclass(frozen=True)
class CoxnetProblem:
    """A checked fit. `lambdas` descend; `penalty_factor` is as given, not yet rescaled."""

    x: Matrix
    outcome: Outcome
    alpha: float
    lambdas: Floats | None
    ties: str
    standardize: bool
    penalty_factor: Floats | None
    n_lambdas: int
    lambda_min_ratio: float | None


def read_coxnet(
    x: Data,
    time: Data,
    event: Data,
    *,
    alpha: float = 1.0,
    lambdas: Data = None,
    ties: str = "breslow",
    standardize: bool = True,
    weights: Data = None,
    offset: Data = None,
    strata: Data = None,
    start: Data = None,
    penalty_factor: Data = None,
    n_lambdas: int = 100,
    lambda_min_ratio: float | None = None,
) -> CoxnetProblem:
    matrix, outcome = read_survival_data(
        x, time, event, weights=weights, offset=offset, strata=strata, start=start
    )
    if not (isinstance(alpha, Real) and 0 <= alpha <= 1):
        raise InputError(
            f"alpha is the lasso's share of the penalty, from 0 (ridge) to 1, not {alpha!r}"
        )
    ratio = lambda_min_ratio
    if ratio is not None and not (isinstance(ratio, Real) and 0 < ratio < 1):
        raise InputError(f"lambda_min_ratio must lie between 0 and 1, not {ratio!r}")
    if not isinstance(standardize, bool | np.bool_):
        raise InputError(f"standardize must be True or False, not {standardize!r}")
    factors = None if penalty_factor is None else _read_factors(matrix.genes, penalty_factor)
    problem = CoxnetProblem(
        x=matrix,
        outcome=outcome,
        alpha=float(alpha),
        lambdas=None if lambdas is None else np.sort(read_lambdas(lambdas))[::-1].copy(),
        ties=read_choice(ties, "ties", TIE_METHODS),
        standardize=bool(standardize),
        penalty_factor=factors,
        n_lambdas=read_count(n_lambdas, "n_lambdas", least=1, most=limits.PENALTIES),
        lambda_min_ratio=None if ratio is None else float(ratio),
    )
    penalties = problem.n_lambdas if problem.lambdas is None else problem.lambdas.size
    require_room_for_path(max(matrix.values.shape), penalties)
    return problem


def require_room_for_path(rows: int, penalties: int) -> None:
    what = "samples or genes × penalties"
    require_at_most(limits.RESULT_VALUES, what, rows, penalties, remedy="Ask for fewer penalties")


def read_lambdas(lambdas: Data) -> Floats:
    """One penalty or several, in the order given."""
    given = as_vector(np.atleast_1d(lambdas), "lambdas")
    read_count(len(given), "the length of lambdas", least=1, most=limits.PENALTIES)
    penalties = Axis("penalty", len(given))
    values = penalties.numbers(given, "lambdas")
    penalties.refuse(values < 0, "lambdas", values, "a negative value")
    return values


def _read_factors(genes: Axis, penalty_factor: Data) -> Floats:
    factors = genes.numbers(penalty_factor, "penalty_factor", finite=False)
    genes.refuse(factors < 0, "penalty_factor", factors, "a negative value")
    if not (np.isfinite(factors) & (factors > 0)).any():
        raise InputError("penalty_factor leaves no gene penalised: use fit_cox for such a model")
    return factors
