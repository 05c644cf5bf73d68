"""Coefficients and predictions at any penalty, by glmnet's own interpolation."""

from python_impl.inputs.coxnet_predict import PathQuery, read_path_genes, read_query
from python_impl.inputs.tables import Data
from python_impl.results import CoxnetPath
from r_reference.calls import Argument, RCall
from r_reference.coxnet import GLMNET_PACKAGES
from r_reference.engines import ask


def coxnet_coef(path: CoxnetPath, lambdas: Data) -> Data:
    """glmnet's `coef(s = lambdas)`, for a path from either package."""
    query = read_query(path, lambdas)
    answer = ask(RCall("coxnet_predict.R", "coxnet_coef", query_arguments(query), GLMNET_PACKAGES))
    return query.label(query.genes, answer.values["coef"])


def predict_coxnet(path: CoxnetPath, x: Data, *, lambdas: Data = None, offset: Data = None) -> Data:
    """glmnet's `predict(type = "link")`, for a path from either package."""
    query = read_query(path, lambdas)
    matrix = read_path_genes(query.genes, x)
    arguments = query_arguments(query) | {
        "x": matrix.values,
        "offset": None if offset is None else matrix.samples.numbers(offset, "offset"),
    }
    answer = ask(RCall("coxnet_predict.R", "predict_coxnet", arguments, GLMNET_PACKAGES))
    return query.label(matrix.samples, answer.values["predictor"])


def query_arguments(query: PathQuery) -> dict[str, Argument]:
    return {"lambdas": query.lambdas, "beta": query.coef, "wanted": query.wanted}
