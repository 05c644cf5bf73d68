import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parity.comparison.tolerances import TOLERANCES
from python_impl.auc import roc_auc
from python_impl.inputs.tables import InputError
from r_reference.auc import roc_auc as proc_auc


def test_a_tie_counts_half():
    # The case at 2 beats one control and ties with one; the case at 5 beats all three.
    assert roc_auc([1, 0, 0, 1, 0], [2, 1, 2, 5, 3]) == 4.5 / 6


def test_the_direction_never_flips():
    assert roc_auc([True, True, False], [1, 2, 3]) == 0


def test_scores_are_matched_by_label():
    assert roc_auc(pd.Series({"a": 1, "b": 0}), pd.Series({"b": 1, "a": 2})) == 1


@pytest.mark.parametrize(
    ("label", "score", "message"),
    [
        ([1, 1], [1, 2], "both classes"),
        ([0, 0], [1, 2], "both classes"),
        ([], [], "both classes"),
        ([0.2, 0.9], [0, 1], "swapped"),
        ([0, 1], [1, np.nan], "score .* position 1"),
        ([0, 1], [1], "score has length 1"),
    ],
)
def test_bad_input_is_named(label, score, message):
    with pytest.raises(InputError, match=message):
        roc_auc(label, score)


@pytest.mark.r("pROC")
@given(st.lists(st.tuples(st.booleans(), st.integers(-9, 9)), max_size=60))
def test_generated_scores_match_proc(rows):
    label, score = zip((True, 0), (False, 1), *rows, strict=True)
    expected = proc_auc(label, score)
    assert roc_auc(label, score) == pytest.approx(expected, abs=TOLERANCES["metric"].limit)
