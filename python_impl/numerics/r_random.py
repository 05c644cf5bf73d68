"""R's default random numbers, so that a seed draws the same samples here as in R 3.6 and later."""

import numpy as np
import pandas as pd

from python_impl.inputs.folds import read_seed
from python_impl.inputs.tables import Integers, read_count
from python_impl.runtime.jit import compiled

_STATE_WORDS = 624
_WARM_UP = 51
_DIGIT_BITS = 16
_MOST_DIGITS = 4
_MAX_POPULATION = 4_500_000_000_000_000
# Above this, R avoids listing the population: it draws with replacement and skips repeats.
_LARGE_POPULATION = 10**7


class RRandom:
    """The stream that R has after `set.seed(seed)`. Each call moves it on as R's would."""

    def __init__(self, seed: int) -> None:
        word = read_seed(seed)
        words = []
        for _ in range(_WARM_UP + _STATE_WORDS):
            word = (69069 * word + 1) % 2**32
            words.append(word)
        self._generator = np.random.MT19937(0)
        self._generator.state = {
            "bit_generator": "MT19937",
            "state": {"key": np.array(words[_WARM_UP:], dtype=np.uint32), "pos": _STATE_WORDS},
        }
        self._unused_digits: Integers = np.empty(0, dtype=np.int64)

    def sample(self, population: int, size: int | None = None, replace: bool = False) -> Integers:
        """R's `sample(population, size, replace) - 1`. By default, a permutation."""
        population = read_count(population, "population", least=1, most=_MAX_POPULATION)
        most = _MAX_POPULATION if replace else population
        size = population if size is None else read_count(size, "size", least=0, most=most)
        if replace:
            return self.below(np.full(size, population))
        if population <= _LARGE_POPULATION or size > population / 2:
            picks = self.below(population - np.arange(size))
            return _take_out(np.arange(population), picks)
        drawn = np.empty(0, dtype=np.int64)
        while drawn.size < size:
            drawn = pd.unique(np.append(drawn, self.below(np.full(size - drawn.size, population))))
        return drawn

    def deal(self, units: int, folds: int) -> Integers:
        """Each unit's fold, from 0: R's `sample(rep(seq(folds), length=units)) - 1`."""
        return self.sample(units) % folds

    def below(self, limits: Integers) -> Integers:
        """One uniform index below each limit."""
        bits = np.ceil(np.log2(limits)).astype(np.int64)
        indices = np.empty_like(limits)
        done = 0
        while done < limits.size:
            # How many digits rejection will need is unknown, so the surplus waits for later calls.
            lacking = max(0, limits.size - done + _MOST_DIGITS - self._unused_digits.size)
            fresh = self._generator.random_raw(lacking).astype(np.int64) >> _DIGIT_BITS
            digits = np.append(self._unused_digits, fresh)
            done, used = _draw_by_rejection(digits, limits, bits, indices, done)
            self._unused_digits = digits[used:]
        return indices


@compiled
def _draw_by_rejection(
    digits: Integers, limits: Integers, bits: Integers, indices: Integers, done: int
) -> tuple[int, int]:
    """Fill `indices` from `done` on while digits last. Returns how far both were consumed."""
    used = 0
    while done < limits.size and used + _MOST_DIGITS <= digits.size:
        candidate = 0
        for _ in range(bits[done] // _DIGIT_BITS + 1):
            candidate = (candidate << _DIGIT_BITS) | digits[used]
            used += 1
        indices[done] = candidate & ((1 << bits[done]) - 1)
        if indices[done] < limits[done]:
            done += 1
    return done, used


@compiled
def _take_out(pool: Integers, picks: Integers) -> Integers:
    """Replace each pick by the item at that place in the pool, whose last item fills the gap."""
    for turn in range(picks.size):
        place = picks[turn]
        picks[turn] = pool[place]
        pool[place] = pool[pool.size - 1 - turn]
    return picks
