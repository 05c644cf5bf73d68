"""Minimise the penalised Cox loss over a working set of genes, at one penalty.

While no coefficient changes sign the objective is smooth, so each step is a Newton step on the
face. It stops at each coefficient that reaches zero and goes on without it. Secant pairs (L-BFGS)
make up for the age of the face's Hessian, which is taken anew once slow steps have cost as much.
"""

from typing import NamedTuple

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.likelihood.evaluate import Evaluation, evaluate
from python_impl.likelihood.risk_sets import RiskSets
from python_impl.runtime.jit import compiled, subroutine
from python_impl.solver.face import (
    IS_WIDE,
    SIZE,
    SLOW_STEPS,
    Face,
    admit,
    clear,
    members,
    release,
    solve,
)
from python_impl.solver.vectors import add_scaled, combine, dot, project, take

MAX_STEPS = 2000
_SECANT_PAIRS = 12
# A gene waits outside the face while its violation is under this share of the worst.
_ENTRY_SHARE = 0.1
# A step is slow if it leaves more than this share of the violation.
_SLOW = 0.05
# A new Hessian costs about as much as one step for each this many genes.
_GENES_PER_STEP = 16


class Penalty(NamedTuple):
    """Gene j costs lasso[j] |β| + ridge[j] β² / 2."""

    lasso: Floats
    ridge: Floats


class _Secants(NamedTuple):
    """Rings of past steps and of the changes in gradient that they made, in face order."""

    steps: Floats
    changes: Floats
    stored: Integers


@compiled
def minimise(
    x: Floats,
    risk: RiskSets,
    face: Face,
    penalty: Penalty,
    working: Integers,
    coef: Floats,
    tolerance: float,
) -> tuple[Evaluation, Floats, float]:
    """Improve `coef` in place. Returns its evaluation, gradient and worst KKT violation.

    The last two are of `working`, which must hold the face and every non-zero gene. The violation
    is above `tolerance` only if no more progress could be made.
    """
    eta = combine(x, working, take(coef, working))
    point = evaluate(risk, eta)
    # Indexed by gene, and defined on the working set only.
    slope, step = np.empty(coef.size), np.empty(coef.size)
    shape = (_SECANT_PAIRS, working.size)
    secants = _Secants(np.empty(shape), np.empty(shape), np.zeros(1, np.int64))
    before, worst = np.empty(0), np.inf
    for steps in range(MAX_STEPS + 1):
        previous, gradient = worst, project(x, working, point.gradient)
        worst = _fill_slope(gradient, penalty, working, coef, slope)
        if not worst > tolerance or steps == MAX_STEPS:
            break
        _remember(secants, members(face), step, slope, before)
        face.counters[SLOW_STEPS] += worst > _SLOW * previous
        if _revise(face, x, risk, point, eta, penalty, working, coef, slope, worst):
            secants.stored[0] = 0
        kept = _fill_step(face, x, secants, penalty, working, coef, slope, step)
        before = take(slope, members(face) if kept else working[:0])
        point, length = _search(x, risk, penalty, working, coef, slope, step, eta, point)
        if length == 0:
            if face.counters[SLOW_STEPS] == 0:
                break
            face.counters[SLOW_STEPS] = MAX_STEPS * coef.size
    return point, gradient, worst


@subroutine
def _fill_slope(
    gradient: Floats, penalty: Penalty, working: Integers, coef: Floats, slope: Floats
) -> float:
    """The subgradient nearest to zero, whose entries are the KKT violations. Returns the worst."""
    worst = 0.0
    for w, gene in enumerate(working):
        value, lasso = gradient[w], penalty.lasso[gene]
        if coef[gene]:
            value += penalty.ridge[gene] * coef[gene] + np.copysign(lasso, coef[gene])
        else:
            value -= min(max(value, -lasso), lasso)
        slope[gene] = value
        worst = max(worst, abs(value)) if value == value else np.inf
    return worst


@subroutine
def _remember(
    secants: _Secants, genes: Integers, step: Floats, slope: Floats, before: Floats
) -> None:
    """Keep the last step if it stayed on the face, which `before` is empty to deny."""
    slot = secants.stored[0] % _SECANT_PAIRS
    for i in range(before.size):
        secants.steps[slot, i] = step[genes[i]]
        secants.changes[slot, i] = slope[genes[i]] - before[i]
    curved = dot(secants.steps[slot, : before.size], secants.changes[slot]) > 0
    secants.stored[0] = secants.stored[0] + 1 if curved else 0


