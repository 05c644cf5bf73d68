"""Check the arguments of normalisation, probe collapse, scaling and integrative correlation."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd

from python_impl.inputs.tables import (
    Axis,
    Data,
    Flags,
    Floats,
    InputError,
    Integers,
    Matrix,
    as_vector,
    read_choice,
    read_matrix,
    read_samples,
    replace_where,
)

COLLAPSE_RULES = ("highest_mean", "mean")
# Two values are always perfectly correlated, be they samples or a gene's other genes.
_FEWEST_TO_CORRELATE = 3


@dataclass(frozen=True)
class Probes:
    """A whole table, its mapped columns, and each one's position in the sorted `genes`."""

    values: Floats
    columns: Integers
    gene: Integers
    genes: pd.Index
    samples: Axis
    rule: str

    def label(self, collapsed: Floats) -> pd.DataFrame:
        return pd.DataFrame(collapsed, index=self.samples.labels, columns=self.genes, copy=False)


class Study(NamedTuple):
    """A whole table, which is not copied, and the columns of it that are used."""

    values: Floats
    columns: Integers


@dataclass(frozen=True)
class Studies:
    """`a` and `b` use the common genes that vary in both, at positions `varying` of `genes`."""

    a: Study
    b: Study
    genes: Axis
    varying: Integers

    def label(self, correlation: Floats) -> Data:
        values = np.full(self.genes.count, np.nan)
        values[self.varying] = correlation
        return self.genes.label(values)


def read_arrays(x: Data) -> Matrix:
    """As `read_matrix`, but a missing value is let through, as NaN."""
    labelled = isinstance(x, pd.Series | pd.DataFrame)
    try:
        gaps = pd.isna(np.asarray(x)) | (np.ma.getmask(x) if np.ma.isMaskedArray(x) else False)
    except ValueError as error:
        raise InputError("x has rows of unequal length") from error
    if gaps.any():
        matrix = read_matrix(x.mask(gaps, 0) if labelled else np.where(gaps, 0, x))
        gaps = gaps.reshape(matrix.values.shape)
        matrix = replace(matrix, values=np.where(gaps, np.nan, matrix.values))
    else:
        matrix = read_matrix(x)
    observed = matrix.genes.count - gaps.reshape(matrix.values.shape).sum(axis=1)
    matrix.samples.refuse(observed < 2, "x", observed, "fewer than two values in a sample")
    return matrix


def read_libraries(counts: Data) -> Matrix:
    matrix = read_matrix(counts, "counts")
    matrix.refuse(matrix.values < 0, "a negative value", "Give raw counts, not log values")
    totals = matrix.values.sum(axis=1)
    matrix.samples.refuse(totals == 0, "counts", totals, "an empty library")
    return matrix


def read_probes(x: Data, mapping: Data, rule: str) -> Probes:
    matrix = read_matrix(x, column_kind="probe")
    rule = read_choice(rule, "rule", COLLAPSE_RULES)
    if isinstance(mapping, Mapping | pd.Series):
        names = _look_up(matrix.genes, pd.Series(mapping))
    else:
        # In a list, NumPy would turn a missing name into the text "nan".
        is_plain = isinstance(mapping, np.ndarray) and mapping.dtype in (np.int64, np.float64)
        given = mapping if is_plain else np.asanyarray(mapping, object)
        names = matrix.genes.align(as_vector(given, "mapping"), "mapping")
    columns = np.flatnonzero(_is_name(names))
    if not columns.size:
        raise InputError(
            f"mapping names no gene for any probe of x, such as {matrix.genes.name(0)}. "
            "Probes are the columns of x and the keys of mapping"
        )
    try:
        gene, genes = pd.factorize(names[columns], sort=True)
    except TypeError as error:
        kinds = ", ".join(sorted({type(name).__name__ for name in names[columns]}))
        raise InputError(
            f"mapping has gene names that cannot be sorted, of the types {kinds}"
        ) from error
    labels = pd.Index(genes).infer_objects()
    return Probes(matrix.values, columns, gene, labels, matrix.samples, rule)


def read_scaling(x: Data, reference: Data) -> tuple[Matrix, Floats]:
    """The table to scale, and the values that give each of its genes a mean and an SD."""
    matrix = read_matrix(x)
    source = matrix if reference is None else read_matrix(reference, "reference")
    if source.samples.count < 2:
        raise InputError(
            f"{source.samples.source} needs at least two samples to give a standard deviation. "
            "Samples are rows and genes are columns"
        )
    return matrix, take_genes(source, matrix.genes)


