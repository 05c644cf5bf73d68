"""Screen genes one at a time for an effect on survival within each subtype (Tian et al., 2015)."""

import numpy as np
from scipy.special import chdtrc, ndtr

from python_impl.cox import fit_cox
from python_impl.inputs.cox_filter import FilterProblem, read_cox_filter, read_score
from python_impl.inputs.tables import Data, Flags, Floats
from python_impl.likelihood.risk_sets import build_risk_sets
from python_impl.numerics.fdr import benjamini_hochberg
from python_impl.numerics.gene_models import Slopes, fit_gene_models, invert
from python_impl.numerics.timefix import merge_close_times
from python_impl.results import ConvergenceError, CoxFilter
from python_impl.solver.scaling import scaled_genes


def cox_filter(
    x: Data, time: Data, event: Data, subtype: Data, *, fdr: float = 0.05, refit: bool = False
) -> CoxFilter:
    """Fit hazard ~ subtype × gene for each gene, and select by each subtype's Wald tests.

    Ties follow Efron. The false discovery rate is held to `fdr` within each subtype. A gene whose
    fit diverges, or that is constant in a subtype, is flagged, has NaN results and is not selected.
    With `refit`, the risk score's coefficients come from one model of a subtype's selected genes.

    Raises:
        InputError: An argument cannot be used, or a subtype has no events or too few samples.
        ConvergenceError: The joint refit has no maximum.
    """
    problem = read_cox_filter(x, time, event, subtype, fdr)
    slopes = _fit_slopes(problem)
    coef, se = slopes.coef.T, np.sqrt(np.diagonal(slopes.covariance))
    p_value = 2 * ndtr(-np.abs(coef / se))
    adjusted = np.apply_along_axis(benjamini_hochberg, 0, p_value)
    selected = adjusted <= problem.fdr
    difference = _test_difference(slopes)
    score_coef = _refit(problem, selected) if refit else np.where(selected, coef, 0.0)
    return CoxFilter(
        subtypes=problem.levels,
        coef=problem.label(coef),
        se=problem.label(se),
        p_value=problem.label(p_value),
        adjusted_p=problem.label(adjusted),
        selected=problem.label(selected),
        difference_p_value=problem.label(difference),
        difference_adjusted_p=problem.label(benjamini_hochberg(difference)),
        diverged=problem.label(np.isnan(coef[:, 0])),
        score_coef=problem.label(score_coef),
        center=problem.label(problem.x.values.mean(axis=0)),
    )


def cox_filter_risk(fit: CoxFilter, x: Data, subtype: Data) -> Data:
    """Score samples by their own subtype's selected genes. Higher means an earlier event.

    Genes are matched by name, and centred on their training means. An empty signature scores 0.
    Raises InputError for a subtype that `fit` has not seen, or if `x` lacks a gene that it needs.
    """
    problem = read_score(fit, x, subtype)
    scores = (problem.x - problem.center) @ problem.coef
    return problem.samples.label(scores[np.arange(len(scores)), problem.subtype])


def _fit_slopes(problem: FilterProblem) -> Slopes:
    # A subtype's own level absorbs its mean, so scaling within subtypes changes no test.
    members = [np.flatnonzero(problem.subtype == code) for code in range(len(problem.levels))]
    parts = [scaled_genes(problem.x.values, rows, np.ones(rows.size), True) for rows in members]
    genes = np.hstack([scaled for scaled, _ in parts])
    scale = np.array([factor for _, factor in parts])
    rows = np.concatenate(members)
    risk = build_risk_sets(merge_close_times(problem.outcome).subset(rows), "efron")
    fit = fit_gene_models(risk, genes, problem.subtype[rows], np.flatnonzero(scale.all(axis=0)))
    return Slopes(fit.coef * scale, fit.covariance * scale * scale[:, None])


def _test_difference(slopes: Slopes) -> Floats:
    """The Wald test that all subtypes have the first one's slope."""
    coef, covariance = slopes
    if len(coef) == 1:
        return np.full(coef.shape[1], np.nan)
    gaps = coef[1:] - coef[0]
    with_gaps = covariance[1:] - covariance[0]
    precision = invert(with_gaps[:, 1:] - with_gaps[:, :1], 0)
    return chdtrc(len(gaps), np.einsum("ig,ijg,jg->g", gaps, precision, gaps))


def _refit(problem: FilterProblem, selected: Flags) -> Floats:
    coef = np.zeros(selected.shape)
    for code in np.flatnonzero(selected.any(axis=0)).tolist():
        rows, genes = problem.subtype == code, selected[:, code]
        refusal = ConvergenceError(problem.refusal_to_refit(code, genes.sum()))
        if genes.sum() >= rows.sum():
            raise refusal
        outcome = problem.outcome.subset(rows)
        try:
            joint = fit_cox(problem.x.values[np.ix_(rows, genes)], outcome.time, outcome.event)
        except ConvergenceError:
            raise refusal from None
        coef[genes, code] = np.nan_to_num(joint.coef)
    return coef
