from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from parity.studies.gbm import conclusions
from parity.studies.gbm.conclusions import contest, figure, interval
from parity.studies.gbm.inputs import ALL_GENES, GENE_SET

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
        (gaps([0.1] * 2000, 0.3), conclusions.UNSURE_NO),
    ],
)
def test_the_answer_follows_the_numbers(differences, answer):
    assert contest(differences)[0] == answer


def test_a_rivals_own_noise_widens_the_interval():
    assert contest(gaps([-0.1] * 20), added_variance=0.01)[0] == conclusions.UNSURE


def test_figures_have_no_negative_zero_and_no_nan():
    assert [figure(value) for value in (-1e-9, -0.25, np.nan)] == ["0.000", "−0.250", "none"]


@pytest.mark.parametrize(
    ("of_set", "set_size", "answer"),
    [
        ([-0.1, -0.3] * 10, 10, conclusions.DEPENDS),
        ([-0.1, -0.3] * 10, 76, conclusions.MOSTLY_THE_SET),
        ([-0.4] * 20, 76, conclusions.YES),
    ],
)
def test_a_set_cannot_tie_with_a_rival_that_is_mostly_itself(of_set, set_size, answer):
    found = SimpleNamespace(
        draws={GENE_SET: gaps(of_set), ALL_GENES: gaps([-0.2] * 20, 0)},
        cohort=SimpleNamespace(genes={GENE_SET: range(set_size), ALL_GENES: range(100)}),
    )
    assert conclusions._set_against(found, ALL_GENES)[0] == answer


@pytest.mark.parametrize(
    ("sign", "answer"), [(1, conclusions.WRONG_SIGN), (-1, conclusions.DEPENDS)]
)
def test_a_model_that_points_the_wrong_way_is_said_to(sign, answer):
    found = SimpleNamespace(
        draws={ALL_GENES: sign * gaps([0.1] * 18 + [-0.01] * 2)},
        repeats=pd.DataFrame({"genes": [ALL_GENES], "empty_folds": 0}),
    )
    assert next(conclusions._coxnet(found)).answer == answer
