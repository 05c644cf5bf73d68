"""Find clinical data that stand among the genes, by their names and by their values."""

import re
from collections.abc import Iterator
from math import lgamma, log

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from parity.cohorts.descriptions import FileDescription
from parity.cohorts.omissions import Omissions
from parity.cohorts.outcome import TIME_HEADING, UNIT, VITAL_STATUS, Endpoint
from parity.cohorts.records import Records
from parity.readers.cells import plain, to_numbers
from python_impl.inputs.tables import Flags, Floats, InputError

_NOT_A_GENE = "of clinical data, not a gene"
_ENDPOINTS = "os|pfi|pfs|dfi|dfs|dss|rfs|dmfs"
# EFS alone is a gene.
_CLINICAL_HEADING = re.compile(
    f"{TIME_HEADING.pattern}|{VITAL_STATUS.pattern}|{_ENDPOINTS}|status|event|dead|death"
    f"|({_ENDPOINTS}|efs|relapse|recurrence|progression)(time|status|event|{UNIT})|censor(ed)?"
    f"|relapse|recurrence|progression|(days|time)to.+|age(at.+|{UNIT})?|sex|gender|stage|grade|batch"
)
# A hundred samples settle it, and a block of genes at a time spares a copy of the table.
_SAMPLES, _BLOCK = 100, 2000
# How often chance may cast doubt on some gene of a sound table.
_FALSE_ALARMS = 1e-3
# No gene's ranks follow survival this closely.
_CLOSE, _EXACT = 0.9, 0.999
# Of the logarithm of a ratio, to allow for rounding and for months of 30 or 30.44 days.
_SAME_RATIO = 0.02
_FEWEST_VALUES = 5
_SHOWN = 10


def without_clinical_names(values: pd.DataFrame, omissions: Omissions) -> pd.DataFrame:
    """For a table with its samples in rows."""
    is_clinical = [_CLINICAL_HEADING.fullmatch(plain(name)) is not None for name in values]
    return omissions.drop_genes(values, is_clinical, _NOT_A_GENE, "column")


def without_used_columns(
    values: pd.DataFrame, endpoint: Endpoint | None, entry: FileDescription, omissions: Omissions
) -> pd.DataFrame:
    used = [*endpoint.time, endpoint.event] if endpoint else []
    used += filter(None, [*entry.design, entry.subtype, entry.patient])
    return omissions.drop_genes(values, values.columns.isin(used), _NOT_A_GENE, "column")


def doubts(
    values: pd.DataFrame, outcome: pd.DataFrame | None, records: Records | None, has_rows: bool
) -> pd.Series:
    """Why each doubtful name may not be a gene's. `has_rows`: a file has its samples in rows."""
    tests: list[tuple[str, Flags]] = []
    if outcome is not None:
        tests += _like_the_outcome(values, outcome)
    if has_rows and records:
        tests.append(("with the values of a clinical column", _copied(values, records)))
    if has_rows:
        tests.append(_of_another_kind(values))
    causes = pd.Series("", values.columns, dtype=object)
    for cause, is_doubtful in reversed(tests):
        causes[is_doubtful] = cause
    return causes[causes != ""]


def settle(
    values: pd.DataFrame,
    causes: pd.Series,
    entry: FileDescription,
    source: str,
    omissions: Omissions,
) -> pd.DataFrame:
    """Leave out or keep the doubtful genes, as the user has said. Raises InputError if not."""
    if causes.empty:
        return values
    if entry.doubtful == "drop":
        for cause in causes.unique():
            omissions.note(causes.index[causes == cause], "column", cause)
        if len(causes) == values.shape[1]:
            raise InputError(f"no gene remains after leaving out {'; '.join(omissions.lines)}")
        return values.drop(columns=causes.index)
    named = [f"{name!r} ({cause})" for name, cause in causes[:_SHOWN].items()]
    listing = ", ".join(named) + f" and {len(causes) - _SHOWN:,} more" * (len(causes) > _SHOWN)
    if entry.doubtful == "keep":
        omissions.found.append(f"Kept as genes, though doubtful: {listing}")
        return values
    raise InputError(
        f"{source} seems to hold clinical data among its genes: {listing}. "
        f"{entry.option('doubtful', 'drop')} leaves these out, and "
        f"{entry.option('doubtful', 'keep')} takes them for genes"
    )


def _spread(size: int) -> np.ndarray:
    return np.linspace(0, size - 1, min(size, _SAMPLES)).astype(int)


def _blocks(values: pd.DataFrame, rows: np.ndarray) -> Iterator[Floats]:
    """Of those rows, with 0 for what is not finite."""
    cells = values.to_numpy()
    for first in range(0, cells.shape[1], _BLOCK):
        block = cells[rows, first : first + _BLOCK]
        yield np.where(np.isfinite(block), block, 0)


