"""The benchmark's page: a line of ratios for each job, and then every measurement."""

import os
import platform
from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from parity.bench.race import OURS, PEERS
from parity.comparison.evidence import CohortSummary
from parity.report.document import Block, Heading, Listing, Paragraph, Table, number
from parity.runner import python_versions

TITLE = "Benchmark"
_METHOD = (
    "Each contender runs alone, in a fresh process, after one small call that compiles or imports "
    "what it needs. The time is the best of up to seven calls, or of fewer once they add up to "
    "three seconds; for R it leaves out the bridge. R and the peers use their default thresholds. "
    "Memory is the peak above that of the idle process, so it includes the input, of which R "
    "briefly holds two copies. KKT is the worst violation of the optimality conditions on the "
    "path, as a share of λ, by the judge. Where a method has no R original, R runs this project's "
    "twin."
)


def summarise(timings: pd.DataFrame) -> Table:
    """How many times longer each of the others takes."""
    rows = []
    for (job, data), group in timings.groupby(["job", "data"], sort=False):
        own = group[group["contender"] == OURS]["seconds"].tolist()
        r = group[group["contender"] == "R"]["seconds"].min()
        peers = group[group["contender"].isin(PEERS)].set_index("contender")["seconds"].dropna()
        fastest = f"{_times(peers.min() / own[0])} {peers.idxmin()}" if peers.size else ""
        doubled = _times(own[0] / own[1]) if own[1:] else ""
        rows.append([job, data, _cell(own[0]), _times(r / own[0]), fastest, doubled])
    headers = [
        "Job",
        "Data",
        "Seconds",
        "Against R",
        "Against the fastest peer",
        "Gain from two threads",
    ]
    return Table(headers, rows)


def compose(
    timings: pd.DataFrame,
    versions: Mapping[str, str],
    cohorts: Sequence[CohortSummary],
    command: str,
) -> Iterator[Block]:
    yield Heading(1, TITLE)
    yield Paragraph(
        "How many times faster survparity is, on one thread. All figures are from one run."
    )
    yield summarise(timings)
    yield Heading(2, "Method")
    yield Paragraph(_METHOD)
    yield Listing(command)
    every = python_versions() | dict(versions)
    hardware = f"{os.cpu_count()} cores, {platform.machine()}"
    yield Paragraph("; ".join([hardware, *map(" ".join, every.items())]))
    yield from (Paragraph(f"{cohort.title}: {cohort.credit}") for cohort in cohorts)
    yield Heading(2, "Every measurement")
    headers = [
        "Job",
        "Data",
        "Contender",
        "Threads",
        "Seconds",
        "Peak MB",
        "Input MB",
        "KKT",
        "Note",
    ]
    yield Table(headers, [[_cell(value) for value in row] for row in timings.to_numpy()])


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else number(value)
    return str(value)


def _times(ratio: float) -> str:
    return "not timed" if pd.isna(ratio) else f"{ratio:,.{int(ratio < 100)}f}×"
