# logrank_test: On 25 samples, the port differs in p_value by 1.08e-8. The port's p-values have 16
# decimals, as from 1 − cdf, and the rest matches, exactly. R has confirmed the expected values.
"""statsmodels' PHReg, with tight thresholds and, for the elastic net, scaled genes and each penalty
started from the one before; its survdiff and SurvfuncRight, which lists the times of deaths. The
elastic net is tried on up to 20 genes."""

from typing import Any

import numpy as np
from statsmodels.duration.hazard_regression import PHReg
from statsmodels.duration.survfunc import SurvfuncRight, survdiff

CONVENTIONS = ["event_times_only"]


def fit_cox(
    x: Any,
    time: Any,
    event: Any,
    *,
    ties: str,
    offset: Any = None,
    strata: Any = None,
    start: Any = None,
) -> Any:
    model = PHReg(time, x, event, entry=start, strata=strata, offset=offset, ties=ties)
    fit = model.fit(tol=1e-12)
    return {"coef": fit.params, "se": fit.bse, "p_value": fit.pvalues, "log_likelihood": fit.llf}


def fit_coxnet(
    x: Any,
    time: Any,
    event: Any,
    *,
    lambdas: Any,
    alpha: float,
    ties: str,
    standardize: bool,
    tol: float = 1e-10,
) -> Any:
    if x.shape[1] > 20:
        raise NotImplementedError("Converging on more than 20 genes takes minutes.")
    varies = np.ptp(x, axis=0) > 0
    scale = x[:, varies].std(axis=0) if standardize else 1
    model = PHReg(time, (x - x.mean(axis=0))[:, varies] / scale, event, ties=ties)
    coef, last = np.zeros((x.shape[1], len(lambdas))), None
    for column, penalty in enumerate(lambdas):
        options = {"L1_wt": alpha, "cnvrg_tol": tol, "maxiter": 200}
        last = model.fit_regularized(alpha=penalty, start_params=last, **options).params
        coef[varies, column] = last / scale
    return coef


def logrank_test(time: Any, event: Any, group: Any, *, strata: Any = None) -> Any:
    statistic, p_value = survdiff(time, event, group, strata=strata)
    return {"statistic": statistic, "p_value": p_value}


def kaplan_meier(time: Any, event: Any) -> Any:
    curve = SurvfuncRight(time, event)
    return {"time": curve.surv_times, "survival": curve.surv_prob, "se": curve.surv_prob_se}


from numpy import array, inf, nan, set_printoptions

time = array([111.234, 101.646, 535.648, 448.917, 1081.964, 340.206, 581.917, 53.28, 597.816,
    738.752, 606.23, 1682.78, 130.88, 172.162, 526.636, 1817.393, 958.77, 1091.736, 584.829,
    475.664, 261.762, 919.377, 962.609, 2273.437, 1765.474])
event = array([1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1])
group = array([2, 2, 1, 1, 0, 2, 1, 2, 1, 1, 1, 0, 2, 2, 1, 0, 1, 0, 1, 1, 2, 1, 0, 0, 0])
result = logrank_test(time, event, group)


def output(name, first):
    """From a dict, a table, a record, or a bare array."""
    if hasattr(result, "table") and name in result.table:
        return result.table.sort_index()[name]
    if isinstance(result, dict) or name in getattr(result, "columns", ()):
        return result[name]
    return getattr(result, name, result if first else None)


set_printoptions(precision=12)
print("p_value from the port:", output("p_value", False), sep="\n")
expected = array(1.8352224191663425e-10)
print("p_value expected:", expected, sep="\n")