def _like_the_outcome(values: pd.DataFrame, outcome: pd.DataFrame) -> Iterator[tuple[str, Flags]]:
    some = outcome.sort_values(["event", "time"]).iloc[_spread(len(outcome))]
    rows, chance = values.index.get_indexer(some.index), _FALSE_ALARMS / values.shape[1]
    time, event = some["time"], some["event"]
    found = [
        (
            _follows(block, time, chance) | _shares_times(block, time.to_numpy(), chance),
            _follows(block, event, chance),
        )
        for block in _blocks(values, rows)
    ]
    causes = ("like the survival time", "like the survival status")
    yield from zip(causes, np.concatenate(found, axis=1), strict=True)


def _follows(block: Floats, target: pd.Series, chance: float) -> Flags:
    """In rank, up or down: in any unit or coding, rounded, or as a logarithm."""
    # Few samples, or few events, have so few orders that some gene will come near by chance.
    log_orders = lgamma(len(target) + 1) - sum(lgamma(n + 1) for n in target.value_counts())
    follows = np.zeros(block.shape[1], dtype=bool)
    if log_orders > -log(chance):
        ranks = target.rank().to_numpy()
        # Ranking takes the time, and a plain correlation rules out nearly every gene.
        near = _correlation(block, ranks) > 0.3
        least = _CLOSE if log_orders > -2 * log(chance) else _EXACT
        follows[near] = _correlation(pd.DataFrame(block[:, near]).rank().to_numpy(), ranks) > least
    return follows


def _correlation(block: Floats, target: Floats) -> Floats:
    """Absolute, and NaN for a constant."""
    block, target = block - block.mean(axis=0), target - target.mean()
    with np.errstate(all="ignore"):
        return np.abs(target @ block) / np.linalg.norm(block, axis=0) / np.linalg.norm(target)


def _shares_times(block: Floats, time: Floats, chance: float) -> Flags:
    """In one ratio to the time in many samples, as the time to relapse is in those with none."""
    size, logs = len(time), np.sort(np.log(time))
    commonest = (np.searchsorted(logs, logs + _SAME_RATIO) - np.arange(size)).max() / size
    counts = np.arange(max(2, size // 4), size + 1)
    telling = counts[size * bdtrc(counts - 1, size, commonest) < chance]
    if not telling.size:
        return np.zeros(block.shape[1], dtype=bool)
    ratios = np.sort(np.log(np.where(block > 0, block, np.nan).T) - np.log(time), axis=1)
    reach = telling[0] - 1
    return (ratios[:, reach:] - ratios[:, :-reach] < _SAME_RATIO).any(axis=1)


def _copied(values: pd.DataFrame, records: Records) -> Flags:
    clinical = records.rows.iloc[_spread(len(records.rows))]
    # One table may have been given as both files.
    if values.columns.isin(clinical.columns).mean() > 0.5:
        clinical = clinical.loc[:, ~clinical.columns.isin(values.columns)]
    copies: dict[bytes, set[str]] = {}
    for name, cells in clinical.items():
        numbers = np.nan_to_num(to_numbers(cells)[0], posinf=0, neginf=0)
        if (levels := np.unique(numbers).size) > 1:
            # Columns of a few codes may be alike by chance, so their names must be too.
            names = copies.setdefault(numbers.tobytes(), set())
            names.add(plain(name) if levels < _FEWEST_VALUES else "")
    rows = values.index.get_indexer(clinical.index)
    genes = (gene for block in _blocks(values, rows) for gene in block.T)
    return np.array(
        [
            not copies.get(gene.tobytes(), set()).isdisjoint(["", plain(name)])
            for name, gene in zip(values.columns, genes, strict=True)
        ]
    )


def _of_another_kind(values: pd.DataFrame) -> tuple[str, Flags]:
    """Ages, codes and days are whole among logarithms, and a ratio is not among counts."""
    filled, fractions, spans = np.concatenate(
        [
            [np.count_nonzero(block, 0), np.count_nonzero(block % 1, 0), np.ptp(block, axis=0)]
            for block in _blocks(values, _spread(len(values)))
        ],
        axis=1,
    )
    tells = (filled >= _FEWEST_VALUES) & (spans > 0)
    is_whole, is_fractional = tells & (fractions == 0), tells & (2 * fractions > filled)
    # Estimated counts, and logarithms of low counts, have genes of both kinds and many between.
    is_mixed = np.count_nonzero(tells & ~is_whole & ~is_fractional) > max(2, tells.sum() / 200)
    if is_whole.sum() > is_fractional.sum():
        return "with fractions among whole numbers", tells & ~is_whole & (not is_mixed)
    return "with whole numbers among fractions", is_whole & (not is_mixed)
