"""Tell counts, logarithms and linear values apart, and refuse values that their scale rules out."""

import numpy as np
import pandas as pd

from parity.cohorts.descriptions import COUNT_SCALES, FileDescription, Scale
from python_impl.inputs.tables import Axis, Flags, Floats, InputError, Matrix

# No logarithm of expression is higher: 2**30 is more reads than a library has.
_HIGHEST_LOG = 30
_LOWEST_LINEAR_MAXIMUM = 100
# Below this, a logarithm rounded to three decimals still gives back its count.
_SMALL_COUNT, _ROUNDING = 50, 0.02
# Xena averages the counts of a sample that was sequenced twice, so not all need be whole.
_MOST = 0.5
_MEANINGS = {
    "counts": "counts",
    "log_counts": "log2(count + 1)",
    "linear": "neither counts nor logarithms",
    "log": "logarithms",
}


def find_scale(values: pd.DataFrame, entry: FileDescription, source: str) -> Scale:
    cells = values.to_numpy()
    lowest, highest = np.fmin.reduce(cells, axis=None), np.fmax.reduce(cells, axis=None)
    if np.isinf([lowest, highest]).any():
        _matrix(values, source).refuse(np.isinf(cells), "an infinite value")
    if lowest < 0:
        # Z-scores have outliers.
        if np.mean(np.abs(_some(cells)) > _HIGHEST_LOG) < 0.01:
            return "log"
    elif all(not np.any(np.floor(row) < row) for row in cells):
        if highest > _HIGHEST_LOG:
            return "counts"
    elif highest <= _HIGHEST_LOG:
        return "log_counts" if _logged_counts(cells).mean() > _MOST else "log"
    elif highest > _LOWEST_LINEAR_MAXIMUM:
        return "linear"
    raise InputError(
        f"{source} has values from {lowest:g} to {highest:g}, which leave the scale open. Give "
        f"{entry.option('scale', 'log')} to use them as they are, or else counts or linear"
    )


def describe(scale: Scale) -> str:
    return f"The values are {_MEANINGS[scale]}"


def refuse_as_counts(scale: Scale, entry: FileDescription, source: str) -> InputError:
    remedy = (
        f"If they are estimated counts, such as RSEM's, give {entry.option('scale', 'counts')}"
        if scale == "linear"
        else f"If they are log2(count + 1), {entry.option('scale', 'log_counts')} undoes that"
    )
    return InputError(
        f"{source} holds {_MEANINGS[scale]}, but voom needs counts and takes the logs itself. "
        f"Give the raw counts. {remedy}"
    )


def checked(
    values: pd.DataFrame, scale: Scale, entry: FileDescription, source: str
) -> pd.DataFrame:
    """The values, with logged counts turned back into counts."""
    cells = values.to_numpy()
    if scale != "log" and cells.min() < 0:
        remedy = f"If these are logarithms, give {entry.option('scale', 'log')}; voom needs counts"
        _matrix(values, source).refuse(cells < 0, "a negative value", remedy)
    if scale == "log_counts":
        values = _unlogged(values, entry, source)
    elif scale == "counts" and cells.max() <= _HIGHEST_LOG:
        some = _some(cells)
        if 2 * np.count_nonzero(some % 1) > np.count_nonzero(some):
            raise refuse_as_counts("log", entry, source)
    if scale in COUNT_SCALES:
        libraries = values.to_numpy().sum(axis=1)
        samples = _matrix(values, source).samples
        samples.refuse(libraries == 0, source, libraries, "an empty library")
    return values


def require_finite(values: pd.DataFrame, entry: FileDescription, source: str) -> None:
    cells = values.to_numpy()
    if not np.isfinite(cells).all():
        remedy = f"{entry.option('missing', 'drop_genes')} drops such genes"
        _matrix(values, source).refuse(np.isnan(cells), "a missing value", remedy)
        _matrix(values, source).refuse(np.isinf(cells), "an infinite value")


def _matrix(values: pd.DataFrame, source: str) -> Matrix:
    genes = Axis("gene", values.shape[1], values.columns, source)
    return Matrix(values.to_numpy(), Axis("sample", len(values), values.index), genes)


def _some(cells: Floats) -> Floats:
    """About a million values, from every sample."""
    return cells[:, :: max(1, cells.size // 1_000_000)]


def _logged_counts(cells: Floats) -> Flags:
    """For each sample, whether undoing the logarithm gives whole numbers."""
    small = (np.exp2(row[(row > 0) & (row < np.log2(_SMALL_COUNT))]) for row in cells)
    return np.array(
        [one.size and np.abs(one - one.round()).max() < _ROUNDING for one in small], bool
    )


def _unlogged(values: pd.DataFrame, entry: FileDescription, source: str) -> pd.DataFrame:
    cells = values.to_numpy()
    is_whole = _logged_counts(cells)
    if cells.max() > _HIGHEST_LOG or is_whole.mean() <= _MOST:
        raise InputError(
            f"{source} does not hold log2(count + 1): undoing that gives no whole numbers. "
            f"For other logarithms give {entry.option('scale', 'log')}; voom needs raw counts"
        )
    counts = np.exp2(cells)
    counts -= 1
    for sample in np.flatnonzero(is_whole):
        counts[sample] = counts[sample].round()
    return pd.DataFrame(counts, values.index, values.columns, copy=False)
