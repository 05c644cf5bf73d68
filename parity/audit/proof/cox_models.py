"""Correct ports of the Cox models, written plainly from their definitions. They share no code with
survparity, so faults that are planted in them look like anybody's."""

from math import erfc
from typing import Any

import numpy as np


class Likelihood:
    """Minus the log partial likelihood, from a table with a row for each death's risk set."""

    def __init__(
        self,
        time: Any,
        event: Any,
        ties: str,
        weights: Any = None,
        offset: Any = None,
        strata: Any = None,
        start: Any = None,
    ) -> None:
        ones = np.ones(len(time))
        self.weights = ones if weights is None else weights
        self.offset = 0 * ones if offset is None else offset
        strata, start = ones if strata is None else strata, -ones if start is None else start
        self.dead = np.flatnonzero(event == 1)
        when, together = time[self.dead, None], strata == strata[self.dead, None]
        at_risk = together & (time >= when) & (start < when)
        tied = together & (time == when) & (event == 1)
        earlier = (tied & (np.arange(len(time)) < self.dead[:, None])).sum(axis=1)
        removed = earlier / tied.sum(axis=1) if ties == "efron" else 0 * earlier
        self.members = (at_risk - removed[:, None] * tied) * self.weights
        self.share = tied @ self.weights / tied.sum(axis=1)
        self.saturated = self.share @ np.log(tied @ self.weights * (1 - removed))

    def at(self, x: Any, coef: Any) -> Any:
        """The value, the gradient, and a function that gives the Hessian of some genes."""
        eta = x @ coef + self.offset
        top = np.where(self.members > 0, eta, -np.inf).max(axis=1)
        chance = self.members * np.exp(np.minimum(eta - top[:, None], 0))
        sums = chance.sum(axis=1)
        chance /= sums[:, None]
        expected, died = self.share @ chance, self.weights[self.dead]

        def hessian(genes: Any) -> Any:
            means = chance @ x[:, genes]
            return (x[:, genes].T * expected) @ x[:, genes] - (means.T * self.share) @ means

        value = self.share @ (np.log(sums) + top) - died @ eta[self.dead]
        return value, expected @ x - died @ x[self.dead], hessian

    def deviance(self, x: Any, coef: Any) -> Any:
        return 2 * (self.at(x, coef)[0] - self.saturated)


def minimise(likelihood: Any, x: Any, coef: Any, lasso: Any, ridge: Any, limit: float) -> Any:
    """Newton steps on the genes in the model, which others join one at a time."""

    def objective(at: Any) -> Any:
        return likelihood.at(x, at)[0] + lasso @ np.abs(at) + ridge @ at**2 / 2

    limit = max(limit, 1e-11)
    for _ in range(5000):
        _, gradient, hessian = likelihood.at(x, coef)
        gradient, active = gradient + ridge * coef, (coef != 0) | (lasso == 0)
        pull = gradient + lasso * np.where(active, np.sign(coef), -np.sign(gradient))
        inside, outside = np.abs(pull * active).max(), (np.abs(gradient) - lasso) * ~active
        if max(inside, outside.max()) <= limit:
            break
        active[outside.argmax()] |= outside.max() > 100 * inside or inside <= limit
        step = np.zeros_like(coef)
        step[active] = -np.linalg.lstsq(hessian(active) + np.diag(ridge[active]), pull[active])[0]
        turns = (coef * step < 0) & (lasso > 0)
        to_zero = np.where(turns, -coef / np.where(turns, step, 1), np.inf)
        length, before = min(1, to_zero.min()), objective(coef)
        while not objective(coef + length * step) <= before + 1e-9 and length > 1e-9:
            length /= 2
        coef = np.where(length == to_zero, 0, coef + length * step)
    return coef


def fit_cox(
    x: Any,
    time: Any,
    event: Any,
    *,
    ties: str,
    weights: Any = None,
    offset: Any = None,
    strata: Any = None,
    start: Any = None,
) -> Any:
    likelihood = Likelihood(time, event, ties, weights, offset, strata, start)
    x = x - x.mean(axis=0)
    ranks = [np.linalg.matrix_rank(x[:, : gene + 1], tol=1e-9) for gene in range(x.shape[1])]
    kept = np.diff([0, *ranks]) > 0
    none, (coef, se) = np.zeros(kept.sum()), np.full((2, x.shape[1]), np.nan)
    coef[kept] = minimise(likelihood, x[:, kept], none, none, none, 1e-10)
    value, _, hessian = likelihood.at(x[:, kept], coef[kept])
    se[kept] = np.sqrt(np.abs(np.diag(np.linalg.pinv(hessian(none == 0), rcond=1e-30))))
    wald = np.array([erfc(abs(z) / 2**0.5) for z in coef / se])
    return {"coef": coef, "se": se, "p_value": wald, "log_likelihood": -value}


