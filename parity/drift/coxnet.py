"""glmnet's paths under two installations, with the judge saying which is nearer the optimum."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np

from parity.checks import glmnet
from parity.checks.glmnet_limits import explain_shifted_grid, shortfalls
from parity.checks.paths import PathPair, judged
from parity.cohorts.settings import Model
from parity.comparison.evidence import Measurement
from parity.comparison.judge import Judge
from parity.comparison.subject import Subject
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Cause, Trial
from parity.drift.duel import NAMES, Duel
from parity.report.document import number
from python_impl.inputs.coxnet import read_coxnet
from python_impl.results import CoxnetPath
from r_reference import GlmnetControl, use_glmnet

Question = tuple[str, str, Callable[[Duel], object]]

LOOSE_DEFAULTS = Cause(
    "loose_defaults",
    "At their defaults the two stop at different points",
    "glmnet stops well before the optimum, at a point that depends on its solver. Run to "
    "convergence, with conventions aligned and known faults worked round, the two agree.",
)
UNCENTRED = Cause(
    "uncentred",
    "glmnet crawls on genes that are not centred",
    "Adding a constant to a gene changes no Cox model. But where genes are far from zero, as log "
    "expression is, glmnet 5.0 takes far more passes, and stops farther from the optimum.",
)
_EXPERIMENT_PENALTIES = 20


def path_questions(subject: Subject) -> Iterator[Question]:
    def asked(model: Model, name: str, ask: Callable[["Paths"], object]) -> Question:
        def run(duel: Duel) -> None:
            ask(Paths(subject, model, duel))

        return "fit_coxnet", f"{model.name}, {name}", run

    for model in subject.settings.models:
        yield asked(model, "matched", Paths.matched)
        yield asked(model, "as users call R", Paths.as_called)
    first = subject.settings.models[0]
    yield asked(first, "converged, on the automatic grid", Paths.spacing)
    for given, workaround, fault in _faults(subject):
        without = partial(Paths.without, workaround=workaround, fault=fault)
        yield asked(first, f"converged, with {given} as given", without)


def _faults(subject: Subject) -> Iterator[tuple[str, str, Cause]]:
    """Those that the cohort could meet, each with what sets it off and the control against it."""
    if glmnet.has_mixed_ties(subject):
        yield "tied times", "rank_times", glmnet.TIE_FAULT
    if subject.columns("start"):
        yield "late rows", "move_late_rows", glmnet.LATE_ENTRY


class Paths:
    """The questions asked of one model on one cohort."""

    def __init__(self, subject: Subject, model: Model, duel: Duel) -> None:
        self.subject, self.model, self.duel = subject, model, duel
        self.data = (subject.x, *subject.outcome)
        self.options = subject.coxnet_options(model)

    @cached_property
    def judge(self) -> Judge:
        return Judge(read_coxnet(*self.data, **self.options))

    def fit(self, side: Trial, **grid: Any) -> CoxnetPath:
        return side.r("fit_coxnet", *self.data, **self.options | grid)

    def tight(self, side: Trial, count: int = 0, **control: Any) -> CoxnetPath:
        count = count or self.subject.settings.matched_penalties
        with glmnet.matched(side, **control):
            return self.fit(side, **glmnet.first_penalties_in_r(side, self.subject, count))

    def pair(self, first: CoxnetPath, second: CoxnetPath) -> PathPair:
        shared = np.arange(min(first.lambdas.size, second.lambdas.size))
        return PathPair(self.judge, *(judged(self.judge, p).at(shared) for p in (first, second)))

    def matched(self) -> PathPair:
        duel, paths = self.duel, [self.tight(side) for side in self.duel.sides]
        pair = self.pair(*paths)
        self._tabulate("matched", paths, pair)
        grid = duel.compare("grid", "penalties", pair.ours.lambdas, pair.theirs.lambdas, "relative")
        if not grid.holds:
            explain_shifted_grid(duel, self.judge, paths, grid, NAMES)
        length, short = self._compare_length(paths), int(np.argmin(_lengths(paths)))
        if not length.holds and paths[short].warnings:
            evidence = f'{length.where}. {NAMES[short]} warns "{paths[short].warnings[-1]}".'
            duel.explain(glmnet.PATH_LENGTH, evidence, length)
        left = pair.apart
        for off in range(2):
            left = left & ~self._blame(off, paths, left)
        kept = pair.at(left | ~pair.apart)
        duel.measure("coefficient", "coefficients", kept.errors)
        return kept

    def as_called(self) -> None:
        duel, aligned = self.duel, Duel(self.duel.installations)
        # A time of zero is refused by both, unless it is ranked.
        control = GlmnetControl(rank_times=bool((self.data[1] == 0).any()))
        with use_glmnet(control):
            paths = [self.fit(side) for side in duel.sides]
        pair = self.pair(*paths)
        self._tabulate("defaults", paths, pair)
        gaps = [
            duel.compare("grid", "penalties", pair.ours.lambdas, pair.theirs.lambdas, "relative"),
            self._compare_length(paths),
            duel.measure("coefficient", "coefficients", pair.errors),
        ]
        if not duel.failures:
            return
        closed = Paths(self.subject, self.model, aligned).matched()
        if not aligned.failures and closed.ours.beta.any():
            evidence = (
                f"Coefficients differ by up to {number(pair.worst)}. Matched, they are within "
                f"{number(closed.worst)} at {closed.ours.lambdas.size} penalties."
            )
            duel.explain(LOOSE_DEFAULTS, evidence, *gaps)
            self._try_centred(control, pair)
            for _, workaround, fault in _faults(self.subject):
                experiment = Duel(duel.installations)
                Paths(self.subject, self.model, experiment).without(workaround, fault)
                duel.explanations += experiment.explanations

    def spacing(self) -> None:
        duel, count = self.duel, _EXPERIMENT_PENALTIES
        plain = []
        for side in duel.sides:
            with glmnet.matched(side):
                plain.append(self.fit(side, **glmnet.first_penalties(self.subject, count)))
        gap = self._compare_spacing("spacing of the grid", plain)
        if not gap.holds:
            paths = [self.tight(side, count) for side in duel.sides]
            if (closed := self._compare_spacing("the same, rounding cancelled", paths)).holds:
                self._explain_closed(glmnet.SINGLE_PRECISION, gap, closed)

    def without(self, workaround: str, fault: Cause) -> None:
        duel, count = self.duel, _EXPERIMENT_PENALTIES
        control = {workaround: workaround == "rank_times" and bool((self.data[1] == 0).any())}
        plain = self.pair(*(self.tight(side, count, **control) for side in duel.sides))
        gap = duel.measure("coefficient", "coefficients", plain.errors)
        if not gap.holds:
            pair = self.pair(*(self.tight(side, count) for side in duel.sides))
            closed = duel.measure("coefficient", "the same, worked round", pair.errors)
            if closed.holds:
                violations = [
                    number(one.score.violation.max()) for one in (plain.ours, plain.theirs)
                ]
                verdict = " The judge finds a KKT violation of {} of λ in A, and {} in B."
                self._explain_closed(fault, gap, closed, verdict.format(*violations))

    def _explain_closed(
        self, cause: Cause, gap: Measurement, closed: Measurement, more: str = ""
    ) -> None:
        evidence = (
            f"Converged, the two are {number(gap.worst)} apart, and {number(closed.worst)} with "
            "this worked round."
        )
        self.duel.explain(cause, evidence + more, gap)

    def _compare_spacing(self, output: str, paths: list[CoxnetPath]) -> Measurement:
        first, second = (path.lambdas[: min(_lengths(paths))] / path.lambdas[0] for path in paths)
        return self.duel.compare("grid", output, first, second, "relative")

    def _compare_length(self, paths: list[CoxnetPath]) -> Measurement:
        first, second = _lengths(paths)
        wrong = [] if first == second else [f"A has {first} penalties and B {second}"]
        return self.duel.count("path length", wrong, out_of=1)

    def _blame(self, off: int, paths: list[CoxnetPath], left: Any) -> Any:
        """Those of the penalties `left` at which side `off` is shown to fall short."""
        other, side = paths[1 - off], self.duel.sides[off]
        pair = self.pair(other, paths[off])
        worse = left & (pair.theirs.score.violation > pair.ours.score.violation)
        blamed = np.zeros_like(left)
        if not worse.any():
            return blamed
        found = shortfalls(pair, paths[off], lambda: self.pair(other, self.tight(side, looser=1e4)))
        for shortfall in found:
            if (where := shortfall.penalties & worse).any():
                part = pair.at(where)
                gap = self.duel.measure("coefficient", f"where {NAMES[off]} is off", part.errors)
                evidence = (
                    f"At {where.sum()} of the penalties the two are up to {number(part.worst)} "
                    f"apart, and the judge finds {NAMES[1 - off]} nearer the optimum at each. "
                    f"In {NAMES[off]}: {shortfall.evidence}"
                )
                self.duel.explain(shortfall.cause, evidence, gap)
                blamed |= where
        return blamed

    def _try_centred(self, control: GlmnetControl, given: PathPair) -> None:
        """See whether centring brings one side, and not the other, much nearer the optimum."""
        if not (np.abs(self.subject.x.mean()) > self.subject.x.std()).mean() > 0.5:
            return
        with use_glmnet(GlmnetControl(rank_times=control.rank_times, centre_genes=True)):
            centred = self.pair(*(self.fit(side) for side in self.duel.sides))
        shared = min(pair.ours.lambdas.size for pair in (given, centred))
        before, after = (
            np.array([np.median(one.score.violation[:shared]) for one in (pair.ours, pair.theirs)])
            for pair in (given, centred)
        )
        if (gains := before > 2 * after).sum() == 1:
            changes = [
                f"from {number(a)} to {number(b)}" for a, b in zip(before, after, strict=True)
            ]
            evidence = (
                f"Centring helps only {NAMES[gains.argmax()]}. The median KKT violation goes "
                f"{changes[0]} of λ in A, and {changes[1]} in B."
            )
            self.duel.explain(UNCENTRED, evidence)

    def _tabulate(self, table: str, paths: list[CoxnetPath], pair: PathPair) -> None:
        # The grids may differ a little, and objectives compare only at one and the same penalty.
        between, shared = np.sqrt(pair.ours.lambdas * pair.theirs.lambdas), pair.ours.lambdas.size
        first, second = (
            self.judge.score(between, p.coef.iloc[:, :shared]).objective for p in paths
        )
        margin = TOLERANCES["objective"].limit
        wins = int((first < second - margin).sum()), int((second < first - margin).sum())
        only_first, only_second, _ = pair.selections()
        self.duel.figures[table] = {
            "model": self.model.name,
            "penalties A": paths[0].lambdas.size,
            "penalties B": paths[1].lambdas.size,
            "coefficient gap": pair.worst,
            "gene lists differ at": int((only_first | only_second).any(axis=0).sum()),
            "KKT violation A": self._worst(pair.ours.score.violation),
            "KKT violation B": self._worst(pair.theirs.score.violation),
            "A lower at": wins[0],
            "B lower at": wins[1],
            "nearer": "neither" if wins[0] == wins[1] else NAMES[wins[1] > wins[0]],
        }

    def _worst(self, violations: Any) -> float:
        """No glmnet solves the first penalty of ridge."""
        return float(violations[int(self.model.alpha < 1e-3) :].max(initial=0))


def _lengths(paths: list[CoxnetPath]) -> list[int]:
    return [path.lambdas.size for path in paths]
