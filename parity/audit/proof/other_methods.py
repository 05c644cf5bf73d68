"""Correct ports of the other methods, written plainly from their definitions. They share no code
with survparity, so faults that are planted in them look like anybody's."""

from typing import Any

import numpy as np
from scipy import optimize, special, stats


def concordance_index(time: Any, event: Any, risk: Any) -> Any:
    later = (time[:, None] < time) | ((time[:, None] == time) & (event == 0))
    pairs = later & (event[:, None] == 1)
    return ((risk[:, None] > risk) + 0.5 * (risk[:, None] == risk))[pairs].mean()


def roc_auc(label: Any, score: Any) -> Any:
    cases, controls = score[label == 1, None], score[label == 0]
    return (cases > controls).mean() + 0.5 * (cases == controls).mean()


def logrank_test(time: Any, event: Any, group: Any) -> Any:
    deaths, members = np.unique(time[event == 1])[:, None], np.eye(group.max() + 1)[group]
    at_risk, dying = (time >= deaths) @ members, ((time == deaths) & (event == 1)) @ members
    total, died = at_risk.sum(axis=1), dying.sum(axis=1)
    share, spread = at_risk / total[:, None], died * (total - died) / np.maximum(total - 1, 1)
    expected = died @ share
    excess = dying.sum(axis=0) - expected
    covariance = np.diag(spread @ share) - (share.T * spread) @ share
    statistic = excess[1:] @ np.linalg.solve(covariance[1:, 1:], excess[1:])
    return {"statistic": statistic, "p_value": stats.chi2.sf(statistic, excess.size - 1)}


def kaplan_meier(time: Any, event: Any) -> Any:
    times = np.unique(time)[:, None]
    alive, died = (time >= times).sum(axis=1), (time == times) @ event
    survival = np.cumprod(1 - died / alive)
    log_se = np.sqrt(np.cumsum(died / alive / np.where(alive > died, alive - died, np.nan)))
    lower = survival * np.exp(-stats.norm.ppf(0.975) * log_se)
    return {"survival": survival, "se": survival * log_se, "lower": lower}


def sample_similarity(x: Any, *, similarity: str) -> Any:
    if similarity == "hoeffding":
        raise NotImplementedError
    return np.corrcoef(stats.rankdata(x, axis=1) if similarity == "spearman" else x)


def others(time: Any, patient: Any) -> Any:
    owner = np.arange(len(time)) if patient is None else patient
    return owner[:, None] != owner


def nearest_neighbor_survival(x: Any, time: Any, *, similarity: str, patient: Any = None) -> Any:
    likeness = sample_similarity(x, similarity=similarity).round(12)
    return time[np.where(others(time, patient), likeness, -np.inf).argmax(axis=1)]


def median_patient_survival(time: Any, *, patient: Any = None) -> Any:
    return [np.median(time[row]) for row in others(time, patient)]


def random_patient_survival(time: Any, *, patient: Any = None) -> Any:
    random, pools = np.random.default_rng(0), [time[row] for row in others(time, patient)]
    errors = [np.abs(pool - own).mean() for pool, own in zip(pools, time, strict=True)]
    drawn = [random.choice(pool) for pool in pools]
    return {"predicted": drawn, "expected_difference": np.mean(errors)}


def lowess(x: Any, y: Any, span: float) -> Any:
    """Cleveland's robust local lines, fitted at points 1% of the range apart and interpolated."""
    order = np.argsort(x, kind="stable")
    x, y, window, trust = x[order], y[order], int(span * len(x) + 1e-7), np.ones(len(x))
    knots = [x[0]]
    while knots[-1] < x[-1]:
        beyond = x[x > knots[-1]]
        knots.append(beyond[beyond <= knots[-1] + 0.01 * np.ptp(x)].max(initial=beyond[0]))
    for _ in range(4):
        heights = []
        for knot in knots:
            distance = np.abs(x - knot)
            reach = distance / np.sort(distance)[window - 1]
            near = np.where(reach <= 0.001, 1, (1 - reach**3) ** 3) * (reach <= 0.999) * trust
            near /= near.sum()
            centre = near @ x
            spread = near @ (x - centre) ** 2
            is_wide = np.sqrt(spread) > 0.001 * np.ptp(x)
            heights.append(near * (1 + is_wide * (knot - centre) * (x - centre) / spread) @ y)
        residual = np.abs(y - np.interp(x, knots, heights))
        size = residual / (6 * np.median(residual))
        trust = np.where(size <= 0.001, 1, (1 - size**2) ** 2) * (size <= 0.999)
    return knots, heights


