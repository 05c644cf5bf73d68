# mypy: disable-error-code="import-not-found, import-untyped"
"""skglm's CoxEstimator, one penalty at a time, on genes scaled by StandardScaler, with a tight
tol."""

from typing import Any

import numpy as np
from skglm import CoxEstimator
from sklearn.preprocessing import StandardScaler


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
    scaler = StandardScaler(with_std=standardize).fit(x)
    genes, outcome = scaler.transform(x), np.column_stack([time, event])
    options = {"l1_ratio": alpha, "method": ties, "tol": tol, "max_iter": 500}
    coef = [CoxEstimator(alpha=one, **options).fit(genes, outcome).coef_ for one in lambdas]
    return np.transpose(coef / scaler.scale_ if standardize else coef)
