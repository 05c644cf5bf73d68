# mypy: disable-error-code="import-not-found, import-untyped, no-untyped-def, no-untyped-call"
"""lifelines' CoxPHFitter, which has Efron ties only, with tight precisions; its concordance,
log-rank test and Kaplan-Meier fitter, whose limits are documented as log-log. The penalised fit is
one penalty at a time, on genes that lifelines scales itself, with divisor n - 1. It smooths the L1
penalty, so a coefficient is never exactly 0, and the judge counts that as a KKT violation."""

import numpy as np
import pandas as pd
from lifelines import CoxPHFitter, KaplanMeierFitter, statistics, utils

CONVENTIONS = ["efron_ties", "n_minus_1", "confidence_limits"]


def fit(x, time, event, tol, penalizer=0.0, l1_ratio=0.0, **columns):
    given = {name: values for name, values in columns.items() if values is not None}
    frame = pd.DataFrame(x).rename(columns=str).assign(time=time, event=event, **given)
    options = {"precision": tol, "r_precision": tol}
    model = CoxPHFitter(penalizer=penalizer, l1_ratio=l1_ratio)
    return model.fit(frame, "time", "event", fit_options=options, **{name: name for name in given})


def fit_cox(x, time, event, *, ties, weights=None, strata=None, start=None, tol=1e-16):
    if ties != "efron":
        raise NotImplementedError("lifelines has Efron ties only.")
    model = fit(x, time, event, tol, weights_col=weights, strata=strata, entry_col=start)
    return {
        "coef": model.params_,
        "se": model.standard_errors_,
        "log_likelihood": model.log_likelihood_,
    }


def fit_coxnet(x, time, event, *, lambdas, alpha, tol=1e-16):
    if x.shape[1] > len(x):
        raise NotImplementedError("CoxPHFitter is not meant for more genes than samples.")
    coef, varies = np.zeros((x.shape[1], len(lambdas))), np.ptp(x, axis=0) > 0
    for column, penalty in enumerate(lambdas):
        coef[varies, column] = fit(x[:, varies], time, event, tol, penalty, alpha).params_
    return coef


def concordance_index(time, event, risk):
    return utils.concordance_index(time, -risk, event)


def logrank_test(time, event, group):
    test = statistics.multivariate_logrank_test(time, group, event)
    return {"statistic": test.test_statistic, "p_value": test.p_value}


def kaplan_meier(time, event):
    model, times = KaplanMeierFitter().fit(time, event), np.unique(time)
    lower, upper = model.confidence_interval_.loc[times].to_numpy().T
    return {"survival": model.survival_function_at_times(times), "lower": lower, "upper": upper}
