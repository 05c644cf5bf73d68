"""Check a linear model of expression, with its weights and the coefficient to test."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from python_impl.inputs.counts import read_design
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Integers,
    Matrix,
    read_matrix,
)
from python_impl.results import Voom


@dataclass(frozen=True)
class LinearProblem:
    """`design` is samples × `columns`, and `tested` is the position of one of those."""

    expression: Matrix
    weights: Floats | None
    design: Floats
    columns: Axis
    tested: int

    def rank_genes(self, order: Integers, **statistics: Floats) -> pd.DataFrame:
        """A table of statistics, which are given in the order of the genes."""
        return pd.DataFrame(statistics, index=self.expression.genes.labels).iloc[order]

    def require_estimable(self, estimable: bool) -> None:
        if not estimable:
            raise InputError(
                f"{self.columns.name(self.tested)} of design cannot be tested: it is zero, or a "
                "combination of the columns before it"
            )


def read_linear_model(
    expression: Data, design: Data, *, coef: int | str, weights: Data
) -> LinearProblem:
    if isinstance(expression, Voom):
        weights = expression.weights if weights is None else weights
        expression = expression.log_cpm
    matrix = read_matrix(expression, "expression")
    model = read_design(design)
    values = np.asarray(matrix.samples.align(model.label(model.values), "design"))
    if len(values) <= values.shape[1] and np.linalg.matrix_rank(values) == len(values):
        raise InputError(
            f"design leaves no replication to estimate a variance from: it has {len(values)} "
            f"samples and {values.shape[1]} columns"
        )
    return LinearProblem(
        expression=matrix,
        weights=None if weights is None else _read_weights(matrix, weights),
        design=values,
        columns=model.genes,
        tested=_read_column(model.genes, coef),
    )


def _read_weights(expression: Matrix, weights: Data) -> Floats:
    table = read_matrix(weights, "weights")
    if table.values.min() <= 0:
        table.refuse(table.values <= 0, "a value that is not positive")
    by_sample = expression.samples.align(table.label(table.values), "weights")
    return np.asarray(expression.genes.align(by_sample.T, "weights")).T


def _read_column(columns: Axis, coef: int | str) -> int:
    if isinstance(coef, str) and columns.labels is not None and coef in columns.labels:
        return int(columns.labels.get_loc(coef))
    is_position = isinstance(coef, Integral) and not isinstance(coef, bool)
    if is_position and -columns.count <= int(coef) < columns.count:
        return int(coef) % columns.count
    raise InputError(
        f"coef must be the name, or the position from 0, of one of design's {columns.count} "
        f"columns, not {coef!r}"
    )
