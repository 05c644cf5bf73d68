import numpy as np
import pytest

from parity.studies.gbm import conclusions
from parity.studies.gbm.conclusions import contest, figure, interval

WOBBLE = np.tile([1.0, -1.0], 5)


def gaps(by_draw, between_folds=0.01):
    return np.add.outer(by_draw, between_folds * WOBBLE)


def test_the_interval_by_hand():
    # 20 values of variance 20/19, and t(19) = 2.093.
    reach = 2.093 * np.sqrt((1 / 20 + 1 / 9) * 20 / 19)
    assert interval(gaps([3, 3], 1)) == pytest.approx((3 - reach, 3 + reach), abs=1e-4)


@pytest.mark.parametrize(
    ("differences", "answer"),
    [
        (gaps([-0.1] * 20), conclusions.YES),
        (gaps([-0.1] * 19 + [0.01]), conclusions.YES),
        (gaps([-0.1] * 18 + [0.01] * 2), conclusions.DEPENDS),
        (gaps([-0.1] * 19), conclusions.TOO_FEW),
        (gaps([0.1] * 19 + [-0.01]), conclusions.NO),
        (gaps([0.0] * 20, 0), conclusions.NO),
        # However many draws agree, they are of the same patients.
        (gaps([-0.1] * 2000, 0.3), conclusions.UNSURE),
    ],
)
def test_the_answer_follows_the_numbers(differences, answer):
    assert contest(differences)[0] == answer


def test_a_rivals_own_noise_widens_the_interval():
    assert contest(gaps([-0.1] * 20), added_variance=0.01)[0] == conclusions.UNSURE


def test_figures_have_no_negative_zero_and_no_nan():
    assert [figure(value) for value in (-1e-9, -0.25, np.nan)] == ["0.000", "−0.250", "none"]
