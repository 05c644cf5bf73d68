"""`fit_coxnet` against glmnet, run both matched and as users call it, and against the judge."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from parity.checks import glmnet
from parity.checks.glmnet_limits import Shortfall, explain_shifted_grid, set_aside, shortfalls
from parity.checks.paths import Judged, PathPair, certify, check_whole_path, judged, rule_length
from parity.cohorts.settings import Model
from parity.comparison.evidence import Coverage, Measurement, Requirement
from parity.comparison.judge import Judge
from parity.comparison.subject import Subject
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Case, Trial
from parity.report.document import number
from python_impl.inputs.coxnet import read_coxnet
from python_impl.inputs.outcome import TIE_METHODS
from python_impl.inputs.tables import Floats
from python_impl.results import CoxnetPath
from r_reference import RUnavailableError

OPTIMAL = Requirement(
    key="coxnet-optimal", text="Every point of a Coxnet path meets the optimality conditions."
)
MATCHED = Requirement(
    key="coxnet-matched",
    text="Coxnet's grid, coefficients and selected genes equal those of a converged glmnet.",
)
DEFAULT = Requirement(
    key="coxnet-default", text="The gap to glmnet at its defaults is measured and explained."
)
TIME_UNIT = Requirement(key="coxnet-time-unit", text="The time unit never changes a fit.")
UNPENALISED = Requirement(
    key="coxnet-coxph", text="Without a penalty Coxnet equals coxph, under both rules for ties."
)
_DAYS_A_YEAR = 365.25
_TIME_UNIT_PENALTIES = 20
_LIMIT = TOLERANCES["coefficient"].limit


def cases(subject: Subject) -> Iterator[Case]:
    if not subject.has_survival:
        return
    for position, model in enumerate(subject.settings.models):
        questions: list[tuple[str, tuple[Requirement, ...], Any]] = [
            ("matched", (OPTIMAL, MATCHED), _Inquiry.matched),
            ("as users call R", (OPTIMAL, DEFAULT), _Inquiry.as_called),
        ]
        if position == 0:
            questions.append(("days against years", (TIME_UNIT,), _Inquiry.time_unit))
        for name, requirements, question in questions:

            def run(trial: Trial, model: Model = model, question: Any = question) -> None:
                glmnet.require_genes(subject)
                question(_Inquiry(subject, model, trial))

            yield Case("fit_coxnet", f"{model.name}, {name}", requirements, run)
    if subject.outcome[0][subject.outcome[1] == 1].duplicated().any():
        yield Case(
            "fit_coxnet",
            "no penalty, against coxph",
            (UNPENALISED,),
            partial(_unpenalised, subject),
        )


def _unpenalised(subject: Subject, trial: Trial) -> None:
    data = (subject.few_genes, *subject.outcome)
    for ties in TIE_METHODS:
        options = {"ties": ties, **subject.extras}
        theirs = trial.r("fit_cox", *data, **options)
        if theirs.warnings or theirs.coef.isna().any():
            raise RUnavailableError("On these genes coxph has no finite, unique answer to compare.")
        ours = trial.python("fit_coxnet", *data, lambdas=[0.0], **options).coef.iloc[:, 0]
        trial.compare("cox", f"coefficients, {ties.title()} ties", ours, theirs.coef)


class _Effect(NamedTuple):
    """What a fault does to a converged R: to its coefficients, and to its first penalty."""

    fault: glmnet.Fault
    gaps: Floats
    """At each of the first penalties."""
    shift: float


class _Inquiry:
    """The questions asked of one model on one cohort."""

    def __init__(self, subject: Subject, model: Model, trial: Trial) -> None:
        self.subject, self.model, self.trial = subject, model, trial
        self.data = (subject.x, *subject.outcome)
        self.options = subject.coxnet_options(model)
        self.length = subject.settings.matched_penalties
        self.skips_first = model.alpha < 1e-3
        """R's first fit is at an infinite penalty, and here that is not the one it stands for."""

    @cached_property
    def judge(self) -> Judge:
        return Judge(read_coxnet(*self.data, **self.options))

    def python(self, **changes: Any) -> CoxnetPath:
        return self.trial.python("fit_coxnet", *self.data, **self.options | changes)

    def r_grid(self, count: int) -> dict[str, Any]:
        return glmnet.first_penalties_in_r(self.trial, self.subject, count)

    def tight_r(self, grid: dict[str, Any] | None = None, **control: Any) -> CoxnetPath:
        glmnet.require_ties(self.trial, self.model.ties)
        grid = grid or self.r_grid(self.length)
        with glmnet.matched(self.trial, **control):
            return self.trial.r("fit_coxnet", *self.data, **self.options | grid)

    def pair(self, ours: Judged, theirs: CoxnetPath) -> PathPair:
        """On the penalties that both have, but for the one that R does not solve."""
        shared = np.arange(self.skips_first, min(ours.lambdas.size, theirs.lambdas.size))
        return PathPair(self.judge, ours.at(shared), judged(self.judge, theirs).at(shared))

    def matched(self) -> None:
        trial, path = self.trial, self.python()
        ours = check_whole_path(trial, self.judge, path, self.subject.x)
        trial.coverage = Coverage(matched=0, judge_only=ours.lambdas.size)
        fits, reference = ours, self.tight_r()
        pair = self.pair(ours, reference)
        grids = pair.ours.lambdas, pair.theirs.lambdas
        grid = trial.compare("grid", "penalties", *grids, "relative")
        if not grid.holds:
            fits = self._follow_shift(reference, path, ours, grid)
            pair = self.pair(fits, reference)
        trial.compare_warnings(path, reference, f"{glmnet.NOT_CONVERGED}|{glmnet.TOO_TIGHT}")
        pair.measure_objective(trial)
        self._compare_length(ours, reference, min(self.length, ours.lambdas.size))
        if not pair.agrees and not trial.failures:
            pair = set_aside(trial, pair, self._shortfalls(fits, pair, reference))
        pair.measure(trial)
        ratios = pair.ours.score.deviance_ratio, pair.theirs.score.deviance_ratio
        trial.compare("deviance", "deviance ratio", *ratios)
        self._explain_duplicates(pair)
        count = pair.ours.lambdas.size + (self.skips_first and self._first_fit(fits))
        trial.coverage = Coverage(matched=count, judge_only=ours.lambdas.size - count)
        if self.model == self.subject.settings.models[0] or trial.failures:
            trial.plots.append(pair.plot_coefficients())

    def as_called(self) -> None:
        trial, path = self.trial, self.python()
        ours = judged(self.judge, path)
        certify(trial, ours)
        fits = self._on_grid_of(self.tight_r(), path, ours)
        aligned = self.pair(fits, self.tight_r())
        if (self.data[1] == 0).any():
            refusal = trial.count("refusal where Python answers", ["a time of zero"], out_of=1)
            if self._supports(fits, aligned):
                trial.explain(glmnet.ZERO_TIME, f"Given ranks, {_closes(aligned)}", refusal)
            return
        reference = trial.r("fit_coxnet", *self.data, **self.options)
        # R's grid may be longer than Python's, or shifted by the fault with ties.
        pair = self.pair(self._refit(reference), reference)
        pair.measure_objective(trial)
        trial.compare_warnings(path, reference, glmnet.NOT_CONVERGED)
        is_sound = not trial.failures
        self._compare_length(ours, reference, ours.lambdas.size)
        grid = trial.compare(
            "grid", "first penalty", ours.lambdas[0], reference.lambdas[0], "relative"
        )
        gaps = list(pair.measure(trial))
        self._explain_duplicates(pair)
        if self.model == self.subject.settings.models[0]:
            trial.plots.append(pair.plot_violations())
            self._compare_spacing(ours, reference)
        differs = not all(gap.holds for gap in [grid, *gaps])
        if is_sound and differs and self._supports(fits, aligned):
            self._explain_default(pair, aligned, grid, gaps)

    def time_unit(self) -> None:
        trial, (x, time, event) = self.trial, self.data
        glmnet.require_ties(trial, self.model.ties)
        in_days = time.max() >= 256
        grid = self.r_grid(_TIME_UNIT_PENALTIES)
        given = self.python(**grid)
        ours, changed, gaps = judged(self.judge, given), [], {}
        certify(trial, ours)
        if not self.judge.factor.all():
            ours = self._on_grid_of(self.tight_r(grid), given, ours)
        for unit, days in [("days", True), ("years", False)]:
            factor = 1.0 if days == in_days else _DAYS_A_YEAR if days else 1 / _DAYS_A_YEAR
            options = self.options | grid
            if "start" in options:
                options["start"] = options["start"] * factor
            fit = trial.python("fit_coxnet", x, time * factor, event, **options)
            changed += [] if fit.coef.equals(given.coef) else [unit]
            with glmnet.matched(trial, rank_times=bool((time == 0).any())):
                theirs = trial.r("fit_coxnet", x, time * factor, event, **options)
            errors = self.pair(ours, theirs).errors
            gaps[unit] = trial.measure("coefficient", f"coefficients, R given {unit}", errors)
        is_sound = trial.count("units that change Python's fit", changed, out_of=2).holds
        if is_sound and not all(gap.holds for gap in gaps.values()):
            self._explain_units(ours, gaps, grid)

    def _on_grid_of(self, reference: CoxnetPath, path: CoxnetPath, ours: Judged) -> Judged:
        """Python's fits, made anew if the unpenalised genes have shifted a matched run's grid."""
        if self.judge.factor.all():
            return ours
        firsts = path.lambdas[0], reference.lambdas[0]
        gap = self.trial.compare("grid", "first penalty, matched", *firsts, "relative")
        return ours if gap.holds else self._follow_shift(reference, path, ours, gap)

    def _follow_shift(
        self, reference: CoxnetPath, path: CoxnetPath, ours: Judged, gap: Measurement
    ) -> Judged:
        if not explain_shifted_grid(self.trial, self.judge, [path, reference], gap):
            return ours
        self.skips_first |= bool(reference.lambdas[0] < path.lambdas[0])
        return self._refit(reference)

    def _refit(self, reference: CoxnetPath) -> Judged:
        refitted = judged(self.judge, self.python(lambdas=reference.lambdas))
        certify(self.trial, refitted, "Python's KKT violation on R's grid")
        return refitted

    def _explain_units(self, ours: Judged, gaps: dict[str, Measurement], grid: Any) -> None:
        ranked = self.pair(ours, self.tight_r(grid))
        if ranked.agrees and glmnet.has_mixed_ties(self.subject):
            evidence = (
                f"Converged, R is {number(gaps['days'].worst)} from Python given days and "
                f"{number(gaps['years'].worst)} given years. Given ranks, {_closes(ranked)}"
            )
            self.trial.explain(glmnet.TIE_FAULT, evidence, *gaps.values())
        elif max(gap.worst for gap in gaps.values()) <= 2 * ranked.worst and self._supports(
            ours, ranked, grid
        ):
            evidence = f"R is as far from the optimum given ranks, and {_closes(ranked)}"
            self.trial.explain(glmnet.UNCONVERGED, evidence, *gaps.values())

    def _explain_default(
        self, pair: PathPair, aligned: PathPair, grid: Measurement, gaps: list[Measurement]
    ) -> None:
        """A fault takes the gaps that it leaves in a converged R, and the threshold the rest."""
        faults = map(self._try_without, glmnet.possible_faults(self.subject))
        widest = int(np.argmax(pair.errors.max()))
        for found in sorted(faults, key=lambda found: -found.gaps.max()):
            if found.gaps.max() <= _LIMIT and found.shift <= grid.limit:
                continue
            taken = [grid] if found.shift > grid.limit else []
            if widest < found.gaps.size and found.gaps[widest] > max(_LIMIT, pair.worst / 2):
                taken, gaps = taken + gaps, []
            evidence = (
                f"Converged, R given these times is {number(found.gaps.max())} from Python, and "
                f"its first penalty is off by a share of {number(found.shift)}. "
                f"{found.fault.worked_round}, {_closes(aligned)}"
            )
            self.trial.explain(found.fault.cause, evidence, *taken)
        if not self.judge.factor.all():
            # Only through the fit of unpenalised genes can the threshold move the first penalty.
            gaps = [grid, *gaps]
        if not any(gap is failure for gap in gaps for failure in self.trial.failures):
            return
        genes = self.trial.genes.penalties_differing if self.trial.genes else 0
        evidence = (
            f"R violates the optimality conditions by up to "
            f"{number(pair.theirs.score.violation.max())} of λ and Python by "
            f"{number(pair.ours.score.violation.max())}, and Python's objective is nowhere worse. "
            f"Coefficients differ by up to {number(pair.worst)}, and gene lists at {genes} of "
            f"{pair.ours.lambdas.size} penalties. Matched, {_closes(aligned)}"
        )
        self.trial.explain(glmnet.LOOSE_DEFAULT, evidence, *gaps)

    def _try_without(self, fault: glmnet.Fault) -> _Effect:
        grid = self.r_grid(_TIME_UNIT_PENALTIES)
        plain, mended = self.tight_r(grid, **{fault.workaround: False}), self.tight_r(grid)
        shift = float(abs(mended.lambdas[0] / plain.lambdas[0] - 1))
        if self.pair(judged(self.judge, mended), plain).worst <= _LIMIT:
            return _Effect(fault, np.zeros(1), shift)
        ours = judged(self.judge, self.python(lambdas=plain.lambdas))
        return _Effect(fault, self.pair(ours, plain).errors.max().to_numpy(), shift)

    def _compare_spacing(self, ours: Judged, reference: CoxnetPath) -> None:
        shared = min(ours.lambdas.size, reference.lambdas.size)
        own, theirs = (path.lambdas[:shared] / path.lambdas[0] for path in (ours, reference))
        gap = self.trial.compare("grid", "spacing of the grid", own, theirs, "relative")
        if not gap.holds:
            rounded = own ** glmnet.single_precision_stretch(glmnet.GRID_LENGTH)
            closed = self.trial.compare(
                "grid", "the same, rounded as R", rounded, theirs, "relative"
            )
            if closed.holds:
                evidence = (
                    f"The grids are {number(gap.worst)} apart, and {number(closed.worst)} once "
                    "Python's step is rounded in the same way."
                )
                self.trial.explain(glmnet.SINGLE_PRECISION, evidence, gap)

    def _compare_length(self, ours: Judged, reference: CoxnetPath, expected: int) -> None:
        length, is_sound = reference.lambdas.size, not self.trial.failures
        wrong = [] if length == expected else [f"R has {length} penalties and Python {expected}"]
        measured = self.trial.count("path length", wrong, out_of=1)
        if measured.holds or not is_sound:
            return
        ratios = ours.score.deviance_ratio
        shared = min(length, ratios.size)
        gap = np.abs(reference.deviance_ratio[:shared] - ratios[:shared]).max()
        gave_up = [text for text in reference.warnings if re.search(glmnet.NOT_CONVERGED, text)]
        if length < expected and gave_up:
            reason = f'R warns "{gave_up[-1]}"'
        elif rule_length(ratios) == ratios.size and rule_length(reference.deviance_ratio) >= length:
            follows = rule_length(reference.deviance_ratio) == length or length > expected
            if not follows:
                return
            reason = (
                "The same rule gives each side's length from its own deviance ratios, and R's are "
                f"up to {number(gap)} from the judge's at the optimum"
            )
        else:
            return
        evidence = f"{wrong[0]}. {reason}. The judge certifies every point of Python's path."
        self.trial.explain(glmnet.PATH_LENGTH, evidence, measured)

    def _supports(self, ours: Judged, aligned: PathPair, grid: Any = None) -> bool:
        """Whether a matched run bears Python out: it agrees but where R is shown to fall short."""
        moved = np.abs(aligned.ours.beta).max(axis=0) > _LIMIT
        left = aligned.apart
        if left.any():
            for shortfall in self._shortfalls(ours, aligned, self.tight_r(grid), grid):
                left = left & ~shortfall.penalties
        return bool((~aligned.apart & moved).any() and not left.any())

    def _shortfalls(
        self, ours: Judged, pair: PathPair, reference: CoxnetPath, grid: Any = None
    ) -> list[Shortfall]:
        return shortfalls(pair, reference, lambda: self.pair(ours, self.tight_r(grid, looser=1e4)))

    def _first_fit(self, ours: Judged) -> bool:
        """Compare the first penalty, which glmnet solves only when asked for it by value."""
        first, automatic = ours.at([0]), judged(self.judge, self.tight_r()).at([0])
        asked = judged(self.judge, self.tight_r({"lambdas": automatic.lambdas}))
        errors = [PathPair(self.judge, first, theirs).errors for theirs in (automatic, asked)]
        gap = self.trial.measure("coefficient", "coefficients at the first penalty", errors[0])
        closed = self.trial.measure("coefficient", "the same, asked for by value", errors[1])
        if closed.holds and not gap.holds:
            evidence = (
                f"R's first fit is {number(gap.worst)} from Python's. Asked for that penalty by "
                f"value, R is within {number(closed.worst)}."
            )
            cause = glmnet.RIDGE_START if self.model.alpha < 1e-3 else glmnet.EARLY_START
            self.trial.explain(cause, evidence, gap)
        return closed.holds

    def _explain_duplicates(self, pair: PathPair) -> None:
        if pair.duplicates and pair.worst_unsummed > max(_LIMIT, pair.worst):
            groups = "; ".join(" and ".join(group[:4]) for group in pair.duplicates[:3])
            evidence = (
                f"The same after scaling: {groups}. Gene by gene, coefficients differ by "
                f"{number(pair.worst_unsummed)}. Summed they differ by {number(pair.worst)}, and "
                f"the linear predictors by {number(pair.predictor_gap)}."
            )
            self.trial.explain(glmnet.DUPLICATES, evidence)


def _closes(aligned: PathPair) -> str:
    gaps = aligned.errors.max()
    close = gaps[gaps <= _LIMIT]
    return f"R is within {number(close.max())} of Python at {close.size} of {gaps.size} penalties."
