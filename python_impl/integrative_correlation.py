"""Whether a gene keeps the same company in two studies (Parmigiani et al., 2004)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from python_impl.inputs.preprocessing import Study, read_filter, read_studies
from python_impl.inputs.tables import Data, Floats
from python_impl.numerics.r_quantile import r_quantile
from python_impl.similarity import unit_rows

_ROUNDING = 1e-14
_BLOCK = 512
# The two studies together, and each with itself.
_PAIRS = ((0, 1), (0, 0), (1, 1))


class _Block(NamedTuple):
    """Gene g's correlations with a block's genes, less its mean one, are `unit[:, g] @ centred`."""

    unit: Floats
    centred: Floats


class _Profiles:
    """A study's genes a block at a time, so that its table is never copied whole."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._reduced: Data = None
        samples, genes = len(study.values), study.columns.size
        if samples > genes:
            # The triangular factor has the same correlations in fewer rows.
            self._reduced = np.linalg.qr(np.hstack(list(self._units())), mode="r")
        self._mean = sum(unit.sum(axis=1, keepdims=True) for unit in self._units()) / genes

    def __iter__(self) -> Iterator[_Block]:
        # Centring first, and not in the sums, keeps the digits when genes are highly correlated.
        return (_Block(unit, unit - self._mean) for unit in self._units())

    def _units(self) -> Iterator[Floats]:
        values, columns = self._study
        for first in range(0, columns.size, _BLOCK):
            if self._reduced is None:
                yield unit_rows(values[:, columns[first : first + _BLOCK]].T).T
            else:
                yield self._reduced[:, first : first + _BLOCK]


def integrative_correlation(a: Data, b: Data, *, include_self: bool = False) -> Data:
    """For each common gene, the correlation between studies of its correlations with other genes.

    `a` and `b` are samples × genes. Genes are matched by name, and returned in `a`'s order. A gene
    that is constant in either study is NaN, and is left out of the others' values. `include_self`
    keeps each gene's correlation of 1 with itself, as MergeMaid's `exact=FALSE` does.
    Raises InputError if the studies have fewer than three samples or usable common genes.
    """
    studies = read_studies(a, b)
    profiles = _Profiles(studies.a), _Profiles(studies.b)
    # Sums over all genes go by way of samples × samples matrices.
    links: list[Data] = [0.0] * len(_PAIRS)
    for blocks in zip(*profiles, strict=True):
        for at, (i, j) in enumerate(_PAIRS):
            links[at] += blocks[i].centred @ blocks[j].centred.T
    genes = studies.varying.size
    own_weight = 0 if include_self else genes / (genes - 1)
    shared, first, second = np.hstack(
        [_products(blocks, links, own_weight) for blocks in zip(*profiles, strict=True)]
    )
    correlation = shared / (_length(first, links[1]) * _length(second, links[2]))
    return studies.label(correlation.clip(-1, 1))


def integrative_filter(correlation: Data, *, quantile: float = 0.5) -> Data:
    """True for each gene whose `correlation` is strictly above that quantile of all genes'.

    A missing value neither counts nor passes.
    """
    genes, values, quantile = read_filter(correlation, quantile)
    return genes.label(values > r_quantile(values[~np.isnan(values)], quantile))


def _products(blocks: tuple[_Block, ...], links: list[Floats], own_weight: float) -> Floats:
    """For each pair, each gene's sum of products, less what its correlation with itself adds."""
    own = [np.einsum("ij,ij->j", *block) for block in blocks]
    return np.array(
        [
            np.einsum("ij,ij->j", blocks[i].unit, link @ blocks[j].unit)
            - own_weight * own[i] * own[j]
            for (i, j), link in zip(_PAIRS, links, strict=True)
        ]
    )


def _length(squares: Floats, link: Floats) -> Floats:
    """NaN for a gene whose correlations with the others are all equal, up to rounding."""
    noise = _ROUNDING * (link.trace() + _ROUNDING * squares.size)
    return np.sqrt(np.where(squares > noise, squares, np.nan))
