# mypy: disable-error-code="import-not-found, import-untyped"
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
