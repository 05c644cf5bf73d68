import numpy as np
import pytest

from python_impl.inputs.tables import InputError
from r_reference import concordance_index

pytestmark = pytest.mark.r("survival")


# Of the pairs, 0-1 is tied in risk, 1-2 is censored at the time of death and discordant,
# 0-2 is discordant, 0-3 and 1-3 are concordant, and 2-3 cannot be compared.
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 2.5 / 5),
        ({"weights": [1, 1, 1, 3]}, 6.5 / 9),
        ({"strata": [0, 0, 1, 0]}, 2.5 / 3),
        ({"start": [0, 0, 1e-12, 0]}, 2.5 / 4),
    ],
)
def test_pairs_by_hand(options, expected):
    time = np.array([1, 2, 2, 3]) * 1e-12
    assert concordance_index(time, [1, 1, 0, 1], [2, 2, 3, 1], **options) == pytest.approx(expected)


def test_no_comparable_pair():
    with pytest.raises(InputError, match="no comparable pair"):
        concordance_index([1, 2], [0, 1], [1, 2])
