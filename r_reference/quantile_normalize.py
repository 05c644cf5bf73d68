"""Quantile normalisation from limma."""

from python_impl.inputs.preprocessing import read_arrays
from python_impl.inputs.tables import Data
from r_reference.calls import RCall
from r_reference.engines import ask


def quantile_normalize(x: Data) -> Data:
    """`limma::normalizeQuantiles` on samples × genes."""
    matrix = read_arrays(x)
    call = RCall("quantile_normalize.R", "quantile_normalize", {"x": matrix.values.T}, ("limma",))
    return matrix.label(ask(call).values["x"].T)
