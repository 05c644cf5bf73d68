"""Hoeffding's D of two samples in O(n log n) for n genes, scaled by 30 as in Hmisc.

D needs each gene's joint rank: how many genes lie below it in both samples, a tie counting half
in each. The genes are visited in the first sample's order, and each marks its place in the second
sample's order, so a joint rank is a count of marked places.

The marks are bits, 64 to a word. Above the words stands a tree whose nodes hold, for each child,
the marks under the children before it. A count reads one number a level, and a mark is one vector
addition a level.
"""

from typing import Any, TypeAlias, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

from python_impl.inputs.tables import Floats
from python_impl.numerics.ranks import PLACE, TIE_END, TIE_START, Ranks
from python_impl.runtime.jit import compiled, vectorised

Words: TypeAlias = NDArray[np.uint64]
Counts: TypeAlias = NDArray[np.int32]
Step = TypeVar("Step")

_WORD_BITS = 6
_NODE_BITS = 5
# Numba tests a signed index for a negative value at every use.
_unsigned: Any = np.uint64


def _inlined(step: Step) -> Step:
    """A call would cost more than any of these steps does."""
    return numba.njit(step, forceinline=True)


def hoeffding_row(first: Ranks, others: Ranks, out: Floats) -> None:
    """Fill `out` with D between one ranked sample and each of `others`."""
    genes = first.shape[1]
    order = np.empty(genes, dtype=np.uint32)
    order[first[PLACE]] = np.arange(genes)
    words = np.empty((genes >> _WORD_BITS) + 1, dtype=np.uint64)
    levels = -(-words.size.bit_length() // _NODE_BITS)
    tree = np.empty((levels, (words.size >> _NODE_BITS) + 1, 1 << _NODE_BITS), dtype=np.int32)
    second, quarters = np.empty_like(first), np.empty(genes, dtype=np.int32)
    _fill_row(order, first.take(order, axis=1), others, second, words, tree, quarters, out)


@compiled
def _fill_row(
    order: Ranks,
    first: Ranks,
    others: Ranks,
    second: Ranks,
    words: Words,
    tree: Counts,
    quarters: Counts,
    out: Floats,
) -> None:
    for other in range(out.size):
        for field in range(3):
            source, target = others[other, field], second[field]
            for place in range(order.size):
                target[place] = source[order[place]]
        words.fill(0)
        tree.fill(0)
        _count_joint_ranks(first, second, words, tree, quarters)
        out[other] = _statistic(first, second, quarters)


@compiled
def _count_joint_ranks(
    first: Ranks, second: Ranks, words: Words, tree: Counts, quarters: Counts
) -> None:
    """In quarters, which are whole. Both samples list the genes in the first one's order."""
    for gene in range(quarters.size):
        start, end = first[TIE_START, gene], first[TIE_END, gene]
        place = second[PLACE, gene]
        if end - start == 1 and second[TIE_END, gene] - second[TIE_START, gene] == 1:
            quarters[gene] = 4 * _marks_before(place, words, tree)
            _mark(place, words, tree)
        elif end - start == 1:
            quarters[gene] = 2 * _halves_below(second, gene, words, tree)
            _mark(place, words, tree)
        elif gene == start:
            # Counting before and after a tied run is marked gives its genes half the weight.
            for tied in range(start, end):
                quarters[tied] = _halves_below(second, tied, words, tree)
            for tied in range(start, end):
                _mark(second[PLACE, tied], words, tree)
            for tied in range(start, end):
                quarters[tied] += _halves_below(second, tied, words, tree) - 1  # Not itself.


@_inlined
def _halves_below(second: Ranks, gene: int, words: Words, tree: Counts) -> int:
    start, end = second[TIE_START, gene], second[TIE_END, gene]
    return _marks_before(start, words, tree) + _marks_before(end, words, tree)


@_inlined
def _marks_before(place: int, words: Words, tree: Counts) -> int:
    node = place >> _WORD_BITS
    count = _count_bits(words[_unsigned(node)] & (_bit(place) - _unsigned(1)))
    for level in range(tree.shape[0]):
        child = node & ((1 << _NODE_BITS) - 1)
        node >>= _NODE_BITS
        count += tree[level, _unsigned(node), _unsigned(child)]
    return count


@_inlined
def _mark(place: int, words: Words, tree: Counts) -> None:
    node = place >> _WORD_BITS
    words[_unsigned(node)] |= _bit(place)
    for level in range(tree.shape[0]):
        child = np.int32(node & ((1 << _NODE_BITS) - 1))
        node >>= _NODE_BITS
        # With a constant bound the compiler would unroll this loop and not vectorise it.
        for sibling in range(tree.shape[2]):
            tree[level, _unsigned(node), sibling] += np.int32(sibling) > child


@_inlined
def _bit(place: int) -> Any:
    return _unsigned(1) << _unsigned(place & ((1 << _WORD_BITS) - 1))


@_inlined
def _count_bits(word: Any) -> Any:
    """The usual sum by halves, which the compiler turns into one instruction."""
    u = _unsigned
    word -= (word >> u(1)) & u(0x5555555555555555)
    word = (word & u(0x3333333333333333)) + ((word >> u(2)) & u(0x3333333333333333))
    word = (word + (word >> u(4))) & u(0x0F0F0F0F0F0F0F0F)
    return np.int64((word * u(0x0101010101010101)) >> u(56))


@vectorised
def _statistic(first: Ranks, second: Ranks, quarters: Counts) -> float:
    """The sums reach n⁵, past any integer type. They cancel gene by gene, which keeps digits."""
    n = float(quarters.size)
    total = 0.0
    for gene in range(quarters.size):
        # Each is the rank less 1. Only 32-bit integers become floats a vector at a time.
        q = quarters[gene] / 4
        r = (np.int32(first[TIE_START, gene] + first[TIE_END, gene]) - 1.0) / 2
        s = (np.int32(second[TIE_START, gene] + second[TIE_END, gene]) - 1.0) / 2
        total += (n - 2) * (n - 3) * q * (q - 1) + (r - 1) * (s - 1) * (r * s - 2 * (n - 2) * q)
    return 30 * total / (n * (n - 1) * (n - 2) * (n - 3) * (n - 4))
