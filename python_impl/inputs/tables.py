"""Turn arrays and pandas objects into plain arrays, and put their labels back on results."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from python_impl.inputs import limits

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
# An array, a sequence, a Series or a DataFrame. Results are labelled when the input was.
Data: TypeAlias = Any


class InputError(ValueError):
    """An argument that cannot be used. The message names the sample, gene or argument."""


@dataclass(frozen=True)
class Axis:
    """The samples or the genes of one call: how many, and their labels if any were given."""

    kind: str
    count: int
    labels: pd.Index | None = None
    source: str = "x"

    def __post_init__(self) -> None:
        require_at_most(limits.SAMPLES_OR_GENES, f"{self.kind}s in {self.source}", self.count)

    def name(self, position: int) -> str:
        if self.labels is None:
            return f"{self.kind} at position {position}"
        return f"{self.kind} '{self.labels[position]}'"

    def align(self, values: Data, argument: str) -> Data:
        """Return `values` in this axis's order: by label if both have labels, else as given."""
        labelled = isinstance(values, pd.Series | pd.DataFrame)
        if labelled and self.labels is not None and not values.index.equals(self.labels):
            self._require_same_labels(values.index, argument)
            values = values.reindex(self.labels)
        if len(values) != self.count:
            raise InputError(
                f"{argument} has length {len(values)}, but {self.source} has "
                f"{self.count} {self.kind}s"
            )
        return values

    def numbers(self, values: Data, argument: str, *, finite: bool = True) -> Floats:
        """One number for each member of the axis. `finite=False` admits infinity, never NaN."""
        aligned = self.align(as_vector(values, argument), argument)
        numbers = _as_floats(aligned, argument, [self])
        bad = ~np.isfinite(numbers) if finite else np.isnan(numbers)
        self.refuse(bad, argument, numbers, "a missing or infinite value")
        return numbers

    def flags(self, values: Data, argument: str, meaning: str) -> Flags:
        """One 0 or 1 for each member. `meaning` tells the user what the two codes stand for."""
        numbers = self.numbers(values, argument)
        other = (numbers != 0) & (numbers != 1)
        self.refuse(other, argument, numbers, f"a code that is not binary ({meaning})")
        return np.asarray(numbers == 1)

    def categories(
        self, values: Data, argument: str, *, sort: bool = True
    ) -> tuple[Integers, pd.Index]:
        """Codes from 0, and the levels that they stand for: sorted, or in order of appearance."""
        aligned = np.asarray(self.align(as_vector(values, argument), argument))
        codes, levels = pd.factorize(aligned, sort=sort)
        self.refuse(codes < 0, argument, aligned, "a missing value")
        return codes.astype(np.int64), pd.Index(levels)

    def refuse(self, bad: Flags, argument: str, values: NDArray[Any], problem: str) -> None:
        """Raise an error that names the first member for which `bad` holds."""
        culprits = np.flatnonzero(bad)
        if culprits.size:
            first = int(culprits[0])
            others = f", and for {culprits.size - 1} more" if culprits.size > 1 else ""
            raise InputError(
                f"{argument} has {problem}: {values[first]} for {self.name(first)}{others}"
            )

    def label(self, values: NDArray[Any], columns: Data = None) -> Data:
        """Put this axis's labels, if it has any, on the rows of `values`."""
        if self.labels is None:
            return values
        if values.ndim == 1:
            return pd.Series(values, index=self.labels, copy=False)
        return pd.DataFrame(values, index=self.labels, columns=columns, copy=False)

    def _require_same_labels(self, given: pd.Index, argument: str) -> None:
        own: pd.Index = self.labels
        for labels, others, holder, lacker in [
            (own, given, self.source, argument),
            (given, own, argument, self.source),
        ]:
            absent = labels[~labels.isin(others)]
            if len(absent):
                raise InputError(
                    f"{self.kind} '{absent[0]}' is in {holder} but not in {lacker} "
                    f"({len(absent)} in all). Give both the same labels, or pass {argument} "
                    "as an array to match by position"
                )
            if labels.has_duplicates:
                raise InputError(
                    f"{self.kind} '{labels[labels.duplicated()][0]}' is repeated in {holder}, "
                    f"so {argument} cannot be matched to {self.source} by label"
                )


@dataclass(frozen=True)
class Matrix:
    """Finite numbers, samples × genes. `values` may be the caller's memory: never write to it."""

    values: Floats
    samples: Axis
    genes: Axis

    def label(self, values: Floats) -> Data:
        """Label a result that has this matrix's shape."""
        return self.samples.label(values, self.genes.labels)

    def refuse(self, bad: Flags, problem: str, remedy: str = "") -> None:
        """Raise an error that names the first cell for which `bad` holds."""
        if bad.any():
            row, column = divmod(int(bad.argmax()), bad.shape[1])
            raise InputError(
                f"{self.genes.source} has {problem}: {self.values[row, column]} for "
                f"{self.genes.name(column)} in {self.samples.name(row)} "
                f"({np.count_nonzero(bad)} in all). {remedy}".rstrip()
            )


