"""Experiments that show where even a matched glmnet run is not the optimum, and why."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from parity.checks import glmnet
from parity.checks.paths import PathPair
from parity.comparison.evidence import Measurement
from parity.comparison.judge import Judge
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Cause, Trial
from parity.report.document import number
from python_impl.inputs.tables import Data, Floats
from python_impl.results import CoxnetPath

_CEILING = 30.0
_LIMIT = TOLERANCES["coefficient"].limit


@dataclass(frozen=True)
class Shortfall:
    """Penalties at which R, and not the other side, has been shown to be off."""

    cause: Cause
    penalties: Data
    """A mask over those of the pair."""
    evidence: str


def shortfalls(
    pair: PathPair, reference: CoxnetPath, looser: Callable[[], PathPair]
) -> list[Shortfall]:
    """Account for the penalties at which `pair` is apart, each by one cause at most.

    `reference` is the R side of `pair`, and `looser` makes the same pair at a looser threshold.
    """
    reported = reference.deviance_ratio[np.isin(reference.lambdas, pair.theirs.lambdas)]
    experiments: list[Callable[[Data], Shortfall]] = [
        lambda left: _diverged(left, reported, reference.warnings),
        lambda left: _capped(left, pair, reported),
        lambda left: _unconverged(left, pair, looser()),
    ]
    left, found = pair.apart, []
    for experiment in experiments:
        if left.any() and (shortfall := experiment(left)).penalties.any():
            found.append(shortfall)
            left = left & ~shortfall.penalties
    return found


def set_aside(trial: Trial, pair: PathPair, found: list[Shortfall]) -> PathPair:
    """Leave those penalties to the judge, which must already have certified Python at them."""
    kept = np.ones(pair.ours.lambdas.size, dtype=bool)
    for shortfall in found:
        kept &= ~shortfall.penalties
    if not (kept & ~pair.apart).any():
        return pair
    for shortfall in found:
        part = pair.at(shortfall.penalties)
        off = trial.measure("coefficient", "coefficients left to the judge", part.errors)
        evidence = (
            f"At {part.ours.lambdas.size} of the penalties R is up to {number(part.worst)} from "
            f"Python. {shortfall.evidence} There the judge certifies Python, whose objective is no "
            f"worse, and finds R's violation to be up to "
            f"{number(part.theirs.score.violation.max())} of λ."
        )
        trial.explain(shortfall.cause, evidence, off)
    return pair.at(kept)


def explain_shifted_grid(
    trial: Trial,
    judge: Judge,
    paths: Sequence[CoxnetPath],
    gap: Measurement,
    names: Sequence[str] = ("Python", "R"),
) -> bool:
    """Account for grids that differ by a factor, if the judge can rebuild the start of each.

    Python's must be that of its own first fit, which the caller has had certified.
    """
    if judge.factor.all():
        return False
    shared = min(path.lambdas.size for path in paths)
    steps = [path.lambdas[:shared] / path.lambdas[0] for path in paths]
    errors, findings = [np.abs(steps[0] / steps[1] - 1).max()], []
    for name, path in zip(names, paths, strict=True):
        starts = _starts(judge, path, known_faults=name != "Python")
        misses = {start: abs(value / path.lambdas[0] - 1) for start, value in starts.items()}
        start = min(misses, key=misses.__getitem__)
        errors.append(misses[start])
        findings.append(f"{name}'s first penalty from {start} to {number(errors[-1])}")
    if not np.max(errors) <= gap.limit:
        return False
    evidence = (
        f"The grids are {number(gap.worst)} apart, and spaced alike to {number(errors[0])}. The "
        f"judge gets {findings[0]}, and {findings[1]}."
    )
    trial.explain(glmnet.SHIFTED_GRID, evidence, gap)
    return True


def _starts(judge: Judge, path: CoxnetPath, known_faults: bool) -> dict[str, float]:
    """The first penalty that each fit of the unpenalised genes would give."""
    problem = judge.problem
    own = np.asarray(problem.x.genes.align(path.coef, "coef"))[:, :1] * (judge.factor == 0)[:, None]
    fits = {"the exact fit": judge.unpenalised_fit}
    if np.abs((own - judge.unpenalised_fit)[:, 0] * judge.sd).max() <= _LIMIT:
        fits["its own first fit"] = own
    if known_faults:
        fits["the fit with Efron ties"] = Judge(replace(problem, ties="efron")).unpenalised_fit
        fits["no fit at all"] = 0 * own
    return {name: judge.entry_penalty(fit) for name, fit in fits.items()}


def _diverged(left: Data, reported: Floats, warnings: tuple[str, ...]) -> Shortfall:
    """By R's own account, so that no convention of the judge's comes into it."""
    is_last = np.arange(left.size) == left.size - 1
    gave_up = bool(re.search(glmnet.NOT_CONVERGED, " ".join(warnings)))
    evidence = (
        f"R itself gives that fit a deviance ratio of {number(reported[-1])}, worse than no model, "
        "and then gives up."
    )
    is_absurd = not reported[-1] > -TOLERANCES["deviance"].limit
    return Shortfall(glmnet.DIVERGED, left & is_last & (gave_up and is_absurd), evidence)


def _capped(left: Data, pair: PathPair, reported: Floats) -> Shortfall:
    """Where R's own deviance is that of a capped likelihood, and not that of the true one."""
    judge = pair.judge
    coef = pair.theirs.beta / np.where(judge.sd > 0, judge.sd, 1)[:, None]
    ratio = 1 - judge.deviance(coef, _CEILING) / judge.deviance(0 * coef[:, :1])
    capped, true = np.abs(reported - ratio), np.abs(reported - pair.theirs.score.deviance_ratio)
    shown = left & (capped <= TOLERANCES["deviance"].limit) & (true > 1e3 * capped + 1e-12)
    evidence = (
        f"R's own deviance ratio is up to {number(true[shown].max(initial=0))} from the judge's "
        f"for the same coefficients, and within {number(capped[shown].max(initial=0))} once the "
        f"judge caps the predictor at {_CEILING:g}."
    )
    return Shortfall(glmnet.CAPPED_RISK, shown, evidence)


def _unconverged(left: Data, pair: PathPair, looser: PathPair) -> Shortfall:
    """Where a looser run is clearly farther. Under a wrong convention it would be just as far."""
    farther = np.zeros(left.size)
    gaps = looser.errors.to_numpy().max(axis=0)[: left.size]
    farther[: gaps.size] = gaps
    shown = left & (farther > 2 * pair.errors.to_numpy().max(axis=0))
    evidence = (
        f"At a looser threshold it is at least twice as far at each, and up to "
        f"{number(farther[shown].max(initial=0))}."
    )
    return Shortfall(glmnet.UNCONVERGED, shown, evidence)
