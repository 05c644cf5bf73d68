"""Check the arguments of a plain Cox fit."""

from python_impl.inputs import limits
from python_impl.inputs.outcome import TIE_METHODS, Outcome, read_survival_data
from python_impl.inputs.tables import Data, InputError, Matrix, read_choice, require_at_most


def read_cox(
    x: Data, time: Data, event: Data, *, ties: str, **extras: Data
) -> tuple[Matrix, Outcome, str]:
    matrix, outcome = read_survival_data(x, time, event, **extras)
    if matrix.genes.count >= matrix.samples.count:
        raise InputError(
            f"x has {matrix.genes.count} genes and {matrix.samples.count} samples, but a Cox model "
            "without a penalty needs more samples than genes. Use fit_coxnet"
        )
    what = "genes for a Cox model without a penalty"
    require_at_most(limits.UNPENALISED_GENES, what, matrix.genes.count, remedy="Use fit_coxnet")
    return matrix, outcome, read_choice(ties, "ties", TIE_METHODS)
