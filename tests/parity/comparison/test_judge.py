import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose

from parity.comparison.judge import Judge, by_accumulation, by_definition
from python_impl.inputs.coxnet import read_coxnet
from python_impl.inputs.outcome import Outcome
from tests.generated import SEEDS, cohort


def test_scores_derived_by_hand():
    # Scaled, x is ±1: the loss is log(1 + exp(−2β)) / 2, and its slope −1 / (1 + exp(2β)).
    judge = Judge(read_coxnet([[7], [3]], [1, 2], [1, 0]))
    optimum = np.log(3) / 2
    score = judge.score(np.array([0.25, 0.25, 0.2, 0.0]), np.array([[0, 1, 1, 1]]) * optimum / 2)
    assert judge.lasso_max == pytest.approx(0.5)
    assert_allclose(score.violation, [1, 0, 0.25, 0.25 / 0.5e-4], atol=1e-12)
    assert_allclose(score.objective[:2], [np.log(2) / 2, np.log(4 / 3) / 2 + optimum / 4])


def test_a_coefficient_on_an_excluded_gene_is_infinitely_wrong():
    judge = Judge(read_coxnet(*cohort(20, 2), penalty_factor=[1, np.inf]))
    assert judge.score(np.array([9.0]), np.array([[0], [1e-9]])).violation == np.inf


@settings(max_examples=30)
@given(SEEDS)
def test_running_sums_equal_the_definition(seed):
    x, time, event = cohort(30, 2, seed, tied=True)
    given = Outcome(time, event), np.linspace(0.1, 1, 30), x * [1, 5000]
    for fast, plain in zip(by_accumulation(*given), by_definition(*given, "breslow"), strict=True):
        assert_allclose(fast, plain, rtol=1e-12, atol=1e-12)
