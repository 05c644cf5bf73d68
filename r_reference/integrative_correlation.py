"""Integrative correlation and its filter, in base R written for this project."""

from python_impl.inputs.preprocessing import read_filter, read_studies
from python_impl.inputs.tables import Data
from r_reference.calls import Argument, RCall
from r_reference.engines import ask

_SCRIPT = "integrative_correlation.R"


def integrative_correlation(a: Data, b: Data, *, include_self: bool = False) -> Data:
    """`cor` of each gene's two vectors of correlations. Past 3,000 genes, the same from sums."""
    studies = read_studies(a, b)
    arguments: dict[str, Argument] = {
        "a": studies.a.values[:, studies.a.columns],
        "b": studies.b.values[:, studies.b.columns],
        "include_self": bool(include_self),
    }
    answer = ask(RCall(_SCRIPT, "integrative_correlation", arguments, ()))
    return studies.label(answer.values["correlation"])


def integrative_filter(correlation: Data, *, quantile: float = 0.5) -> Data:
    """Whether each gene is strictly above R's `quantile`."""
    genes, values, share = read_filter(correlation, quantile)
    answer = ask(RCall(_SCRIPT, "integrative_filter", {"correlation": values, "share": share}, ()))
    return genes.label(answer.values["kept"] == 1)
