import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from r_reference import RWarning, fit_cox

pytestmark = pytest.mark.r("survival")


@pytest.mark.parametrize("unit", [1, 1e-12])
def test_three_deaths_by_hand(unit):
    # The likelihood r / ((2r + 1)(r + 1)) peaks at r = 1/√2.
    r = 0.5**0.5
    se = (2 * r / (2 * r + 1) ** 2 + r / (r + 1) ** 2) ** -0.5
    fit = fit_cox([1, 0, 1], np.array([1, 2, 3]) * unit, [1, 1, 1])
    assert_allclose([fit.coef[0], fit.se[0]], [math.log(r), se], rtol=1e-10)
    assert fit.p_value[0] == pytest.approx(math.erfc(-math.log(r) / se / 2**0.5))
    assert fit.log_likelihood == pytest.approx(math.log(r / (2 * r + 1) / (r + 1)))
    assert fit.null_log_likelihood == pytest.approx(-math.log(6))


@pytest.mark.parametrize(("ties", "ratio"), [("breslow", 2), ("efron", 6**0.5)])
def test_tied_deaths_by_hand(ties, ratio):
    # Breslow's likelihood is r / (r + 2)², and Efron's is proportional to r / ((r + 2)(r + 3)).
    fit = fit_cox([1, 0, 0], [1, 1, 2], [1, 1, 0], ties=ties)
    assert fit.coef[0] == pytest.approx(math.log(ratio), abs=1e-10)


def test_weights_count_rows_and_errors_are_model_based(cohort):
    copies = np.arange(60) % 3
    data = cohort.x, cohort.time, cohort.event
    weighted = fit_cox(*data, weights=copies / 4, ties="breslow")
    repeated = fit_cox(*(np.repeat(part, copies, axis=0) for part in data), ties="breslow")
    assert_allclose(weighted.coef, repeated.coef, rtol=1e-9)
    assert_allclose(weighted.se, 2 * repeated.se, rtol=1e-9)


def test_an_offset_shifts_its_coefficient(cohort):
    data = cohort.x, cohort.time, cohort.event
    shifted = fit_cox(*data, offset=0.5 * cohort.x[:, 0])
    assert_allclose(fit_cox(*data).coef - shifted.coef, [0.5, 0, 0, 0], atol=1e-9)


def test_strata_are_periods_that_do_not_overlap(cohort):
    start = (cohort.strata == "b") * cohort.time.max()
    periods = fit_cox(cohort.x, cohort.time + start, cohort.event, start=start)
    strata = fit_cox(cohort.x, cohort.time, cohort.event, strata=cohort.strata)
    assert_allclose(periods.coef, strata.coef, atol=1e-9)
    assert not np.allclose(strata.coef, fit_cox(cohort.x, cohort.time, cohort.event).coef)


def test_constant_and_collinear_genes_are_nan_throughout(cohort):
    x = pd.DataFrame({"a": cohort.x[:, 0], "twice a": 2 * cohort.x[:, 0], "flat": 5.0})
    fit = fit_cox(x, cohort.time, cohort.event)
    for values in (fit.coef, fit.se, fit.p_value):
        assert values.isna().to_dict() == {"a": False, "twice a": True, "flat": True}


def test_separation_is_warned_of(cohort):
    x = np.column_stack([-cohort.time, cohort.x[:, 1]])
    with pytest.warns(RWarning, match="converge"):
        assert fit_cox(x, cohort.time, cohort.event).warnings
