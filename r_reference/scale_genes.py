"""Standardised genes from base R."""

from python_impl.inputs.preprocessing import read_scaling
from python_impl.inputs.tables import Data
from r_reference.calls import RCall
from r_reference.engines import ask


def scale_genes(x: Data, reference: Data = None) -> Data:
    """`scale`, with 0 for a gene that has no spread."""
    matrix, source = read_scaling(x, reference)
    arguments = {"x": matrix.values, "reference": None if reference is None else source}
    return matrix.label(ask(RCall("scale_genes.R", "scale_genes", arguments, ())).values["x"])
