import pytest

from r_reference import roc_auc

pytestmark = pytest.mark.r("pROC")


def test_a_poor_score_is_not_flipped_and_ties_count_half():
    assert roc_auc([1, 1, 0, 0], [1, 2, 2, 3]) == pytest.approx(0.5 / 4)