@subroutine
def _revise(
    face: Face,
    x: Floats,
    risk: RiskSets,
    point: Evaluation,
    eta: Floats,
    penalty: Penalty,
    working: Integers,
    coef: Floats,
    slope: Floats,
    worst: float,
) -> bool:
    """Make the face hold the genes that should move. Says whether it changed."""
    wanted, required = np.empty(working.size, np.int64), np.empty(working.size, np.bool_)
    staying, worst_inside, has_ridge = 0, 0.0, False
    for gene in members(face):
        face.contains[gene] = coef[gene] != 0 or slope[gene] != 0
        wanted[staying], required[staying] = gene, True
        staying += face.contains[gene]
        worst_inside = max(worst_inside, abs(slope[gene]))
    count, selected = staying, 0
    # A violation smaller than the face's own error may vanish with it.
    bar = max(worst_inside, _ENTRY_SHARE * worst)
    for gene in working:
        violation = abs(slope[gene])
        has_ridge |= penalty.ridge[gene] > 0
        selected += coef[gene] != 0
        enters = violation > bar or (violation > 0 and not penalty.lasso[gene])
        if not face.contains[gene] and (coef[gene] or enters):
            # Only a collinear gene that stands out is forced in, which a duplicate never does.
            stands_out = violation == worst and violation > 2 * worst_inside
            worst_inside = worst if stands_out else worst_inside
            wanted[count], required[count] = gene, stands_out or coef[gene] != 0
            count += 1
    wide = (count if has_ridge else selected) > face.capacity
    cost = min(count, x.shape[1]) // _GENES_PER_STEP
    if face.counters[SLOW_STEPS] > cost or (wide and not face.counters[IS_WIDE]):
        clear(face, risk, point, eta, penalty.ridge, wide)
        admit(face, x, risk, point, wanted[:count], required[:count])
        return True
    changed = release(face, x)
    if count > staying:
        anchor = evaluate(risk, face.anchor)
        admit(face, x, risk, anchor, wanted[staying:count], required[staying:count])
    return changed or face.counters[SIZE] > staying


@subroutine
def _direction(face: Face, x: Floats, secants: _Secants, slope: Floats) -> Floats:
    """The L-BFGS estimate of the inverse Hessian times the slope, in face order."""
    vector = take(slope, members(face))
    size, end = vector.size, secants.stored[0]
    first = max(0, end - _SECANT_PAIRS)
    weight, curvature = np.empty(_SECANT_PAIRS), np.empty(_SECANT_PAIRS)
    for pair in range(end - 1, first - 1, -1):
        slot = pair % _SECANT_PAIRS
        step, change = secants.steps[slot, :size], secants.changes[slot, :size]
        curvature[slot] = dot(step, change)
        weight[slot] = dot(step, vector) / curvature[slot]
        add_scaled(vector, -weight[slot], change)
    solve(face, x, vector)
    for pair in range(first, end):
        slot = pair % _SECANT_PAIRS
        step, change = secants.steps[slot, :size], secants.changes[slot, :size]
        add_scaled(vector, weight[slot] - dot(change, vector) / curvature[slot], step)
    return vector


@subroutine
def _fill_step(
    face: Face,
    x: Floats,
    secants: _Secants,
    penalty: Penalty,
    working: Integers,
    coef: Floats,
    slope: Floats,
    step: Floats,
) -> bool:
    """Minimise the quadratic model without changing a sign. Says whether the face was kept."""
    for gene in working:
        step[gene] = 0.0
    remaining, kept = 1.0, True
    while True:
        genes, uphill = members(face), _direction(face, x, secants, slope)
        reach, nearest = np.empty(genes.size), remaining
        for i, gene in enumerate(genes):
            inward = uphill[i] * (coef[gene] or -slope[gene]) > 0 and penalty.lasso[gene] > 0
            reach[i] = abs((coef[gene] + step[gene]) / uphill[i]) if inward else np.inf
            nearest = min(nearest, reach[i])
        if nearest < remaining and secants.stored[0]:
            # The secant pairs describe this face alone, and the step is about to leave it.
            secants.stored[0] = 0
            continue
        for i, gene in enumerate(genes):
            face.contains[gene] = reach[i] > nearest
            step[gene] = step[gene] - nearest * uphill[i] if face.contains[gene] else -coef[gene]
        # Along the way the model's slope shrinks in proportion, so it need not be recomputed.
        remaining -= nearest
        if not release(face, x):
            return kept
        kept = False


@subroutine
def _search(
    x: Floats,
    risk: RiskSets,
    penalty: Penalty,
    working: Integers,
    coef: Floats,
    slope: Floats,
    step: Floats,
    eta: Floats,
    point: Evaluation,
) -> tuple[Evaluation, float]:
    """Shorten `step` until it helps, and take it. Returns the new point and the length, or 0."""
    along = combine(x, working, take(step, working))
    descent = bend = 0.0
    for gene in working:
        descent += slope[gene] * step[gene]
        bend += penalty.ridge[gene] * step[gene] ** 2
    penalty_slope = descent - dot(along, point.gradient)
    # Near the optimum the gain is below the rounding of the loss, and only the slope can tell.
    rounding = 1e-12 * (
        abs(point.loss) + np.sqrt(dot(eta, eta) * dot(risk.event_weight, risk.event_weight))
    )
    length = 1.0
    while descent < 0 and length > 1e-30:
        moved = eta.copy()
        add_scaled(moved, length, along)
        trial = evaluate(risk, moved)
        rise = trial.loss - point.loss + length * (penalty_slope + length * bend / 2)
        ascent = dot(along, trial.gradient) + penalty_slope + length * bend
        if ascent <= 0 or (rise <= rounding and ascent <= -0.8 * descent):
            add_scaled(eta, length, along)
            for gene in working:
                step[gene] *= length
                coef[gene] += step[gene]
            return trial, length
        guess = descent / (descent - ascent)
        length *= min(guess, 0.5) if guess > 0.1 else 0.1
    return point, 0.0
