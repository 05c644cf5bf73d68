"""Whether a gene keeps the same company in two studies (Parmigiani et al., 2004)."""

from typing import NamedTuple

import numpy as np

from python_impl.inputs.preprocessing import read_filter, read_studies
from python_impl.inputs.tables import Data, Floats
from python_impl.r_quantile import r_quantile
from python_impl.scale_genes import standardise

_ROUNDING = 1e-14


class _Profiles(NamedTuple):
    """Gene g's correlations with all genes, less their mean, are `unit[:, g] @ centred`."""

    unit: Floats
    centred: Floats
    own: Floats
    """What leaving out each gene's correlation with itself takes from sums of products."""


def integrative_correlation(a: Data, b: Data, *, include_self: bool = False) -> Data:
    """For each common gene, the correlation between studies of its correlations with other genes.

    `a` and `b` are samples × genes. Genes are matched by name, and returned in `a`'s order. A gene
    that is constant in either study is NaN, and is left out of the others' values. `include_self`
    keeps each gene's correlation of 1 with itself, as MergeMaid's `exact=FALSE` does.
    Raises InputError if the studies have fewer than three samples or usable common genes.
    """
    studies = read_studies(a, b)
    first, second = (_profiles(values, include_self) for values in (studies.a, studies.b))
    correlation = _products(first, second) / (_length(first) * _length(second))
    return studies.label(correlation.clip(-1, 1))


def integrative_filter(correlation: Data, *, quantile: float = 0.5) -> Data:
    """True for each gene whose `correlation` is strictly above that quantile of all genes'.

    A missing value neither counts nor passes.
    """
    genes, values, quantile = read_filter(correlation, quantile)
    return genes.label(values > r_quantile(values[~np.isnan(values)], quantile))


def _profiles(values: Floats, include_self: bool) -> _Profiles:
    samples, genes = values.shape
    unit = standardise(values, values)
    unit /= np.sqrt(samples - 1)
    # Centring first, and not in the sums, keeps the digits when all genes are highly correlated.
    centred = unit - unit.mean(axis=1, keepdims=True)
    own = np.einsum("ij,ij->j", unit, centred) * np.sqrt(genes / (genes - 1))
    return _Profiles(unit, centred, np.zeros(genes) if include_self else own)


def _products(a: _Profiles, b: _Profiles) -> Floats:
    """Each gene's sum of products, by way of a samples × samples matrix."""
    return np.einsum("ij,ij->j", a.unit, (a.centred @ b.centred.T) @ b.unit) - a.own * b.own


def _length(study: _Profiles) -> Floats:
    """NaN for a gene whose correlations with the others are all equal, up to rounding."""
    squares = _products(study, study)
    noise = _ROUNDING * (np.linalg.norm(study.centred) ** 2 + _ROUNDING * squares.size)
    return np.sqrt(np.where(squares > noise, squares, np.nan))
