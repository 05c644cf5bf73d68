"""Rank the genes within each sample."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from python_impl.inputs.tables import Floats
from python_impl.runtime.jit import compiled

Ranks: TypeAlias = NDArray[np.uint32]

# A gene's place in the sample's ascending order, from 0; the first place of the genes that tie
# with it; and the place after their last.
PLACE, TIE_START, TIE_END = range(3)


def rank_genes(values: Floats) -> Ranks:
    """Samples × (PLACE, TIE_START, TIE_END) × genes."""
    ranks = np.empty((len(values), 3, values.shape[1]), dtype=np.uint32)
    for row, out in zip(values, ranks, strict=True):
        profile = row.copy()
        _fill_ranks(profile, profile.argsort(), out)
    return ranks


@compiled
def _fill_ranks(profile: Floats, order: NDArray[np.intp], out: Ranks) -> None:
    start = 0
    for end in range(1, order.size + 1):
        if end == order.size or profile[order[end]] != profile[order[start]]:
            for place in range(start, end):
                out[PLACE, order[place]] = place
                out[TIE_START, order[place]] = start
                out[TIE_END, order[place]] = end
            start = end
