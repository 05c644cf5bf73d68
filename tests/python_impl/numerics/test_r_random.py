import subprocess

import numpy as np
import pytest

from python_impl.inputs.tables import InputError
from python_impl.numerics.r_random import RRandom

# Either side of a power of two, of a second 16-bit digit, and of R's switch to skipping repeats.
DRAWS = [
    (1, 1, False),
    (7, 0, False),
    (1025, 1025, False),
    (1, 3, True),
    (2**15, 50, True),
    (2**15 + 1, 50, False),
    (2**16 + 1, 2000, True),
    (10**7, 9000, False),
    (10**7 + 1, 9000, False),
    (4 * 10**15, 20, False),
]


def test_seed_one_gives_the_permutation_that_r_prints():
    assert (RRandom(1).sample(10) + 1).tolist() == [9, 4, 7, 1, 2, 5, 3, 10, 6, 8]


def test_the_stream_does_not_depend_on_how_draws_are_split():
    stream = RRandom(3)
    pieces = [stream.sample(600, size, replace=True) for size in (1, 0, 700, 2, 297)]
    assert np.array_equal(np.concatenate(pieces), RRandom(3).sample(600, 1000, replace=True))


def test_the_first_folds_get_the_spare_units():
    assert np.bincount(RRandom(0).deal(11, 3)).tolist() == [4, 4, 3]


@pytest.mark.parametrize("seed", [2**31, -(2**31), 1.5, None])
def test_a_seed_that_r_lacks_is_refused(seed):
    with pytest.raises(InputError, match="seed"):
        RRandom(seed)


@pytest.mark.parametrize(("population", "size", "culprit"), [(0, 0, "population"), (3, 4, "size")])
def test_an_impossible_draw_is_refused(population, size, culprit):
    with pytest.raises(InputError, match=culprit):
        RRandom(1).sample(population, size)


@pytest.mark.r
@pytest.mark.parametrize("seed", [0, -5, 2**31 - 1, -(2**31) + 1])
def test_successive_draws_match_r(seed):
    calls = [f"sample({n}, {size}, {str(replace).upper()})" for n, size, replace in DRAWS]
    calls.append("sample(rep(seq(10), length = 53))")
    script = f"set.seed({seed}); cat(sprintf('%.0f', c({', '.join(calls)}) - 1))"
    printed = subprocess.check_output(["Rscript", "-e", script], text=True)
    stream = RRandom(seed)
    drawn = np.concatenate([*(stream.sample(*draw) for draw in DRAWS), stream.deal(53, 10)])
    assert drawn.tolist() == [int(word) for word in printed.split()]