def read_studies(a: Data, b: Data) -> Studies:
    first, second = read_matrix(a, "a"), read_matrix(b, "b")
    for study in (first, second):
        if study.samples.count < _FEWEST_TO_CORRELATE:
            raise InputError(
                f"{study.samples.source} needs at least {_FEWEST_TO_CORRELATE} samples, not "
                f"{study.samples.count}. Samples are rows and genes are columns"
            )
    genes = second.genes if first.genes.labels is None else first.genes
    if first.genes.labels is not None and second.genes.labels is not None:
        common = first.genes.labels.intersection(second.genes.labels, sort=False)
        if common.empty:
            raise InputError(
                f"a and b have no genes in common: a begins with {first.genes.name(0)} and b with "
                f"{second.genes.name(0)}. Give both the same kind of identifier, as columns"
            )
        genes = Axis("gene", len(common), common, "a")
    shared = [Study(study.values, _find_genes(study, genes)) for study in (first, second)]
    spreads = [np.ptp(values, axis=0)[columns] for values, columns in shared]
    varying = np.flatnonzero(np.all(spreads, axis=0))
    if varying.size < _FEWEST_TO_CORRELATE:
        raise InputError(
            f"a and b need at least {_FEWEST_TO_CORRELATE} common genes that vary in both, "
            f"not {varying.size}"
        )
    one, other = (Study(values, columns[varying]) for values, columns in shared)
    return Studies(one, other, genes, varying)


def read_filter(correlation: Data, quantile: float) -> tuple[Axis, Floats, float]:
    if isinstance(quantile, bool) or not (isinstance(quantile, Real) and 0 <= quantile < 1):
        raise InputError(
            f"quantile is the share of genes to drop, at least 0 and below 1, not {quantile!r}"
        )
    genes = replace(read_samples(correlation=correlation), kind="gene")
    given = np.asarray(as_vector(correlation, "correlation"))
    if (missing := pd.isna(given)).all():
        raise InputError("correlation has no value that is not missing")
    values = genes.numbers(replace_where(missing, 0, given), "correlation")
    return genes, np.where(missing, np.nan, values), float(quantile)


def take_genes(matrix: Matrix, wanted: Axis) -> Floats:
    """The columns for `wanted`: by name if both have names, and otherwise all, by position."""
    columns = _find_genes(matrix, wanted)
    is_whole = np.array_equal(columns, np.arange(matrix.genes.count))
    return matrix.values if is_whole else matrix.values[:, columns]


def _find_genes(matrix: Matrix, wanted: Axis) -> Integers:
    holder = matrix.genes.source
    if matrix.genes.labels is None or wanted.labels is None:
        if matrix.genes.count != wanted.count:
            raise InputError(
                f"{holder} has {matrix.genes.count} genes, but {wanted.source} has {wanted.count}. "
                "Genes are matched by position unless both have gene names"
            )
        return np.arange(wanted.count)
    columns = matrix.genes.labels.get_indexer(wanted.labels)
    if (absent := np.flatnonzero(columns < 0)).size:
        raise InputError(
            f"{wanted.name(absent[0])} is in {wanted.source} but not in {holder} "
            f"({absent.size} in all)"
        )
    return columns


def _is_name(names: Data) -> Flags:
    given = np.asarray(pd.notna(names))
    if names.dtype.kind in "biuf":
        return given
    return given & np.array(
        [not isinstance(name, str | bytes) or bool(name.strip()) for name in names.tolist()],
        dtype=bool,
    )


def _look_up(probes: Axis, mapping: pd.Series) -> Data:
    labels = pd.RangeIndex(probes.count) if probes.labels is None else probes.labels
    pairs = mapping[_is_name(mapping) & mapping.index.isin(labels)].astype(object)
    pairs = pairs[~pd.MultiIndex.from_arrays([pairs.index, pairs]).duplicated()]
    if pairs.index.has_duplicates:
        raise InputError(
            f"mapping gives probe '{pairs.index[pairs.index.duplicated()][0]}' more than one gene. "
            "Choose one, or leave the probe out"
        )
    return pairs.reindex(labels).to_numpy()
