"""Synthetic chips and arrays. Only whole numbers are drawn, so every processor gets the same."""

import numpy as np
import pandas as pd

from python_impl.inputs.chip import PROBE_LENGTH, CelFile, ChipLayout
from python_impl.inputs.tables import Integers

CHIP = "Synthetic"
_SET_SIZES = (11, 11, 11, 16, 11, 20, 11, 1, 8)
# Between them these need each of R's rules for sorting: case, and punctuation before digits.
_NAMES = ("{}_at", "{}_s_at", "AFFX-b{}-3_at", "AFFX-B{}/5_at")


def synthetic_layout(rows: int, columns: int, seed: int = 0) -> ChipLayout:
    """Probe pairs on all but the last few cells. The sets are not in R's order."""
    # Unlike a Generator's, this stream is the same in every version of NumPy.
    random = np.random.RandomState(seed)
    pairs = rows // 2 * columns
    sizes = np.resize(_SET_SIZES, pairs)
    sizes = sizes[sizes.cumsum() <= pairs]
    names = [_NAMES[number % len(_NAMES)].format(number // 3) for number in range(sizes.size)]
    letters = np.frombuffer(b"ACGT", np.uint8)[random.randint(4, size=(sizes.sum(), PROBE_LENGTH))]
    pm = pair_cells(random.permutation(pairs)[: sizes.sum()], columns)
    return ChipLayout(
        probe_sets=pd.Index(names),
        sizes=sizes,
        pm=pm,
        mm=pm + np.array([0, 1]),
        sequences=letters.view(f"S{PROBE_LENGTH}").ravel(),
        shape=(rows, columns),
        chip=CHIP,
    )


def pair_cells(pairs: Integers, columns: int) -> Integers:
    """The perfect-match cell of each numbered pair. Its mismatch is the cell below."""
    return np.column_stack([pairs % columns, pairs // columns * 2])


def synthetic_array(layout: ChipLayout, seed: int) -> CelFile:
    """Noise that grows with a probe's count of C, and a signal in a third of the probe sets."""
    assert layout.shape is not None
    random, probes = np.random.RandomState(seed), len(layout.pm)

    def skewed(size: int | tuple[int, int]) -> Integers:
        return random.randint(60, 141, size) * random.randint(60, 141, size) // 100

    stickiness = 40 + 3 * np.char.count(layout.sequences, b"C") ** 2
    sets = np.arange(layout.sizes.size)
    level = np.where(sets % 3 == 0, 2 ** (sets % 11), 0) * skewed(sets.size) // 10
    signal = np.repeat(level, layout.sizes) * skewed(probes) // 10
    tenths = 250 + 10 * (seed % 7) + skewed(layout.shape)
    for cells, specific in [(layout.pm, signal), (layout.mm, signal // 8)]:
        tenths[cells[:, 1], cells[:, 0]] += stickiness * skewed(probes) // 40 + specific
    return CelFile(chip=layout.chip, intensity=np.minimum(tenths, 460_000) / 10)
