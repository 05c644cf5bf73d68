"""Check a table of read counts, with its design and library sizes."""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from python_impl.inputs import limits
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Matrix,
    read_matrix,
    require_at_most,
)


@dataclass(frozen=True)
class CountsProblem:
    """`design` is samples × columns. Without `library_size`, the samples' totals are meant."""

    counts: Matrix
    design: Floats
    span: float
    library_size: Floats | None


def read_counts(counts: Data, design: Data, *, span: float, library_size: Data) -> CountsProblem:
    matrix = read_matrix(counts, "counts")
    if isinstance(span, bool) or not (isinstance(span, Real) and 0 < span <= 1):
        raise InputError(
            f"span is the share of genes in each window, above 0 and at most 1, not {span!r}"
        )
    if matrix.values.min() < 0:
        remedy = "These look like log values: give the raw counts, since voom takes the logs itself"
        matrix.refuse(matrix.values < 0, "a negative value", remedy)
    if library_size is None:
        totals = matrix.values.sum(axis=1)
        matrix.samples.refuse(totals == 0, "counts", totals, "an empty library")
        sizes = None
    else:
        sizes = matrix.samples.numbers(library_size, "library_size")
        matrix.samples.refuse(sizes <= 0, "library_size", sizes, "a value that is not positive")
    expressed = np.count_nonzero(matrix.values.max(axis=0))
    if expressed < 2:
        raise InputError(
            f"counts needs at least two genes that are not all zero to fit a trend, but has "
            f"{expressed}. Samples are rows and genes are columns"
        )
    return CountsProblem(matrix, _read_design(matrix.samples, design), float(span), sizes)


def read_design(design: Data) -> Matrix:
    table = read_matrix(design, "design", column_kind="column")
    require_at_most(limits.DESIGN_COLUMNS, "columns in design", table.genes.count)
    return table


def _read_design(samples: Axis, design: Data) -> Floats:
    if design is None:
        return np.ones((samples.count, 1))
    table = read_design(design)
    if not table.values.any():
        raise InputError("design is all zero: leave it out to fit an intercept alone")
    return np.asarray(samples.align(table.label(table.values), "design"))
