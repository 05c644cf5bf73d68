"""Check the arguments of a prediction from a Coxnet path."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_impl.inputs.coxnet import read_lambdas, require_room_for_path
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Matrix,
    read_matrix,
)
from python_impl.results import CoxnetPath

# A fit is optimal to within this share of its penalty, so it serves for any penalty that near.
_END_SLACK = 1e-6
_NULL_DEVIANCE_RATIO = 1e-12
_NAMED_GENES = 5


@dataclass(frozen=True)
class PathQuery:
    """A path as plain arrays, and the penalties at which it is to be read."""

    genes: Axis
    lambdas: Floats
    coef: Floats
    wanted: Floats
    is_scalar: bool

    def label(self, rows: Axis, values: Floats) -> Data:
        """Label a result with a column for each wanted penalty. A scalar penalty gives a vector."""
        columns = pd.Index(self.wanted, name="lambda")
        return rows.label(values[:, 0] if self.is_scalar else values, columns)


def read_query(path: CoxnetPath, lambdas: Data, argument: str = "lambdas") -> PathQuery:
    """Refuse a penalty about which the path says nothing. None stands for the path's own."""
    if not isinstance(path, CoxnetPath):
        raise InputError(
            "path must be the result of fit_coxnet, or the .path of that of cv_coxnet, "
            f"not {type(path).__name__}"
        )
    wanted = path.lambdas if lambdas is None else read_lambdas(lambdas)
    require_room_for_path(len(path.coef), wanted.size)
    first, last = path.lambdas[[0, -1]]
    outside = wanted < last * (1 - _END_SLACK)
    # Once every coefficient is zero, a larger penalty changes nothing.
    if path.deviance_ratio[0] > _NULL_DEVIANCE_RATIO:
        outside |= wanted > first * (1 + _END_SLACK)
    if outside.any():
        raise InputError(
            f"{argument} has {wanted[outside][0]:.6g}, outside the path, which runs from "
            f"{first:.6g} down to {last:.6g}. fit_coxnet(lambdas=...) is exact at any penalty"
        )
    names = path.coef.index if isinstance(path.coef, pd.DataFrame) else None
    genes = Axis("gene", len(path.coef), names, "path")
    is_scalar = lambdas is not None and np.ndim(lambdas) == 0
    return PathQuery(genes, path.lambdas, np.asarray(path.coef), wanted, is_scalar)


def read_path_genes(genes: Axis, x: Data, argument: str = "x") -> Matrix:
    """The path's genes of `x`: by name if both have names, else by position."""
    if (
        genes.labels is not None
        and isinstance(x, pd.DataFrame)
        and not genes.labels.equals(x.columns)
    ):
        absent = genes.labels[~genes.labels.isin(x.columns)]
        if len(absent):
            names = ", ".join(f"'{name}'" for name in absent[:_NAMED_GENES])
            more = " and more" if len(absent) > _NAMED_GENES else ""
            raise InputError(f"{argument} lacks {len(absent)} of the path's genes: {names}{more}")
        x = x.loc[:, genes.labels]
    matrix = read_matrix(x, argument)
    if matrix.genes.count != genes.count:
        raise InputError(
            f"{argument} must be samples × the path's {genes.count} genes, "
            f"but has shape {matrix.values.shape}"
        )
    return matrix
