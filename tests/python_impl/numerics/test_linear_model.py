import numpy as np
import pytest
from numpy.testing import assert_allclose

from python_impl.numerics.linear_model import factor_design, fit_genes


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_two_groups_fit_their_means_despite_redundant_columns(scale):
    design = np.array([[0, 1, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1], [0, 0, 1, 1]]) * float(scale)
    fitted, sd = fit_genes(factor_design(design), np.array([[1.0], [3], [10], [14]]))
    assert_allclose(fitted[:, 0], [2, 2, 12, 12])
    assert_allclose(sd, np.sqrt((1 + 1 + 4 + 4) / 2))


@pytest.mark.parametrize(("nudge", "degrees"), [(1e-6, 2), (1e-8, 3)])
def test_a_nearly_repeated_column_is_dropped_at_the_tolerance_of_lm(nudge, degrees):
    design = np.c_[np.ones(4), 1 + nudge * np.array([1, -1, 1, -1])]
    assert factor_design(design).residual_degrees == degrees


def test_many_genes_agree_with_lapack():
    random = np.random.default_rng(0)
    design, values = random.normal(size=(20, 5)), random.normal(size=(20, 193))
    coef, squares, *_ = np.linalg.lstsq(design, values)
    fitted, sd = fit_genes(factor_design(design), values)
    assert_allclose(fitted, design @ coef, atol=1e-13)
    assert_allclose(sd, np.sqrt(squares / 15))