def fit_coxnet(
    x: Any,
    time: Any,
    event: Any,
    *,
    alpha: float = 1.0,
    lambdas: Any = None,
    ties: str = "breslow",
    standardize: bool = True,
    weights: Any = None,
    offset: Any = None,
    strata: Any = None,
    start: Any = None,
    n_lambdas: int = 100,
    lambda_min_ratio: float | None = None,
    tol: float = 1e-9,
) -> Any:
    likelihood = Likelihood(time, event, ties, weights, offset, strata, start)
    total, varies = likelihood.weights.sum(), np.ptp(x, axis=0) > 0
    centred = (x - np.average(x, axis=0, weights=weights)) * varies
    variance = np.average(centred**2, axis=0, weights=weights)
    scale = np.where(varies & standardize, np.sqrt(variance), 1)
    genes, beta = centred / scale, np.zeros(x.shape[1])
    grid, null = lambdas, likelihood.deviance(genes, beta)
    if grid is None:
        largest = np.abs(likelihood.at(genes, beta)[1]).max() / total / max(alpha, 1e-3)
        ratio = lambda_min_ratio or (1e-2 if x.shape[0] < x.shape[1] else 1e-4)
        grid = largest * ratio ** np.linspace(0, 1, n_lambdas)
    path, explained = [], []
    for penalty in grid:
        strength = np.full(beta.size, penalty * total)
        lasso, ridge = strength * alpha, strength * (1 - alpha)
        beta = minimise(likelihood, genes, beta, lasso, ridge, tol * penalty * total)
        path.append(beta / scale)
        explained.append(1 - likelihood.deviance(genes, beta) / null)
        is_level = len(path) > 4 and explained[-1] - explained[-5] < 1e-3 * explained[-1]
        if lambdas is None and (is_level or (len(path) > 4 and explained[-1] > 0.99)):
            break
    return {"lambdas": grid[: len(path)], "coef": np.transpose(path)}


def cv_coxnet(
    x: Any,
    time: Any,
    event: Any,
    *,
    folds: Any,
    alpha: float = 1.0,
    lambdas: Any = None,
    convention: str = "current",
    n_lambdas: int = 100,
    lambda_min_ratio: float | None = None,
) -> Any:
    options = {"alpha": alpha, "lambdas": lambdas, "n_lambdas": n_lambdas}
    options["lambda_min_ratio"] = lambda_min_ratio
    whole = fit_coxnet(x, time, event, **options)
    grid, everyone, scores, sizes = whole["lambdas"], Likelihood(time, event, "breslow"), [], []
    for fold in np.unique(folds):
        rows = folds != fold
        fit = fit_coxnet(x[rows], time[rows], event[rows], **options)
        coef = np.array([np.interp(-grid, -fit["lambdas"], gene) for gene in fit["coef"]])
        training = Likelihood(time[rows], event[rows], "breslow")
        added = [everyone.deviance(x, one) - training.deviance(x[rows], one) for one in coef.T]
        sizes.append((~rows).sum() if convention == "current" else event[~rows].sum())
        scores.append(np.array(added) / sizes[-1])
    mean = np.average(scores, axis=0, weights=sizes)
    se = np.sqrt(np.average((scores - mean) ** 2, axis=0, weights=sizes) / (len(sizes) - 1))
    best = mean.argmin()
    return {
        "lambdas": grid,
        "cv_mean": mean,
        "cv_se": se,
        "lambda_min": grid[best],
        "lambda_1se": grid[mean <= mean[best] + se[best]].max(),
    }


def nested_cv_coxnet(
    x: Any,
    time: Any,
    event: Any,
    *,
    outer_folds: Any,
    inner_labels: Any,
    n_lambdas: int,
    lambda_min_ratio: float,
) -> Any:
    risk = np.empty(len(x))
    cut: dict[str, Any] = {"n_lambdas": n_lambdas, "lambda_min_ratio": lambda_min_ratio}
    for fold, inner in zip(np.unique(outer_folds), inner_labels.T, strict=True):
        train = outer_folds != fold
        part = x[train], time[train], event[train]
        chosen = cv_coxnet(*part, folds=inner[train], **cut)["lambda_min"]
        eta = x @ fit_coxnet(*part, lambdas=[chosen])["coef"][:, 0]
        risk[~train] = eta[~train] - eta[train].mean()
    return risk


