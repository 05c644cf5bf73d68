"""Find by experiment why a port's answer differs, and ask the judge which side is right."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from parity.audit.experiments import CAUSES, Guess, Scene, guesses
from parity.audit.experiments.registry import Model
from parity.audit.methods import Outputs
from parity.audit.phrasing import ask_port
from parity.audit.port import PortFunction
from parity.audit.process import PortError
from parity.audit.question import Gap, Question
from parity.comparison.trial import NotRunError
from parity.report.document import number

LOOSE = "loose_convergence"
_ITERATIVE = ("fit_coxnet", "cv_coxnet", "nested_cv_coxnet", "fit_cox", "cox_filter")
# A change that shrinks the gap this many times is worth naming, even if it does not close it.
_NEARER = 20
_LEADS = 2
_TIGHTER = (1e-3, 1e-6, 1e-9)
# Below glmnet's tightest practical threshold, a solver is chasing rounding.
_TIGHTEST = 1e-19
# An answer that a tighter tol moves by less than this share of the tolerance had converged.
_SETTLED = 0.01
# Beyond this, an answer that depends on the order of the genes is no sign of a solver's haste.
_LOOSEST = 0.2


@dataclass(frozen=True)
class Diagnosis:
    keys: tuple[str, ...]
    sentence: str
    closes: bool
    """The experiment brought every output within its tolerance."""


@dataclass(frozen=True)
class _Attempt:
    guesses: tuple[Guess, ...]
    outputs: Outputs
    gap: Gap

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(guess.key for guess in self.guesses)

    @property
    def words(self) -> str:
        return ", and ".join(guess.words for guess in self.guesses)


def diagnose(
    question: Question, port: PortFunction, got: Outputs, only: Collection[str] | None = None
) -> Diagnosis | None:
    """Try each known cause, or `only` some: alone, and then on top of those that came nearest."""
    asked, best = question.gap(got), _nearest(question, got, only)
    if best.gap.is_closed:
        return Diagnosis(best.keys, f"{_capital(best.words)}, {_precision(best)}.", closes=True)
    tries_solver = question.method.name in _ITERATIVE and (only is None or LOOSE in only)
    if tries_solver and (found := _tightened(question, port, got, only)):
        return found
    keys, sentences = best.keys, []
    if keys:
        before = f" (from {number(asked.error)})" * bool(np.isfinite(asked.error))
        rest = f"only {_precision(best)}{before}"
        if not best.gap.error:
            rest = f"not in {best.gap.failing[0]}"
        sentences.append(f"{_capital(best.words)}, but {rest}.")
    if tries_solver and (unsteady := _reordered(question, port, got, best.gap)):
        keys, sentences = (*keys, LOOSE), [*sentences, unsteady]
    return Diagnosis(keys, " ".join(sentences), closes=False) if keys else None


def judgement(question: Question, got: Outputs) -> str:
    """Which side is nearer the optimum of the problem that was asked, if it has one."""
    name, expected = question.method.name, question.expected
    if name not in ("fit_coxnet", "fit_cox") or "coef" not in got:
        return ""
    lambdas = expected.get("lambdas", np.zeros(1))
    on_grid = np.shape(got.get("lambdas", lambdas)) == lambdas.shape
    if got["coef"].shape != expected["coef"].shape or not on_grid:
        return ""
    if not np.allclose(got.get("lambdas", lambdas), lambdas, rtol=1e-6, atol=0):
        return ""
    fits = [side["coef"].reshape(-1, lambdas.size) for side in (got, expected)]
    if not (np.isfinite(fits[0]) | np.isnan(fits[1])).all():
        return ""
    with np.errstate(all="ignore"):
        ours, theirs = (question.judge.score(lambdas, np.nan_to_num(fit)) for fit in fits)
    excess = ours.objective - theirs.objective
    other = "R" if not question.coverage or question.coverage.matched else "the certified fit"
    if np.abs(excess).max() < 1e-13:
        return f"The judge finds the port and {other} equally near the optimum."
    nearer = other if excess.max() > -excess.min() else "the port"
    conditions = (
        f", and the port's KKT violation reaches {number(ours.violation.max())} of λ against "
        f"{number(theirs.violation.max())}"
    ) * (name == "fit_coxnet")
    return (
        f"The judge finds {nearer} nearer the optimum: its objective is lower by up to "
        f"{number(np.abs(excess).max())}{conditions}."
    )


def rounding_noise(question: Question, got: Outputs) -> Gap | None:
    """How far the right answer moves with the last digits of the counts, if as far as the port."""
    if "counts" not in question.arguments:
        return None
    gap = question.gap(got)
    for step in (1, 3, 5):
        counts = question.arguments["counts"] * (1 + step * 2.0**-50)
        moved = question.method.compute(question.arguments | {"counts": counts})
        noise = question.gap({name: moved[name] for name in got})
        if set(gap.failing) <= set(noise.failing) and gap.error <= 10 * noise.error:
            return noise
    return None


def title(keys: Collection[str]) -> str:
    return "; ".join(CAUSES[key].title for key in keys)


def _attempts(
    question: Question, got: Outputs, lead: _Attempt, only: Collection[str] | None
) -> Iterator[_Attempt]:
    def apply(chain: tuple[Guess, ...]) -> Outputs:
        model: Model = question.method.compute
        for guess in chain:
            model = guess.change(model)
        return question.trim(model(question.arguments))

    for guess in guesses(Scene(question, got, lead.outputs), only):
        if guess.key in lead.keys:
            continue
        chain = (*lead.guesses, guess)
        try:
            with np.errstate(all="ignore"):
                outputs = guess.edit(lead.outputs) if guess.edit else apply(chain)
                gap = question.gap(got, outputs)
        except (ValueError, KeyError, IndexError):
            # The changed problem has no solution, or the two changes do not fit together.
            continue
        yield _Attempt(chain, outputs, gap)


def _nearest(question: Question, got: Outputs, only: Collection[str] | None) -> _Attempt:
    """The first attempt that closes the gap, or nearly does, or else the method as asked."""
    plain, leads = _Attempt((), question.expected, question.gap(got)), []
    if plain.gap.is_closed:
        return plain
    for attempt in _attempts(question, got, plain, only):
        if attempt.gap.is_closed:
            return attempt
        # A fitted number can mimic any small error, so it counts only if it closes the gap.
        if not attempt.guesses[0].is_fitted and attempt.gap.excess < plain.gap.excess:
            leads.append(attempt)
    leads = sorted(leads, key=lambda one: one.gap.excess)[:_LEADS]
    for lead in leads:
        for attempt in _attempts(question, got, lead, only):
            if attempt.gap.is_closed:
                return attempt
    return leads[0] if leads and _is_much_nearer(leads[0].gap, plain.gap) else plain


def _is_much_nearer(gap: Gap, before: Gap) -> bool:
    """Any finite gap beats an infinite one, as from a stray NaN, so that counts as 1."""
    if np.isinf(before.excess) and gap.error * _NEARER >= 1:
        return False
    return gap.excess * _NEARER < before.excess


def _precision(attempt: _Attempt) -> str:
    return f"to {number(attempt.gap.error)}" if attempt.gap.error else "exactly"


def _tightened(
    question: Question, port: PortFunction, got: Outputs, only: Collection[str] | None
) -> Diagnosis | None:
    own, asked = port.numbers.get("tol", 0), question.gap(got)
    for tol in [own * factor for factor in _TIGHTER if own * factor >= _TIGHTEST]:
        try:
            tight, _ = ask_port(question, port, is_brief=True, tol=tol)
        except (PortError, NotRunError):
            return None
        if tight.keys() != got.keys() or all(np.array_equal(tight[k], got[k]) for k in got):
            continue
        if question.gap(tight, question.expected | got).excess < _SETTLED:
            return None
        best = _nearest(question, tight, only)
        if best.gap.is_closed:
            sentence = (
                f"At its own tol of {number(own)} the port is {number(asked.error)} away. Given "
                f"tol={number(tol)}, {best.words or 'it matches R'}, {_precision(best)}."
            )
            return Diagnosis((*best.keys, LOOSE), sentence, closes=True)
    return None


def _reordered(question: Question, port: PortFunction, got: Outputs, gap: Gap) -> str:
    """An optimum does not depend on the order of the genes, but an unfinished descent does."""
    if not (question.method.uses_glmnet and gap.error < _LOOSEST):
        return ""
    flipped = {
        name: np.ascontiguousarray(value[..., ::-1])
        for name in ("x", "penalty_factor")
        if (value := question.arguments.get(name)) is not None
    }
    try:
        turned = replace(question, arguments=question.arguments | flipped)
        again, _ = ask_port(turned, port, is_brief=True)
    except (PortError, NotRunError):
        return ""
    outputs = question.method.outputs
    again = {k: v[::-1] if v.ndim and "g" in outputs[k].axes else v for k, v in again.items()}
    moved = question.gap(again, question.expected | got)
    if moved.is_closed or not gap.error / 10 <= moved.error < _LOOSEST * 2:
        return ""
    return (
        f"The port is {number(gap.error)} away, and its own answer moves by {number(moved.error)} "
        "when the genes are put in reverse order, as that of a solver that stops early does."
    )


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
