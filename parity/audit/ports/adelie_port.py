# mypy: disable-error-code="import-not-found, import-untyped"
"""adelie's grpnet with its Cox family, on scaled genes, without an intercept or an early exit, and
with tight thresholds, along a path as dense as glmnet's."""

from typing import Any

import adelie
import numpy as np


def fit_coxnet(
    x: Any,
    time: Any,
    event: Any,
    *,
    lambdas: Any,
    alpha: float,
    ties: str,
    standardize: bool,
    weights: Any = None,
    offset: Any = None,
    strata: Any = None,
    start: Any = None,
    tol: float = 1e-18,
) -> Any:
    varies = np.ptp(x, axis=0) > 0
    centred = (x - np.average(x, axis=0, weights=weights))[:, varies]
    scale = np.sqrt(np.average(centred**2, axis=0, weights=weights)) if standardize else 1
    entry = np.zeros(len(x)) if start is None else start
    family = adelie.glm.cox(
        entry, time, event.astype(float), strata=strata, weights=weights, tie_method=ties
    )
    # A path solver relies on small steps, so seven penalties are put between each two.
    path = np.append(np.geomspace(lambdas[:-1], lambdas[1:], 8, endpoint=False).T, lambdas[-1])
    state = adelie.grpnet(
        np.asfortranarray(centred / scale),
        family,
        alpha=alpha,
        offsets=offset,
        lmda_path=path,
        tol=tol,
        irls_tol=tol,
        # Ridge on wide data uses up any number of passes at its first step, and then goes on.
        max_iters=10**7 if alpha else 10**5,
        intercept=False,
        early_exit=False,
        progress_bar=False,
    )
    coef = np.zeros((x.shape[1], len(state.lmdas)))
    coef[varies] = (state.betas.toarray() / scale).T
    return {"lambdas": state.lmdas[::8], "coef": coef[:, ::8]}
