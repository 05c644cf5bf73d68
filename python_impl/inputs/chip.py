"""What is read from Affymetrix files, and whether an array and a layout belong together."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from python_impl.inputs.tables import Flags, Floats, InputError, Integers
from python_impl.results import Result

PROBE_LENGTH = 25
NO_CELL = -1
# Probes are scattered over the whole chip, so this many come close to its far edges.
_MANY_PROBES, _LEAST_REACH = 1000, 0.95
_MOST_OCCUPIED = 0.01


@dataclass(frozen=True, kw_only=True, eq=False)
class CelFile(Result):
    """One scanned array."""

    chip: str
    """The chip type, such as HG_U95A. Empty if the file does not say."""
    intensity: Floats
    """Rows × columns: the cell (x, y) is `intensity[y, x]`."""


@dataclass(frozen=True, kw_only=True, eq=False)
class ChipLayout(Result):
    """A chip's probes, grouped by probe set, in the order in which affy lists them."""

    probe_sets: pd.Index
    sizes: Integers
    """How many probes each probe set has."""
    pm: Integers
    """Probes × (x, y), from 0: the perfect-match cells."""
    mm: Integers
    """The mismatch cells likewise, or −1 where there is none."""
    sequences: NDArray[np.bytes_]
    """Each perfect-match probe's 25 bases. Empty where they are not known."""
    shape: tuple[int, int] | None = None
    """Rows and columns. A probe table does not say."""
    chip: str = ""
    """Only a text CDF says."""
    source: str = "the layout"

    def __repr__(self) -> str:
        return f"<ChipLayout of {self.sizes.size:,} probe sets and {len(self.pm):,} probes>"

    @property
    def has_sequence(self) -> Flags:
        return self.sequences != b""

    def probe_set_of(self, probe: int) -> str:
        return self.probe_sets[np.searchsorted(self.sizes.cumsum(), probe, side="right")]

    def select(self, probe_sets: Iterable[str]) -> Self:
        """The layout of these probe sets alone, in the order that they had."""
        wanted = pd.Index(list(probe_sets))
        if wanted.empty:
            raise InputError("probe_sets is empty")
        if len(absent := wanted[~wanted.isin(self.probe_sets)]):
            raise InputError(f"{self.source} has no probe set '{absent[0]}' ({len(absent)} in all)")
        kept = self.probe_sets.isin(wanted)
        probes = np.repeat(kept, self.sizes)
        return replace(
            self,
            probe_sets=self.probe_sets[kept],
            sizes=self.sizes[kept],
            pm=self.pm[probes],
            mm=self.mm[probes],
            sequences=self.sequences[probes],
        )

    def require_fit(self, file: str, chip: str, shape: tuple[int, ...]) -> None:
        if problem := self._misfit(chip, shape):
            raise InputError(
                f"{self.source} does not fit {file}, which is {describe_chip(chip, shape)}: "
                f"{problem}"
            )

    def _misfit(self, chip: str, shape: tuple[int, ...]) -> str:
        if self.shape not in (None, shape) or (self.chip and not names_chip(self.chip, chip)):
            return f"it describes {describe_chip(self.chip, self.shape or shape)}"
        x, y = (max(self.pm[:, axis].max(), self.mm[:, axis].max()) for axis in (0, 1))
        if y >= shape[0] or x >= shape[1]:
            return f"its probes reach x = {x} and y = {y}"
        short = x < _LEAST_REACH * shape[1] and y < _LEAST_REACH * shape[0]
        if short and self.shape is None and len(self.pm) >= _MANY_PROBES:
            return f"its probes reach only x = {x} and y = {y}, so it is of a smaller chip"
        return ""


def describe_chip(chip: str, shape: tuple[int, ...]) -> str:
    return f"a chip {f'of type {chip} ' if chip else ''}with {shape[1]} × {shape[0]} cells"


def names_chip(name: str, chip: str) -> bool:
    """Custom layouts add to the chip's name and drop its punctuation: HGU133A_Hs_ENTREZG.

    A later version, such as MG_U74Av2 of MG_U74A, has the same size and other probes.
    """
    own, wanted = (re.sub("[^a-z0-9]", "", text.lower()) for text in (name, chip))
    return re.match(rf"{wanted}(?!v\d)", own) is not None or not wanted


def unless_occupied(mm: Integers, pm: Integers) -> Integers:
    """A probe table's presumed mismatch cells, or none if perfect matches lie there.

    The table of a chip without mismatches, such as HG-U219, shows that in no other way.
    """
    presumed, taken = (cells @ np.array([1, pm[:, 0].max() + 1]) for cells in (mm, pm))
    return np.full_like(mm, NO_CELL) if np.isin(presumed, taken).mean() > _MOST_OCCUPIED else mm


def at_cells(intensity: Floats, cells: Integers) -> Floats:
    return intensity.take(cells[:, 1] * intensity.shape[1] + cells[:, 0])