def benjamini_hochberg(p: Any) -> Any:
    known = np.flatnonzero(np.isfinite(p))
    order, adjusted = known[np.argsort(-p[known])], np.full(p.size, np.nan)
    raised = p[order] * order.size / np.arange(order.size, 0, -1)
    adjusted[order] = np.minimum(np.minimum.accumulate(raised), 1)
    return adjusted


def cox_filter(x: Any, time: Any, event: Any, subtype: Any, *, fdr: float) -> Any:
    is_member = subtype[:, None] == np.unique(subtype)
    p_value = np.full((x.shape[1], is_member.shape[1]), np.nan)
    for gene, values in enumerate(x.T):
        terms = np.column_stack([is_member[:, 1:], is_member * values[:, None]])
        fit = fit_cox(terms, time, event, ties="efron")
        if (fit["se"] * terms.std(axis=0) < 100).all():
            p_value[gene] = fit["p_value"][-len(is_member.T) :]
    adjusted = np.apply_along_axis(benjamini_hochberg, 0, p_value)
    return {"p_value": p_value, "adjusted_p": adjusted, "selected": adjusted <= fdr}


def ascend(
    x: Any,
    time: Any,
    event: Any,
    tau: Any,
    steps: int,
    step_size: Any,
    standardize: bool,
    subtype: Any,
) -> Any:
    """TGDR's coefficients after 0, 1, 2, ... steps."""
    spread = np.where((np.ptp(x, axis=0) > 0) & standardize, x.std(axis=0, ddof=1), 1)
    scaled, count = (x - x.mean(axis=0)) / spread, subtype.max() + 1
    taus, sizes = np.broadcast_to(tau, count), np.broadcast_to(step_size, count)
    coef = np.zeros((steps + 1, x.shape[1], count))
    for code in range(count):
        own = subtype == code
        likelihood = Likelihood(time[own], event[own], "breslow")
        for step in range(steps):
            slope = -likelihood.at(scaled[own], coef[step, :, code])[1]
            moves = np.abs(slope) >= taus[code] * np.abs(slope).max() * (1 - 1e-12)
            coef[step + 1, :, code] = coef[step, :, code] + sizes[code] * slope * moves
    return coef / spread[:, None]


def fit_cox_tgdr(
    x: Any,
    time: Any,
    event: Any,
    *,
    tau: Any,
    steps: int,
    step_size: Any,
    standardize: bool = True,
    subtype: Any = None,
) -> Any:
    subtype = np.zeros(len(x), dtype=int) if subtype is None else subtype
    return ascend(x, time, event, tau, steps, step_size, standardize, subtype)[steps]


def cv_cox_tgdr(
    x: Any,
    time: Any,
    event: Any,
    *,
    taus: Any,
    steps: int,
    max_steps: int,
    step_size: Any,
    folds: Any,
    subtype: Any = None,
) -> Any:
    subtype = np.zeros(len(x), dtype=int) if subtype is None else subtype

    def losses(path: Any, rows: Any) -> Any:
        return np.array(
            [
                [
                    Likelihood(time[own], event[own], "breslow").at(x[own], one[:, code])[0]
                    for one in path
                ]
                for code, own in enumerate((subtype == np.unique(subtype)[:, None]) & rows)
            ]
        )

    candidates = np.sort(taus)[::-1]
    curves = np.zeros((len(candidates), subtype.max() + 1, max_steps + 1))
    for curve, tau in zip(curves, candidates, strict=True):
        for rows in [folds != 0, *(folds != np.unique(folds)[:, None])]:
            training = x[rows], time[rows], event[rows]
            path = ascend(*training, tau, max_steps, step_size, True, subtype[rows])
            trained = losses(path, rows)
            curve[(np.diff(trained) > 1e-9).any(axis=1)] = np.inf
            if not rows.all():
                curve += (losses(path, folds != 0) - trained) / (~rows).sum() / folds.max()
    total = curves.min(axis=0).sum(axis=0)
    while (best := total[: steps + 1].argmin()) == steps < max_steps:
        steps = min(2 * steps, max_steps)
    picked = curves[:, :, best].round(10).argmin(axis=0)
    chosen = candidates[picked]
    coef = ascend(x, time, event, chosen, best, step_size, True, subtype)[best]
    cv_mean = curves[picked, np.arange(picked.size), : steps + 1].sum(axis=0)
    return {"coef": coef, "tau": chosen, "steps": best, "cv_mean": cv_mean}