def voom(counts: Any, design: Any, *, span: float) -> Any:
    millions = np.log2((counts.sum(axis=1, keepdims=True) + 1) / 1e6)
    log_cpm = np.log2(counts + 0.5) - millions
    fitted = design @ np.linalg.lstsq(design, log_cpm)[0]
    sd = np.sqrt(((log_cpm - fitted) ** 2).sum(axis=0) / (len(design) - design.shape[1]))
    seen = counts.sum(axis=0) > 0
    trend = lowess(log_cpm.mean(axis=0)[seen] + millions.mean(), np.sqrt(sd[seen]), span)
    return {"log_cpm": log_cpm, "weights": np.interp(fitted + millions, *trend) ** -4}


def moderated_t(expression: Any, design: Any, *, weights: Any = None) -> Any:
    weights = np.ones_like(expression) if weights is None else weights
    inverse = np.linalg.inv(np.einsum("ig,ia,ib->gab", weights, design, design))
    coef = np.einsum("gab,bg->ag", inverse, design.T @ (weights * expression))
    df = len(design) - design.shape[1]
    variance = (weights * (expression - design @ coef) ** 2).sum(axis=0) / df
    logs = np.log(variance) - special.digamma(df / 2) + np.log(df / 2)
    excess = logs.var(ddof=1) - special.polygamma(1, df / 2)
    prior_df, posterior = np.inf, variance.mean()
    if excess > 0:
        half = optimize.brentq(lambda v: special.polygamma(1, v) - excess, 1e-9, 1e12, xtol=1e-15)
        prior, prior_df = np.exp(logs.mean() + special.digamma(half) - np.log(half)), 2 * half
        posterior = (prior_df * prior + df * variance) / (prior_df + df)
    t = coef[-1] / np.sqrt(inverse[:, -1, -1] * posterior)
    p_value = 2 * stats.t.sf(np.abs(t), min(df + prior_df, df * t.size))
    adjusted = stats.false_discovery_control(p_value)
    return {"t": t, "log_fc": coef[-1], "p_value": p_value, "adjusted_p": adjusted}


def tmm_factors(counts: Any) -> Any:
    counts = counts[:, counts.any(axis=0)]
    sizes, logs = counts.sum(axis=1), []
    upper = np.quantile(counts, 0.75, axis=1) / sizes
    typical = np.abs(upper - upper.mean()).argmin()
    base = typical if np.median(upper) > 1e-20 else np.sqrt(counts).sum(axis=1).argmax()
    for sample in range(len(counts)):
        pair = counts[[sample, base]][:, (counts[sample] > 0) & (counts[base] > 0)]
        shares = pair / sizes[[sample, base], None]
        ratio, kept = np.log2(shares[0] / shares[1]), True
        for values, trim in [(ratio, 0.3), (np.log2(shares).sum(axis=0), 0.05)]:
            ranks, cut = stats.rankdata(values), int(values.size * trim)
            kept &= (ranks >= cut + 1) & (ranks <= values.size - cut)
        precision = 1 / ((1 - shares) / pair).sum(axis=0)
        logs.append(np.average(ratio[kept], weights=precision[kept]) if sample != base else 0)
    return 2 ** (np.array(logs) - np.mean(logs))


def quantile_normalize(x: Any) -> Any:
    present, grid = [row[np.isfinite(row)] for row in x], np.linspace(0, 1, x.shape[1])
    target = np.mean([np.quantile(values, grid) for values in present], axis=0)
    places = stats.rankdata(x, "average", axis=1, nan_policy="omit") - 1
    return np.interp(places / (np.isfinite(x).sum(axis=1, keepdims=True) - 1), grid, target)


def scale_genes(x: Any, reference: Any = None) -> Any:
    source = x if reference is None else reference
    sd = np.where(np.ptp(source, axis=0) > 0, source.std(axis=0, ddof=1), np.inf)
    return (x - source.mean(axis=0)) / sd


def integrative_correlation(a: Any, b: Any) -> Any:
    usable = np.flatnonzero((np.ptp(a, axis=0) > 0) & (np.ptp(b, axis=0) > 0))
    both = np.array([np.corrcoef(study[:, usable].T) for study in (a, b)])
    correlation = np.full(a.shape[1], np.nan)
    for row, gene in enumerate(usable):
        correlation[gene] = np.corrcoef(np.delete(both[:, row], row, axis=1))[0, 1]
    return correlation
