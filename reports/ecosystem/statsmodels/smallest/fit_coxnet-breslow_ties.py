# fit_coxnet: On 7 samples and 2 genes, the port differs in coefficients by 0.225. Asked for Efron
# ties, the port matches Breslow, to 1.65e-12. The expected values are survparity's own: R has not
# confirmed them on this input.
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

x = array([[-0.92, 0.057], [0.254, 0.534], [1.55, 0.891], [-0.645, 1.33], [-0.209, 0.814],
    [1.48, -0.326], [-0.232, 0.295]])
time = array([256.0, 256.0, 436.0, 256.0, 256.0, 256.0, 256.0])
event = array([1, 1, 1, 1, 1, 0, 0])
lambdas = array([0.00306])
alpha = 1.0
ties = 'efron'
standardize = True
result = fit_coxnet(x, time, event, lambdas=lambdas, alpha=alpha, ties=ties,
    standardize=standardize)


def output(name, first):
    """From a dict, a table, a record, or a bare array."""
    if hasattr(result, "table") and name in result.table:
        return result.table.sort_index()[name]
    if isinstance(result, dict) or name in getattr(result, "columns", ()):
        return result[name]
    return getattr(result, name, result if first else None)


set_printoptions(precision=12)
print("coef from the port:", output("coef", True), sep="\n")
expected = array([[-1.17853718399892], [0.6080822647148364]])
print("coef expected:", expected, sep="\n")
