import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from python_impl import ConvergenceError, InputError, fit_cox
from tests.generated import cohort


def test_breslow_derived_by_hand():
    # With r = exp(β), the likelihood r / ((r + 2) (r + 1)) peaks at r = √2.
    fit, r = fit_cox([0, 1, 0], [1, 2, 3], [1, 1, 0], ties="breslow"), np.sqrt(2)
    assert fit.coef[0] == pytest.approx(np.log(r), abs=1e-11)
    assert fit.se[0] ** -2 == pytest.approx(2 * r / (r + 2) ** 2 + r / (r + 1) ** 2)
    assert fit.log_likelihood == pytest.approx(np.log(r / (r + 2) / (r + 1)))
    assert fit.null_log_likelihood == pytest.approx(np.log(1 / 6))


@pytest.mark.parametrize(("ties", "ratio"), [("breslow", 2), ("efron", np.sqrt(6))])
def test_ties_derived_by_hand(ties, ratio):
    # Breslow's likelihood is r / (r + 2)², and Efron's r / ((r + 2) (r + 3) / 2).
    fit = fit_cox([1, 0, 0], [1, 1, 2], [1, 1, 0], ties=ties)
    assert fit.coef[0] == pytest.approx(np.log(ratio), abs=1e-11)


def test_estimates_are_in_the_units_of_each_gene():
    x, time, event = cohort(100, 3)
    units = np.array([1e-6, 1, 1e6])
    plain, scaled = fit_cox(x, time, event), fit_cox(x * units + 5 * units, time, event)
    assert_allclose(scaled.coef * units, plain.coef)
    assert_allclose(scaled.p_value, plain.p_value)


def test_constant_and_collinear_genes_are_missing():
    x, time, event = cohort(50, 2)
    frame = pd.DataFrame({"flat": 0.1, "a": x[:, 0], "b": x[:, 1], "sum": x.sum(axis=1)})
    fit = fit_cox(frame, time, event)
    assert_array_equal(fit.se.isna(), [True, False, False, True])
    assert_allclose(fit.coef[["a", "b"]], fit_cox(x, time, event).coef)


@pytest.mark.parametrize("samples", [20, 1000])
@pytest.mark.parametrize("kind", ["order", "no events in a group"])
def test_a_separating_gene_is_named(samples, kind):
    x, time, event = cohort(samples, 2)
    culprit = -np.log(time) if kind == "order" else ~event & (np.arange(samples) % 2 == 0)
    frame = pd.DataFrame({"a": x[:, 0], "culprit": culprit * 1.0, "b": x[:, 1]})
    with pytest.raises(ConvergenceError, match="gene 'culprit' grows without bound"):
        fit_cox(frame, time, event)


def test_a_nearly_separating_gene_has_its_finite_estimate():
    time = np.arange(1.0, 201)
    x = -time
    x[[0, 1]] = x[[1, 0]]
    assert 2 < fit_cox(x, time, np.ones(200)).coef[0] < 10


def test_more_genes_than_samples_is_refused():
    with pytest.raises(InputError, match="Use fit_coxnet"):
        fit_cox(*cohort(10, 10))
