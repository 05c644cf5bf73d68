# mypy: disable-error-code="import-not-found, import-untyped, no-untyped-def, no-untyped-call"
"""scikit-survival's CoxnetSurvivalAnalysis, on genes scaled by StandardScaler as its guide advises,
along a path as dense as glmnet's, and CoxPHSurvivalAnalysis, both with a tight tol; its
concordance, log-rank test and Kaplan-Meier estimator."""

import numpy as np
from sklearn.preprocessing import StandardScaler
from sksurv.compare import compare_survival
from sksurv.linear_model import CoxnetSurvivalAnalysis, CoxPHSurvivalAnalysis
from sksurv.metrics import concordance_index_censored
from sksurv.nonparametric import kaplan_meier_estimator
from sksurv.util import Surv


def fit_coxnet(x, time, event, *, lambdas, alpha, standardize, penalty_factor=None, tol=1e-16):
    if alpha == 0 or (penalty_factor is not None and np.isinf(penalty_factor).any()):
        raise NotImplementedError("l1_ratio must be above 0, and penalty factors finite.")
    scaler = StandardScaler(with_std=standardize).fit(x)
    # A path solver relies on small steps, so seven penalties are put between each two.
    path = np.append(np.geomspace(lambdas[:-1], lambdas[1:], 8, endpoint=False).T, lambdas[-1])
    model = CoxnetSurvivalAnalysis(
        alphas=path, l1_ratio=alpha, penalty_factor=penalty_factor, tol=tol, max_iter=10**6
    ).fit(scaler.transform(x), Surv.from_arrays(event == 1, time))
    coef = model.coef_ / scaler.scale_[:, None] if standardize else model.coef_
    return {"lambdas": model.alphas_[::8], "coef": coef[:, ::8]}


def fit_cox(x, time, event, *, ties, tol=1e-14):
    model = CoxPHSurvivalAnalysis(ties=ties, tol=tol)
    return model.fit(x, Surv.from_arrays(event == 1, time)).coef_


def concordance_index(time, event, risk):
    return concordance_index_censored(event == 1, time, risk)[0]


def logrank_test(time, event, group):
    statistic, p_value = compare_survival(Surv.from_arrays(event == 1, time), group)
    return {"statistic": statistic, "p_value": p_value}


def kaplan_meier(time, event):
    times, survival = kaplan_meier_estimator(event == 1, time)
    return {"time": times, "survival": survival}
