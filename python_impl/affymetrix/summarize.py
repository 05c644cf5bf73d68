"""Quantile normalisation and median polish: the last steps of both RMA and GCRMA.

A normalised value depends only on its rank, so an array is kept as 4-byte ranks and no more.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from python_impl.affymetrix.batches import Work
from python_impl.affymetrix.median_polish import polish
from python_impl.inputs.microarrays import read_probe_sets
from python_impl.inputs.tables import Data, Floats, Integers
from python_impl.numerics.ranks import Ranks, rank_genes

# Small enough for the processor's cache, and wide enough for its vector unit.
_VALUES_A_BLOCK, _FEWEST_SETS_A_BLOCK = 2**17, 16
_BLOCKS_A_STEP = 8


@dataclass(frozen=True)
class Ranked:
    """One array's values in ascending order, and twice each probe's mean rank, from 0."""

    ascending: Floats
    doubled_rank: Ranks


@dataclass(frozen=True)
class _Block:
    """Probe sets of one size. `probes` is size × sets."""

    sets: Integers
    probes: Integers


def summarize_probes(pm: Data, probe_set: Data) -> pd.DataFrame:
    """Normalise arrays × probes by quantiles, take log₂, and median-polish each probe set.

    Returns arrays × probe sets, which are in order of appearance.
    """
    matrix, codes, names = read_probe_sets(pm, probe_set)
    order = np.argsort(codes, kind="stable")
    summary = Summary(np.bincount(codes), matrix.samples.count)
    expression = summary.of((rank(array[order]) for array in matrix.values), Work(n_jobs=1))
    return pd.DataFrame(expression, matrix.samples.labels, names, copy=False)


def rank(values: Floats) -> Ranked:
    place, tie_start, tie_end = rank_genes(values[None])[0]
    ascending = np.empty(values.size)
    ascending[place] = values
    return Ranked(ascending, tie_start + tie_end - 1)


class Summary:
    """For so many arrays, whose probes are grouped in sets of these sizes."""

    def __init__(self, sizes: Integers, arrays: int) -> None:
        self._shape = arrays, sizes.size, int(sizes.sum())
        starts, blocks = sizes.cumsum() - sizes, []
        for size in np.unique(sizes):
            alike = np.flatnonzero(sizes == size)
            width = max(_FEWEST_SETS_A_BLOCK, _VALUES_A_BLOCK // (size * arrays))
            for sets in np.split(alike, range(width, alike.size, width)):
                blocks.append(_Block(sets, starts[sets] + np.arange(size)[:, None]))
        # There are as many steps as arrays, if there is that much to do.
        count = min(arrays, -(-len(blocks) // _BLOCKS_A_STEP))
        self.steps = [blocks[step::count] for step in range(count)]

    def of(self, ranked: Iterable[Ranked], work: Work) -> Floats:
        """Arrays × probe sets."""
        arrays, sets, probes = self._shape
        total, doubled_ranks = np.zeros(probes), np.empty((arrays, probes), np.uint32)
        for position, array in enumerate(ranked):
            total += array.ascending
            doubled_ranks[position] = array.doubled_rank
        # Ties of even length have a rank halfway between two.
        target = np.repeat(total / arrays, 2)
        levels = np.log2((target[:-1] + target[1:]) / 2)
        expression = np.empty((arrays, sets))
        for polished in work.map(partial(_polish_all, levels, doubled_ranks), self.steps):
            for columns, values in polished:
                expression[:, columns] = values
        return expression


def _polish_all(
    levels: Floats, doubled_ranks: Ranks, blocks: list[_Block]
) -> list[tuple[Integers, Floats]]:
    return [
        (block.sets, polish(levels.take(doubled_ranks.take(block.probes, axis=1))))
        for block in blocks
    ]
