"""Log-CPM values and precision weights from limma."""

from python_impl.inputs.counts import read_counts
from python_impl.inputs.tables import Data
from python_impl.results import Voom
from r_reference.calls import Argument, RCall
from r_reference.engines import ask


def voom(
    counts: Data, design: Data = None, *, span: float = 0.5, library_size: Data = None
) -> Voom:
    """`limma::voom` on samples × genes counts, with `span` fixed in every version of limma."""
    problem = read_counts(counts, design, span=span, library_size=library_size)
    matrix = problem.counts
    arguments: dict[str, Argument] = {
        "counts": matrix.values.T,
        "design": problem.design,
        "span": problem.span,
        "library_size": problem.library_size,
    }
    answer = ask(RCall("voom.R", "voom", arguments, ("limma",)))
    values = answer.values
    return Voom(
        log_cpm=matrix.label(values["log_cpm"].T),
        weights=matrix.label(values["weights"].T),
        library_size=matrix.samples.label(values["library_size"]),
        mean_log_count=values["mean_log_count"],
        sqrt_sd=values["sqrt_sd"],
        trend_x=values["trend_x"],
        trend_y=values["trend_y"],
        versions=answer.versions,
        warnings=answer.warnings,
    )
