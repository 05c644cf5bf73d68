"""Rank genes by a linear model whose variances borrow from all genes (Smyth, 2004)."""

from warnings import warn

import numpy as np
import scipy
from scipy.special import digamma, polygamma, stdtr

from python_impl.inputs.moderated_t import read_linear_model
from python_impl.inputs.tables import Data, Floats
from python_impl.numerics.fdr import benjamini_hochberg
from python_impl.numerics.linear_model import factor_design, fit_last_column
from python_impl.results import ModeratedT

# In estimating the prior, no variance counts as less than this share of the median one.
_VARIANCE_FLOOR = 1e-5


def moderated_t(
    expression: Data, design: Data, *, coef: int | str = -1, weights: Data = None
) -> ModeratedT:
    """Test one column of `design` in every gene, as limma's `lmFit`, `eBayes` and `topTable` do.

    `expression` is `voom`'s result, whose weights are then used, or samples × genes log values.
    `design` is a numeric model matrix, and `coef` the name or position of the column to test.
    `weights`, samples × genes, are inverse variances.
    Raises InputError if that column is redundant, or the design leaves no replication.
    """
    problem = read_linear_model(expression, design, coef=coef, weights=weights)
    values = problem.expression.values
    kept = factor_design(problem.design).kept
    problem.require_estimable(problem.tested in kept)
    tested_last = sorted(kept, key=lambda column: column == problem.tested)
    log_fc, unscaled_se, squares = fit_last_column(
        problem.design[:, tested_last], values, problem.weights
    )
    residual_df = len(values) - len(kept)
    variance = squares / residual_df
    warnings: tuple[str, ...] = ()
    if exact := np.count_nonzero(variance == 0):
        warnings = (f"The design fits {exact} genes exactly, which distorts the prior variance.",)
        warn(warnings[0], stacklevel=2)

    prior_df, prior_variance = _fit_prior(variance, residual_df)
    own_share = residual_df / (residual_df + prior_df)
    with np.errstate(divide="ignore", invalid="ignore"):
        t = log_fc / unscaled_se / np.sqrt(own_share * variance + (1 - own_share) * prior_variance)
    p_value = 2 * stdtr(min(residual_df + prior_df, residual_df * t.size), -np.abs(t))
    table = problem.rank_genes(
        np.argsort(-np.abs(t), kind="stable"),
        log_fc=log_fc,
        mean_expression=values.mean(axis=0),
        t=t,
        p_value=p_value,
        adjusted_p=benjamini_hochberg(p_value),
    )
    return ModeratedT(
        table=table,
        residual_df=residual_df,
        prior_df=prior_df,
        prior_variance=prior_variance,
        warnings=warnings,
    )


def _fit_prior(variance: Floats, df: int) -> tuple[float, float]:
    """The degrees of freedom and scale of the F distribution with the log variances' moments."""
    if variance.size == 1:
        return 0.0, float(variance[0])
    floored = np.maximum(variance, _VARIANCE_FLOOR * (np.median(variance) or 1))
    logs = np.log(floored)
    excess = logs.var(ddof=1) - polygamma(1, df / 2)
    if excess <= 0:
        return np.inf, float(floored.mean())
    # The trigamma function lies between 1/x and 1/x + 1/x².
    bracket = 0.5 / excess, 2 / excess + 2 / np.sqrt(excess)
    half = scipy.optimize.brentq(lambda x: polygamma(1, x) - excess, *bracket, xtol=1e-300)
    bias = digamma(df / 2) - np.log(df / 2) - digamma(half) + np.log(half)
    return 2 * half, float(np.exp(logs.mean() - bias))
