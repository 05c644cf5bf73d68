"""Tell counts, logarithms and linear values apart, and refuse values that their scale rules out."""

import numpy as np
import pandas as pd

from parity.cohorts.descriptions import COUNT_SCALES, FileDescription, Scale
from parity.cohorts.omissions import Omissions
from parity.cohorts.unlogging import Unlogging
from python_impl.inputs.tables import Axis, Floats, InputError, Matrix

# No logarithm of expression is higher: 2**30 is more reads than a library has.
_HIGHEST_LOG = 30
_LOWEST_LINEAR_MAXIMUM = 100
# Of linear values, those of a few genes in a hundred pass the highest logarithm.
_FEWEST_HIGH_GENES = 0.002
# The median gene of real arrays and of RNA-seq is skewed by up to 0.5 as logarithms, and by over 1
# as linear values. Zeros skew both, so only genes that are mostly above zero are asked.
_MOST_SKEW, _MOSTLY = 0.7, 0.9
_CODES_FOR_MISSING = (-99, -999, -9999)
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
    if lowest in _CODES_FOR_MISSING:
        remedy = f"Leave such cells empty, or give {entry.option('scale', 'log')} if it is a value"
        _matrix(values, source).refuse(cells == lowest, f"the code {lowest:g}", remedy)
    if lowest < 0:
        _refuse_strays(values, 0, entry, source)  # Z-scores have outliers.
        if np.mean(np.abs(_some(cells)) > _HIGHEST_LOG) < 0.01:
            return "log"
    elif all(not np.any(np.floor(row) < row) for row in cells):
        if highest > _HIGHEST_LOG:
            return "counts"
    elif highest <= _HIGHEST_LOG:
        if Unlogging.of(cells).is_convincing:
            return "log_counts"
        _refuse_skewed(cells, entry, source)
        return "log"
    elif highest > _LOWEST_LINEAR_MAXIMUM:
        _refuse_strays(values, _FEWEST_HIGH_GENES, entry, source)
        return "linear"
    raise InputError(
        f"{source} has values from {lowest:g} to {highest:g}, which leave the scale open. Give "
        f"{entry.option('scale', 'log')} to use them as they are, or else counts or linear"
    )


def require_one_scale(scales: dict[str, Scale], entry: FileDescription) -> None:
    """`scales` has that of each file."""
    if len(set(scales.values())) > 1:
        each = "; ".join(f"{name} holds {_MEANINGS[scale]}" for name, scale in scales.items())
        raise InputError(
            f"The expression files differ in scale: {each}. Bring them to one scale, or if they "
            f"are on one, name it, as in {entry.option('scale', 'log')}"
        )


def describe(scale: Scale, values: pd.DataFrame, entry: FileDescription) -> str:
    # Low linear values that vary little cannot be told from logarithms.
    if scale == "log" and not entry.scale and np.fmin.reduce(values.to_numpy(), axis=None) >= 0:
        return (
            f"The values are assumed to be logarithms, since none is above {_HIGHEST_LOG}. "
            f"If they are not, give {entry.option('scale', 'linear')}"
        )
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


def finite(
    values: pd.DataFrame, entry: FileDescription, source: str, omissions: Omissions
) -> pd.DataFrame:
    if entry.missing == "drop_genes":
        values = omissions.drop_genes(values, values.isna().any(), "with missing values")
    cells = values.to_numpy()
    if not np.isfinite(cells).all():
        remedy = f"{entry.option('missing', 'drop_genes')} drops such genes"
        _matrix(values, source).refuse(np.isnan(cells), "a missing value", remedy)
        _matrix(values, source).refuse(np.isinf(cells), "an infinite value")
    return values


def _matrix(values: pd.DataFrame, source: str) -> Matrix:
    genes = Axis("gene", values.shape[1], values.columns, source)
    return Matrix(values.to_numpy(), Axis("sample", len(values), values.index), genes)


def _some(cells: Floats) -> Floats:
    """About a million values, from every sample."""
    return cells[:, :: max(1, cells.size // 1_000_000)]


def _refuse_strays(values: pd.DataFrame, share: float, entry: FileDescription, source: str) -> None:
    """A column such as a weight in kilograms must not become a gene, or decide the scale."""
    cells = values.to_numpy()
    high = np.flatnonzero(np.fmax.reduce(cells, axis=0) > _HIGHEST_LOG)
    if not 0 < high.size <= cells.shape[1] / 2:
        return
    if high.size < share * cells.shape[1] or not any(np.any(cells[:, n] % 1 > 0) for n in high):
        raise InputError(
            f"{source} looks like logarithms, apart from {values.columns[high[:5]].tolist()}. "
            f"Remove what is not a gene, or else give {entry.option('scale', 'log')} or linear"
        )


def _refuse_skewed(cells: Floats, entry: FileDescription, source: str) -> None:
    """Linear values have a long upper tail, which a logarithm removes. So has log2(x + 1) of
    genes that are barely expressed, so only the highest third are asked, and prove nothing."""
    some = _some(cells)
    genes = pd.DataFrame(np.where(some > 0, some, np.nan))
    genes = genes.loc[:, (genes.count() > _MOSTLY * len(genes)) & (genes.max() > genes.min())]
    if len(genes) < 3 or genes.empty:
        return
    level = genes.median()
    genes = genes.loc[:, level >= level.quantile(2 / 3)]
    skew, of_logs = genes.skew().median(), np.log(genes).skew().median()
    standard_error = np.sqrt(6 / genes.size)
    if skew > _MOST_SKEW + 3 * standard_error and of_logs < skew / 2:
        raise InputError(
            f"{source} has no value above {_HIGHEST_LOG}, like logarithms, but its genes are "
            f"skewed like linear values (by {skew:.1f}, and their logarithms by {of_logs:.1f}). "
            f"Give {entry.option('scale', 'linear')} to take log2(x + 1), or "
            f"{entry.option('scale', 'log')} to use them as they are"
        )


def _unlogged(values: pd.DataFrame, entry: FileDescription, source: str) -> pd.DataFrame:
    cells = values.to_numpy()
    if cells.max() > _HIGHEST_LOG or (unlogging := Unlogging.of(cells)).is_refuted:
        raise InputError(
            f"{source} does not hold log2(count + 1): undoing that gives no whole numbers. "
            f"For other logarithms give {entry.option('scale', 'log')}; voom needs raw counts"
        )
    counts = np.exp2(cells)
    counts -= 1
    for sample in np.flatnonzero(~unlogging.is_fractional):
        counts[sample] = counts[sample].round()
    return pd.DataFrame(counts, values.index, values.columns, copy=False)
