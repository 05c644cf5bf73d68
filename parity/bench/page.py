"""The benchmark's page: ratios for each interface and size, the method, and every measurement."""

import os
import platform
from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from parity.bench.race import ENOUGH, OURS, PEERS
from parity.comparison.evidence import CohortSummary
from parity.report.document import Block, Heading, Listing, Paragraph, Table, number
from parity.runner import python_versions

TITLE = "Benchmark"
_SIZES = {"small": "Small", "more-samples": "10× samples", "more-genes": "10× genes"}
_METHOD = (
    "Each contender runs alone, in a fresh process, after one small call that compiles or imports "
    "what it needs. The time is the best of 2 to 25 calls, as many as begin within a second, or is "
    "of one call if that takes over 4 s.",
    "R's time leaves out the bridge, the checks of the input and all work on names, so functions "
    "are given arrays, and numbers for genes. R and the peers use their default thresholds, except "
    "coxph, which runs to 1e-11. R's concordance includes its variance, and its AUC the curve. "
    "Predictions in R start from dense coefficients. Where a method has no R original, R runs this "
    "project's twin.",
    "An estimator is fitted on a DataFrame, and is set against the function's rivals. A command is "
    "timed once, from start to exit, on text files and with --parity off; at the usual size its "
    "rival is the same command with --backend r, so both start Python, read the files and write "
    "the results.",
    "Small is a tenth of the usual samples and genes, or the least that makes sense. Away from the "
    f"usual size, a rival is stopped once it has taken over {ENOUGH} times as long. The first call "
    "is at the small size, with nothing compiled.",
    "Memory is the peak above that of the idle process. It includes the input, of which R briefly "
    "holds two copies, and in Python the fit, where a function takes one. KKT is the worst "
    "violation of the optimality conditions on the path, as a share of λ, by the judge.",
)
_MEASUREMENTS = {
    "called": "Call",
    "data": "Data",
    "interface": "Interface",
    "contender": "Contender",
    "threads": "Threads",
    "seconds": "Seconds",
    "peak_mb": "Peak MB",
    "input_mb": "Input MB",
    "kkt": "KKT",
    "note": "Note",
}


def summarise(timings: pd.DataFrame) -> Iterator[Block]:
    own = timings[(timings["contender"] == OURS) & (timings["threads"] == 1)]
    for interface in ("function", "estimator", "command"):
        rows = own[(own["interface"] == interface) & (own["size"] == "usual")]
        if len(rows):
            yield Heading(2, f"{interface.capitalize()}s, at the usual size")
            yield _at_usual_size(rows, timings)
    resized = own[own["size"].isin(_SIZES) & (own["interface"] != "first call")]
    if len(resized):
        yield Heading(2, "Other sizes")
        yield _at_other_sizes(resized, timings)
    for interface, title in [("first call", "First calls"), ("alone", "Other commands")]:
        rows = timings[timings["interface"] == interface]
        if len(rows):
            yield Heading(2, title)
            yield _table(rows, {"called": "Call", "seconds": "Seconds"})


def compose(
    timings: pd.DataFrame,
    versions: Mapping[str, str],
    cohorts: Sequence[CohortSummary],
    command: str,
) -> Iterator[Block]:
    yield Heading(1, TITLE)
    yield Paragraph(
        "How many times faster survparity is, on one thread. The two sides of each ratio were "
        "timed one after the other, on one machine."
    )
    yield from summarise(timings)
    yield Heading(2, "Method")
    yield from map(Paragraph, _METHOD)
    yield Listing(command)
    every = python_versions() | dict(versions)
    hardware = f"{os.cpu_count()} cores, {platform.machine()}"
    yield Paragraph("; ".join([hardware, *map(" ".join, every.items())]))
    yield from (Paragraph(f"{cohort.title}: {cohort.credit}") for cohort in cohorts)
    yield Heading(2, "Every measurement")
    yield _table(timings, _MEASUREMENTS)


def _at_usual_size(own: pd.DataFrame, timings: pd.DataFrame) -> Table:
    rows = []
    for _, row in own.iterrows():
        doubled = _same_job(row, timings).query("threads == 2 and interface == @row.interface")
        gain = [_times(row["seconds"] / seconds) for seconds in doubled["seconds"]]
        cells = [row["called"], row["data"], _cell(row["seconds"]), *_against(row, timings)]
        rows.append([*cells, "".join(gain)])
    headers = ["Call", "Data", "Seconds", "Against R", "Against the fastest peer"]
    table = pd.DataFrame(rows, columns=[*headers, "Gain from two threads"])
    return _table(table, {name: name for name in table if (table[name] != "").any()})


def _at_other_sizes(own: pd.DataFrame, timings: pd.DataFrame) -> Table:
    rows = []
    for (called, usual), sizes in own.groupby(["called", "usual"], sort=False):
        cells = {row["size"]: _resized(row, timings) for _, row in sizes.iterrows()}
        rows.append([called, usual, *(cells.get(size, "") for size in _SIZES)])
    return Table(["Call", "Usual size", *_SIZES.values()], rows)


def _resized(row: pd.Series, timings: pd.DataFrame) -> str:
    if pd.isna(row["seconds"]):
        return "not timed"
    keys = ["job", "usual", "interface", "contender", "threads"]
    same = timings[(timings[keys] == row[keys]).all(axis=1) & (timings["size"] == "usual")]
    grown = [] if row["size"] == "small" else same["seconds"].dropna()
    growth = "".join(f" ({_times(row['seconds'] / usual)} its usual)" for usual in grown)
    r, peer = _against(row, timings)
    rivals = "" if row["interface"] == "command" else f": {r} R{peer and ', '}{peer}"
    return f"{_cell(row['seconds'])} s{growth}{rivals}"


def _against(row: pd.Series, timings: pd.DataFrame) -> tuple[str, str]:
    """How many times longer R takes, and the fastest peer."""
    rivals = _same_job(row, timings).set_index("contender")
    rivals = rivals[(rivals["interface"] == "command") == (row["interface"] == "command")]
    least = rivals["seconds"].fillna(rivals["at_least"]).dropna()

    def ratio(name: str) -> str:
        if name not in least or pd.isna(row["seconds"]):
            return "not timed"
        return "over " * pd.isna(rivals["seconds"][name]) + _times(least[name] / row["seconds"])

    peers = least[least.index.isin(PEERS)]
    return ratio("R"), f"{ratio(peers.idxmin())} {peers.idxmin()}" if peers.size else ""


def _same_job(row: pd.Series, timings: pd.DataFrame) -> pd.DataFrame:
    keys = ["job", "usual", "size"]
    return timings[(timings[keys] == row[keys]).all(axis=1)]


def _table(frame: pd.DataFrame, headers: Mapping[str, str]) -> Table:
    rows = frame[list(headers)].to_numpy()
    return Table(list(headers.values()), [[_cell(value) for value in row] for row in rows])


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else number(value)
    return str(value)


def _times(ratio: float) -> str:
    return "not timed" if pd.isna(ratio) else f"{ratio:,.{int(ratio < 100)}f}×"
