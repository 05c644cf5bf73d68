"""Use a fitted Coxnet path."""

import numpy as np

from python_impl.inputs.coxnet import require_room_for_path
from python_impl.inputs.coxnet_predict import read_path_genes, read_query
from python_impl.inputs.tables import Data, Floats
from python_impl.results import CoxnetPath


def coxnet_coef(path: CoxnetPath, lambdas: Data) -> Data:
    """Genes × `lambdas`, or a vector for a scalar: linear in λ between fits, as in glmnet.

    Raises InputError for a penalty below the path's last, or above a first fit that is not zero.
    """
    query = read_query(path, lambdas)
    return query.label(query.genes, interpolate(query.coef, query.lambdas, query.wanted))


def predict_coxnet(path: CoxnetPath, x: Data, *, lambdas: Data = None, offset: Data = None) -> Data:
    """The linear predictor xβ + offset: samples × `lambdas`, or a vector for a scalar.

    Args:
        x: Holds the path's genes, which are matched by name if both have names.
        lambdas: As for `coxnet_coef`. By default the path's own.

    Raises:
        InputError: `x` lacks a gene, or a penalty lies outside the path.
    """
    query = read_query(path, lambdas)
    matrix = read_path_genes(query.genes, x)
    require_room_for_path(matrix.samples.count, query.wanted.size)
    eta = linear_predictor(matrix.values, interpolate(query.coef, query.lambdas, query.wanted))
    if offset is not None:
        eta += matrix.samples.numbers(offset, "offset")[:, None]
    return query.label(matrix.samples, eta)


def linear_predictor(x: Floats, coef: Floats) -> Floats:
    """`x @ coef` without BLAS, whose rounding depends on a row's place and so would break ties."""
    used = np.flatnonzero(coef.any(axis=1))
    return np.einsum("ig,lg->il", *map(np.ascontiguousarray, (x[:, used], coef[used].T)))


def interpolate(values: Floats, lambdas: Floats, wanted: Floats) -> Floats:
    """Read the columns of descending `lambdas` at others: linear, and flat past the ends."""
    position = np.interp(-wanted, -lambdas, np.arange(lambdas.size))
    left = position.astype(np.int64)
    right = np.minimum(left + 1, lambdas.size - 1)
    share = position - left
    return values[:, left] * (1 - share) + values[:, right] * share
