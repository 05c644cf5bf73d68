"""TMM factors from edgeR."""

from python_impl.inputs.preprocessing import read_libraries
from python_impl.inputs.tables import Data
from r_reference.calls import RCall
from r_reference.engines import ask


def tmm_factors(counts: Data) -> Data:
    """`edgeR::calcNormFactors` on samples × genes counts."""
    matrix = read_libraries(counts)
    answer = ask(RCall("tmm.R", "tmm_factors", {"counts": matrix.values.T}, ("edgeR",)))
    return matrix.samples.label(answer.values["factors"])
