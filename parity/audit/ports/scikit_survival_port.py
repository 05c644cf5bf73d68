# mypy: disable-error-code="import-not-found, import-untyped"
"""scikit-survival's CoxnetSurvivalAnalysis, on genes scaled by StandardScaler as its guide advises,
and CoxPHSurvivalAnalysis, both with a tight tol; its concordance, log-rank test and Kaplan-Meier
estimator. Coxnet can end a path of given penalties early, and is then given larger steps."""

from typing import Any

import numpy as np
from sklearn.preprocessing import StandardScaler
from sksurv.compare import compare_survival
from sksurv.linear_model import CoxnetSurvivalAnalysis, CoxPHSurvivalAnalysis
from sksurv.metrics import concordance_index_censored
from sksurv.nonparametric import kaplan_meier_estimator
from sksurv.util import Surv


def fit_coxnet(
    x: Any,
    time: Any,
    event: Any,
    *,
    lambdas: Any,
    alpha: float,
    standardize: bool,
    penalty_factor: Any = None,
    tol: float = 1e-16,
) -> Any:
    if alpha == 0 or (penalty_factor is not None and np.isinf(penalty_factor).any()):
        raise NotImplementedError("l1_ratio must be above 0, and penalty factors finite.")
    scaler = StandardScaler(with_std=standardize).fit(x)
    genes, y, fits = scaler.transform(x), Surv.from_arrays(event == 1, time), []
    # A path solver relies on small steps, but this one stops once a step gains too little. So
    # penalties are put between each two: as many as still let it reach the last.
    for steps in (8, 4, 2, 1):
        path = np.geomspace(lambdas[:-1], lambdas[1:], steps, endpoint=False).T
        model = CoxnetSurvivalAnalysis(
            alphas=np.append(path, lambdas[-1]),
            l1_ratio=alpha,
            penalty_factor=penalty_factor,
            tol=tol,
            max_iter=10**6,
        ).fit(genes, y)
        coef = model.coef_ / scaler.scale_[:, None] if standardize else model.coef_
        fits.append({"lambdas": model.alphas_[::steps], "coef": coef[:, ::steps]})
        if len(fits[-1]["lambdas"]) == len(lambdas):
            break
    return max(fits, key=lambda fit: len(fit["lambdas"]))


def fit_cox(x: Any, time: Any, event: Any, *, ties: str, tol: float = 1e-14) -> Any:
    model = CoxPHSurvivalAnalysis(ties=ties, tol=tol)
    return model.fit(x, Surv.from_arrays(event == 1, time)).coef_


def concordance_index(time: Any, event: Any, risk: Any) -> Any:
    return concordance_index_censored(event == 1, time, risk)[0]


def logrank_test(time: Any, event: Any, group: Any) -> Any:
    statistic, p_value = compare_survival(Surv.from_arrays(event == 1, time), group)
    return {"statistic": statistic, "p_value": p_value}


def kaplan_meier(time: Any, event: Any) -> Any:
    times, survival = kaplan_meier_estimator(event == 1, time)
    return {"time": times, "survival": survival}