def read_samples(**arguments: Data) -> Axis:
    """The sample axis of a call: the first argument's length and the first labels given."""
    given = {name: value for name, value in arguments.items() if value is not None}
    for name, value in given.items():
        if isinstance(value, pd.Series | pd.DataFrame):
            return Axis("sample", len(value), value.index, name)
    name, value = next(iter(arguments.items()))
    return Axis("sample", len(as_vector(value, name)), source=name)


def read_matrix(x: Data, argument: str = "x", *, column_kind: str = "gene") -> Matrix:
    """Check a samples × genes table. A vector is taken as one gene."""
    if isinstance(x, pd.Series):
        x = x.to_frame()
    labelled = isinstance(x, pd.DataFrame)
    if not labelled:
        x = _as_array(x, argument)
        x = x[:, None] if x.ndim == 1 else x
    if x.ndim != 2 or 0 in x.shape:
        raise InputError(
            f"{argument} must be a dense table of samples × {column_kind}s, but has shape {x.shape}"
        )
    require_at_most(limits.TABLE_VALUES, f"samples × {column_kind}s in {argument}", *x.shape)
    samples = Axis("sample", x.shape[0], x.index if labelled else None, argument)
    genes = Axis(column_kind, x.shape[1], x.columns if labelled else None, argument)
    if labelled and x.columns.has_duplicates:
        repeated = x.columns[x.columns.duplicated()][0]
        raise InputError(f"{argument} has a duplicate {column_kind} name: '{repeated}'")
    matrix = Matrix(_as_floats(x, argument, [samples, genes]), samples, genes)
    with np.errstate(all="ignore"):
        # A finite sum of squares clears the whole table without a mask of its size.
        rows = matrix.values.T if matrix.values.flags.f_contiguous else matrix.values
        if not np.isfinite(np.vecdot(rows, rows).sum()):
            matrix.refuse(~np.isfinite(matrix.values), "a missing or infinite value")
    return matrix


def as_vector(values: Data, argument: str) -> Data:
    vector = values if isinstance(values, pd.Series) else _as_array(values, argument)
    if vector.ndim != 1:
        raise InputError(f"{argument} must be a vector, but has shape {vector.shape}")
    return vector


def read_choice(value: str, argument: str, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value.lower() not in choices:
        raise InputError(f"{argument} must be one of {', '.join(choices)}, not {value!r}")
    return value.lower()


def read_count(value: int, argument: str, *, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= value <= most:
        raise InputError(f"{argument} must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def require_at_most(limit: int, what: str, *sizes: int, remedy: str = "") -> None:
    """Refuse a job before it is begun, if the product of `sizes` is past one of `limits`."""
    if prod(map(int, sizes)) > limit:
        found = " × ".join(f"{size:,}" for size in sizes)
        raise InputError(
            f"Too many {what}: {found}, where the limit is {limit:,}. {remedy}".rstrip()
        )


def read_subtypes(
    samples: Axis, subtype: Data, argument: str = "subtype"
) -> tuple[Integers, pd.Index]:
    codes, levels = samples.categories(subtype, argument)
    remedy = "Is it a measurement, or an identifier?"
    require_at_most(limits.SUBTYPES, f"values of {argument}", len(levels), remedy=remedy)
    return codes, levels


def read_jobs(n_jobs: int) -> int:
    if read_count(n_jobs, "n_jobs", least=-1, most=limits.JOBS) == 0:
        raise InputError("n_jobs must be a number of threads, or -1 for one a core, not 0")
    return int(n_jobs)


def replace_where(chosen: Flags, number: float, values: NDArray[Any]) -> NDArray[Any]:
    """As `np.where`, which would refuse text before the checks could name it."""
    return np.where(
        chosen, number, values if values.dtype.kind in "biuf" else values.astype(object)
    )


def _as_array(values: Data, argument: str) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        return replace_where(np.ma.getmaskarray(values), np.nan, values.data)
    try:
        return np.asarray(values)
    except ValueError as error:
        raise InputError(f"{argument} has rows of unequal length") from error


def _as_floats(values: Data, argument: str, axes: Sequence[Axis]) -> Floats:
    cells = np.asarray(values)
    if cells.dtype.kind in "biuf":
        return cells.astype(np.float64, copy=False)
    if cells.dtype.kind not in "OUST":
        raise InputError(f"{argument} must hold plain numbers, not {cells.dtype}")
    flat = pd.Series(cells.ravel(), dtype=object)
    numbers = pd.to_numeric(flat, errors="coerce")
    unreadable = np.flatnonzero(numbers.isna() & flat.notna())
    if unreadable.size:
        position = np.unravel_index(unreadable[0], cells.shape)
        where = ", ".join(axis.name(int(at)) for axis, at in zip(axes, position, strict=True))
        raise InputError(f"{argument} must hold numbers, but has '{cells[position]}' for {where}")
    return np.asarray(numbers.to_numpy(dtype=np.float64, na_value=np.nan)).reshape(cells.shape)
