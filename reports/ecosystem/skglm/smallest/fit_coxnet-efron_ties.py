# fit_coxnet: On 7 samples and 2 genes, the port differs in coefficients by 0.096. Asked for
# Breslow ties, the port matches Efron, to 2.91e-10. R has confirmed the expected values.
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


from numpy import array, inf, nan, set_printoptions

x = array([[1.8, 0.31], [-0.2, 0.7], [0.007, -1.4], [-0.37, -1.9], [-0.28, -0.79], [0.16, 0.17],
    [-0.26, 0.36]])
time = array([256.0, 796.0, 616.0, 256.0, 256.0, 256.0, 256.0])
event = array([1, 1, 0, 0, 0, 0, 1])
lambdas = array([0.0026])
alpha = 1.0
ties = 'breslow'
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
expected = array([[0.6345970171356368], [1.4388448540377339]])
print("coef expected:", expected, sep="\n")
