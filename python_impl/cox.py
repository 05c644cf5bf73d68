"""The plain Cox model, as `survival::coxph` fits it."""

import numpy as np
from scipy.special import ndtr

from python_impl.inputs.cox import read_cox
from python_impl.inputs.tables import Axis, Data, Floats, Integers
from python_impl.likelihood.evaluate import Evaluation, evaluate, hessian_rows
from python_impl.likelihood.risk_sets import RiskSets, build_risk_sets
from python_impl.numerics.timefix import merge_close_times
from python_impl.results import ConvergenceError, CoxFit
from python_impl.solver.face import admit, empty_face, members
from python_impl.solver.newton import Penalty, minimise
from python_impl.solver.scaling import scaled_genes

# Per event and standard deviation.
_GRADIENT_TOLERANCE = 1e-12
# At a maximum the next Newton step is minute. On the way to infinity it never shrinks.
_SETTLED = 1e-6


def fit_cox(
    x: Data,
    time: Data,
    event: Data,
    *,
    ties: str = "efron",
    weights: Data = None,
    offset: Data = None,
    strata: Data = None,
    start: Data = None,
) -> CoxFit:
    """Maximise the partial likelihood. The arguments are those of `fit_coxnet`.

    A gene that is constant, or collinear with genes before it, is left out and reported as NaN.

    Raises:
        InputError: An argument cannot be used.
        ConvergenceError: The likelihood has no maximum, because a gene separates the outcome.
    """
    matrix, outcome, ties = read_cox(
        x, time, event, ties=ties, weights=weights, offset=offset, strata=strata, start=start
    )
    rows = np.flatnonzero(outcome.row_weights)
    rows = rows[np.argsort(outcome.time[rows], kind="stable")]
    outcome = merge_close_times(outcome).subset(rows)
    events = outcome.event_weights.sum()
    genes, scale = scaled_genes(matrix.values, rows, outcome.row_weights, True)
    risk = build_risk_sets(outcome, ties, 1 / events)
    null = evaluate(risk, np.zeros(rows.size))

    face = empty_face(*genes.shape)
    admit(face, genes, risk, null, np.arange(len(genes)), np.zeros(len(genes), np.bool_))
    kept = members(face).copy()
    coef, nothing = np.zeros(len(genes)), np.zeros(len(genes))
    best, *_ = minimise(
        genes, risk, face, Penalty(nothing, nothing), kept, coef, _GRADIENT_TOLERANCE
    )
    variance = _variance(genes, risk, best, kept, coef[kept], matrix.genes) / events

    estimate, se = np.full((2, len(genes)), np.nan)
    estimate[kept], se[kept] = coef[kept] * scale[kept], np.sqrt(variance) * scale[kept]
    return CoxFit(
        coef=matrix.genes.label(estimate),
        se=matrix.genes.label(se),
        p_value=matrix.genes.label(2 * ndtr(-np.abs(estimate / se))),
        log_likelihood=float(-events * (best.loss + np.log(events))),
        null_log_likelihood=float(-events * (null.loss + np.log(events))),
    )


def _variance(
    genes: Floats, risk: RiskSets, at: Evaluation, kept: Integers, coef: Floats, names: Axis
) -> Floats:
    """The diagonal of the inverse Hessian, once `at` has proved to be a maximum."""
    information = (hessian_rows(risk, at, genes, kept) @ genes.T)[:, kept]
    curvature, axes = np.linalg.eigh(information)
    # Curvature that is lost in rounding counts as next to none, and its step as huge.
    flat = curvature < 1e-15
    inverse = (axes / np.where(flat, 1e-15, curvature)) @ axes.T
    step = np.abs(inverse @ (genes @ at.gradient)[kept]) + np.abs(
        axes[:, flat] * coef[:, None]
    ).sum(1)
    if not (step <= _SETTLED * np.maximum(np.abs(coef), 1)).all():
        raise ConvergenceError(
            f"The likelihood has no maximum: the coefficient of {names.name(kept[step.argmax()])} "
            "grows without bound, because alone or with other genes it separates the outcome. "
            "Leave it out, or use fit_coxnet"
        )
    return np.diag(inverse)
