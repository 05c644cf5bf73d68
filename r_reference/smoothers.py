"""The two smoothers that GCRMA uses, from R's stats package."""

from python_impl.inputs.microarrays import read_scatter, read_series
from python_impl.inputs.tables import Data
from r_reference.calls import RCall
from r_reference.engines import ask

_SCRIPT = "smoothers.R"


def loess(x: Data, y: Data, *, span: float = 0.2) -> Data:
    """`stats::loess` of degree 1 and the symmetric family."""
    points, x, y, span = read_scatter(x, y, span)
    answer = ask(RCall(_SCRIPT, "loess", {"x": x, "y": y, "span": span}, ()))
    return points.label(answer.values["fitted"])


def running_median(y: Data, *, width: int = 21) -> Data:
    """`stats::runmed`."""
    points, values, width = read_series(y, width)
    answer = ask(RCall(_SCRIPT, "running_median", {"y": values, "width": width}, ()))
    return points.label(answer.values["median"])
