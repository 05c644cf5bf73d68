"""Find whether values are log2(count + 1)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from python_impl.inputs.tables import Flags, Floats

# A logarithm says something about its count only if its rounding moves that by less than this.
_WIDEST_SLACK = 0.1
_MOST_DECIMALS = 5  # As many as single precision keeps.
_COINCIDENCE = 1e-6


@dataclass(frozen=True)
class Unlogging:
    """Whether undoing log2(x + 1) gives whole numbers, as far as the decimals can tell."""

    is_fractional: Flags
    """For each sample."""
    whole_samples: int
    """A sample may be neither, if its counts are too high for its decimals."""
    chance: float
    """That other logarithms would come as near to these counts."""

    @classmethod
    def of(cls, cells: Floats) -> Self:
        is_fractional, whole_samples = np.zeros(len(cells), bool), 0
        chances: dict[float, float] = {}
        for sample, row in enumerate(cells):
            # A whole logarithm gives a whole number anyway.
            logs = row[np.floor(row) < row]
            undone = np.exp2(logs)
            # From 10 on, a fixed number of digits leaves one decimal fewer.
            slack = undone * np.log(2) * _last_decimal(logs) * np.where(logs < 10, 1, 10)
            undone, slack = undone[slack < _WIDEST_SLACK], slack[slack < _WIDEST_SLACK]
            is_fractional[sample] = np.any(np.abs(undone - undone.round()) > slack)
            if undone.size and not is_fractional[sample]:
                whole_samples += 1
                if np.prod(list(chances.values())) >= _COINCIDENCE:
                    chances |= dict(zip(undone.round(), 2 * slack, strict=True))
        return cls(is_fractional, whole_samples, float(np.prod(list(chances.values()))))

    @property
    def is_refuted(self) -> bool:
        # Xena averages the counts of a sample that was sequenced twice, so not all need be whole.
        return bool(self.is_fractional.any() and self.is_fractional.sum() >= self.whole_samples)

    @property
    def is_convincing(self) -> bool:
        return not self.is_refuted and self.chance < _COINCIDENCE


def _last_decimal(logs: Floats) -> float:
    some = logs[:100]
    fits = (n for n in range(_MOST_DECIMALS) if np.allclose(some, some.round(n), 0, 2e-6))
    return 10.0 ** -next(fits, _MOST_DECIMALS)
