# fit_coxnet: On 48 samples and 2 genes, the port differs in coef. The port returns 1 of 2
# penalties, and matches at those, to 4.31e-6. R has confirmed the expected values.
"""glmstar's CoxNet, on centred genes, with a tight threshold and ten times its default passes,
along a path as dense as glmnet's. Where one gene fixes the order of deaths, it stops converging at
small penalties, warns, and returns the path so far. A sparser or denser path, ten times more passes
and any threshold from 1e-10 to 1e-19 end alike."""

from typing import Any

import numpy as np
import pandas as pd
from glmnet.cox import CoxFamily
from glmnet.paths.coxnet import CoxNet
from glmnet.paths.fastnet import FastNetControl


def fit_coxnet(
    x: Any,
    time: Any,
    event: Any,
    *,
    alpha: float,
    ties: str,
    standardize: bool,
    lambdas: Any,
    penalty_factor: Any = None,
    weights: Any = None,
    offset: Any = None,
    strata: Any = None,
    start: Any = None,
    tol: float = 1e-16,
) -> Any:
    columns = {"weights": weights, "offset": offset, "strata": strata, "start": start}
    given = {name: values for name, values in columns.items() if values is not None}
    ids = {name: name if name in given else None for name in columns}
    # A path solver relies on small steps, so seven penalties are put between each two.
    path = np.append(np.geomspace(lambdas[:-1], lambdas[1:], 8, endpoint=False).T, lambdas[-1])
    model = CoxNet(
        family=CoxFamily(ties, "time", "event", start_id=ids["start"], strata_id=ids["strata"]),
        alpha=alpha,
        lambda_values=path,
        standardize=standardize,
        penalty_factor=penalty_factor,
        weight_id=ids["weights"],
        offset_id=ids["offset"],
        control=FastNetControl(thresh=tol, maxit=10**6),
    ).fit(x - x.mean(axis=0), pd.DataFrame({"time": time, "event": event, **given}))
    return {"lambdas": model.lambda_values_[::8], "coef": model.coefs_[::8].T}


from numpy import array, inf, nan, set_printoptions

x = array([[1.51, 0.556], [-0.067, 0.874], [0.191, -0.002], [-0.258, -0.203], [-1.11, 1.28],
    [-1.35, 0.042], [-0.855, -0.504], [0.297, -0.299], [0.504, 1.87], [0.388, -1.95], [-0.15,
    -1.71], [2.26, 0.217], [-0.389, -0.339], [-0.191, 0.216], [-1.21, -0.931], [1.35, 0.598],
    [-1.13, 2.54], [0.164, -1.67], [1.07, 0.337], [-0.05, -0.536], [-1.29, -0.048], [-0.65,
    -0.977], [-0.78, 0.387], [-0.155, 0.603], [0.052, 0.958], [0.651, -1.08], [-1.52, -1.09],
    [-0.807, -0.722], [-0.971, -1.21], [0.244, -0.031], [0.82, -0.961], [-0.285, -1.51],
    [-0.402, -0.87], [-0.084, -0.094], [1.29, 1.87], [-0.608, -0.742], [-0.104, 0.25], [0.067,
    -1.34], [-0.977, -0.27], [0.236, 0.143], [-1.67, 0.46], [-0.654, -0.259], [-1.51, 0.538],
    [-1.56, 0.943], [-1.49, -1.3], [0.271, 1.75], [-1.26, -0.694], [0.995, -0.772]])
time = array([111.234, 535.648, 414.066, 648.169, 1513.634, 1935.508, 1176.687, 372.522,
    303.055, 340.206, 581.917, 53.28, 738.752, 606.23, 1682.78, 130.88, 1542.649, 425.371,
    172.162, 526.636, 1817.393, 958.77, 1091.736, 584.829, 475.664, 261.762, 2296.275, 1121.587,
    1321.292, 392.744, 221.216, 665.881, 748.406, 544.814, 138.498, 919.377, 555.8, 468.598,
    1329.237, 395.89, 2643.837, 962.609, 2273.437, 2375.657, 2223.989, 382.308, 1765.474,
    185.862])
event = array([1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1])
alpha = 1.0
ties = 'breslow'
standardize = True
lambdas = array([0.0638, 0.0333])
result = fit_coxnet(x, time, event, alpha=alpha, ties=ties, standardize=standardize,
    lambdas=lambdas)


def output(name, first):
    """From a dict, a table, a record, or a bare array."""
    if hasattr(result, "table") and name in result.table:
        return result.table.sort_index()[name]
    if isinstance(result, dict) or name in getattr(result, "columns", ()):
        return result[name]
    return getattr(result, name, result if first else None)


set_printoptions(precision=12)
print("coef from the port:", output("coef", True), sep="\n")
expected = array([[10.183208118837657, 15.60321526613918], [0.0, 0.0]])
print("coef expected:", expected, sep="\n")
print("lambdas from the port:", output("lambdas", False), sep="\n")
expected = array([0.0638, 0.0333])
print("lambdas expected:", expected, sep="\n")
