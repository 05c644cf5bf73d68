"""Whether R and Python agree, in those results that can differ by rounding alone."""

from collections.abc import Iterator, Sequence
from typing import Any

from parity.comparison.compare import differences
from parity.comparison.tolerances import TOLERANCES
from parity.report.document import Block, Paragraph, count
from parity.studies.backends import Both
from parity.studies.gbm.analysis import Findings
from parity.studies.notices import AGREE, DIFFER
from python_impl.results import NearestNeighbor

_ERROR = "mean_absolute_difference"


def agreement(studied: Sequence[Findings]) -> Iterator[Block]:
    holds = {
        f"{found.cohort.summary.name}, {topic}": all(
            _is_same(getattr(both.python, field), getattr(both.r, field)) for field in fields
        )
        for found in studied
        for topic, both, fields in _comparisons(found)
        if both.r is not None
    }
    if not holds:
        return
    compared = count(len(holds), "comparison")
    if apart := [topic for topic, is_same in holds.items() if not is_same]:
        yield Paragraph([DIFFER, f" in {len(apart)} of {compared}: {'; '.join(apart)}."])
    else:
        yield Paragraph([AGREE, f" in {compared} of 1-NN, the baselines and the folds."])
    yield Paragraph(
        "R's Coxnet runs as users call it, and stops short of the optimum. Its gap from Python's "
        "is given for each cohort, and survparity check judges such gaps.",
        "muted",
    )


def _comparisons(found: Findings) -> Iterator[tuple[str, Both[Any], Sequence[str]]]:
    yield "random patient", found.random, ["predicted", _ERROR, "expected_difference"]
    yield "median", found.median, ["predicted", _ERROR]
    for genes, one in found.by_genes.items():
        for similarity, both in one.neighbors.items():
            yield f"{similarity} 1-NN, {genes}", both, _neighbor_fields(both)
        in_r = one.coxnet.r.fit if one.coxnet.r else None
        yield f"Coxnet's folds, {genes}", Both(one.coxnet.python.fit, in_r), ["folds"]


def _neighbor_fields(both: Both[NearestNeighbor]) -> list[str]:
    """Of two equally similar samples R takes whichever rounds higher, and predicts by it."""
    if both.r and (both.r.neighbor_position != both.python.neighbor_position).any():
        return ["similarity"]
    return ["similarity", "predicted", _ERROR, "correlation"]


def _is_same(ours: Any, theirs: Any) -> bool:
    errors, misfit = differences(ours, theirs, "mixed")
    return not misfit and bool(errors.max() <= TOLERANCES["metric"].limit)
