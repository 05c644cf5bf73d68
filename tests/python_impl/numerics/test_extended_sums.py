import numpy as np
import pytest

from python_impl.numerics.extended_sums import column_means, column_sums


def test_a_total_keeps_64_bits_and_no_more():
    table = np.array([[1, 1], [2.0**-63, 2.0**-65], [-1, -1]])
    assert column_sums(table).tolist() == [2.0**-63, 0]


@pytest.mark.skipif(np.finfo(np.longdouble).nmant != 63, reason="needs 80-bit floats to compare")
@pytest.mark.parametrize("rows", [1, 3, 200])
def test_every_digit_is_that_of_the_processors_own_extended_floats(rows):
    random = np.random.default_rng(rows)
    table = random.normal(size=(rows, 5000)) * np.exp(random.normal(0, 4, (rows, 5000)))
    totals = np.cumsum(table, axis=0, dtype=np.longdouble)[-1]
    assert np.array_equal(column_sums(table), totals.astype(float))
    assert np.array_equal(column_means(table), (totals / rows).astype(float))
