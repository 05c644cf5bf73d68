"""Put every question to a port, and gather the report."""

import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from rich.progress import Progress

from parity.audit.battery import Posed, pose
from parity.audit.diagnosis import Diagnosis, diagnose, judgement, rounding_noise, title
from parity.audit.experiments import CAUSES
from parity.audit.methods import Outputs
from parity.audit.phrasing import ask_port, port_arguments, rephrased
from parity.audit.port import Port, PortFunction
from parity.audit.process import PortTimeoutError
from parity.audit.question import Question
from parity.audit.scripts import smallest_input
from parity.audit.shrink import Failure, shrink
from parity.cohorts import CohortSpec
from parity.comparison.evidence import Audit, Call, Check, Finding, Report, SmallestInput, Verdict
from parity.comparison.trial import Case, NotRunError, Trial, call_text, conduct
from parity.report.document import number
from parity.runner import Setting, gather_report, load_setting
from parity.store import Store
from r_reference import RError, RUnavailableError

UNKNOWN = "No known cause fits"
_MOST_TIMEOUTS = 3
# After so many searches that explain nothing, only the causes already found are tried.
_MOST_VAIN_SEARCHES = 4
_MOST_SHRUNK = 3


@dataclass
class Battery:
    """Cohorts with R's answers. Several audits may share one."""

    settings: Sequence[Setting]
    live: Store | None
    why_recorded: str = ""
    _posed: dict[str, list[tuple[Setting, Posed]]] = field(default_factory=dict)

    @classmethod
    def load(
        cls, specs: Sequence[CohortSpec], live: Store | None, why_recorded: str = ""
    ) -> "Battery":
        # A stored run of an original program has no call to R that a port could be compared with.
        settings = [load_setting(spec, live, why_recorded) for spec in specs if not spec.original]
        return cls(settings, live, why_recorded)

    def questions(self, method: str, progress: Progress) -> list[tuple[Setting, Posed]]:
        """The smallest cohorts come first, where experiments cost least."""
        if method not in self._posed:
            task = progress.add_task(f"Asking R about {method}", total=len(self.settings))
            found = []
            for setting in self._by_size:
                found += [(setting, one) for one in pose(setting.subject, setting.store, method)]
                progress.advance(task)
            progress.remove_task(task)
            self._posed[method] = found
        return self._posed[method]

    @cached_property
    def _by_size(self) -> list[Setting]:
        def size(setting: Setting) -> int:
            summary = setting.subject.cohort.summary
            return summary.samples * summary.genes

        return sorted(self.settings, key=size)


def audit_port(
    port: Port,
    battery: Battery,
    *,
    command: str,
    shrinks: bool = True,
    progress: Progress | None = None,
) -> Report:
    began, progress = time.perf_counter(), progress or Progress(disable=True)
    done: list[tuple[Case, Trial, Check]] = []
    smallest: list[SmallestInput] = []
    outputs: dict[str, list[str]] = {}
    with warnings.catch_warnings():
        # Each side's warnings are listed with its call, and an experiment's concern nobody.
        warnings.simplefilter("ignore")
        for function in port.functions:
            examiner = _Examiner(function, battery)
            done += examiner.examine(progress)
            outputs[function.method.name] = list(examiner.outputs)
            if shrinks:
                smallest += examiner.smallest_inputs(progress)
    checks = [check for _, _, check in done]
    cohorts = [setting.subject.cohort.summary for setting in battery.settings]
    asked = {check.cohort for check in checks}
    report = gather_report(
        done,
        [cohort for cohort in cohorts if cohort.name in asked],
        command=command,
        live=battery.live is not None,
        r_versions={k: v for one in battery.settings for k, v in one.store.versions().items()},
        why_recorded=battery.why_recorded,
        began=began,
    )
    keys = [key for check in checks if check.finding for key in check.finding.keys]
    audit = Audit(
        port=port.name,
        about=port.about,
        versions=port.versions(),
        declared=list(port.functions[0].conventions),
        outputs=outputs,
        causes={key: CAUSES[key].text for key in keys},
        smallest=smallest,
    )
    used = {measured.tolerance for check in checks for measured in check.measurements}
    tolerances = [tolerance for tolerance in report.tolerances if tolerance.key in used]
    return report.model_copy(update={"audit": audit, "tolerances": tolerances})


class _Examiner:
    """Examines one function of a port, and remembers what it has learnt of it."""

    def __init__(self, port: PortFunction, battery: Battery) -> None:
        self.port, self.battery = port, battery
        self.outputs: dict[str, None] = {}
        self._known: set[str] = set()
        self._vain_searches = self._timeouts = 0
        self._failures: dict[tuple[str, ...], Failure] = {}
        self._finding: Finding | None = None

    def examine(self, progress: Progress) -> list[tuple[Case, Trial, Check]]:
        method, done = self.port.method.name, []
        questions = [one for one in self.battery.questions(method, progress) if self._suits(one[1])]
        task = progress.add_task(f"Auditing {method}", total=len(questions))
        for setting, posed in questions:
            trial, self._finding = Trial(setting.store), None
            trial.calls += [call for call in posed.log.calls if call.side == "r"]
            trial.scripts |= posed.log.scripts
            case = replace(posed.case, run=partial(self._ask, posed))
            cohort = setting.subject.cohort.summary.name
            check = conduct(case, cohort, trial, self.battery.live is not None)
            done.append((case, trial, self._with_finding(check)))
            progress.advance(task)
        return done

    def smallest_inputs(self, progress: Progress) -> list[SmallestInput]:
        """One for each cause. Two causes together add nothing if each has been seen alone."""
        failures = [
            failure
            for keys, failure in self._failures.items()
            if len(keys) < 2 or not all((key,) in self._failures for key in keys)
        ][:_MOST_SHRUNK]
        task = progress.add_task("Shrinking failing inputs", total=len(failures))
        found = []
        for failure in failures:
            if small := shrink(failure, self.port, self.battery.live):
                heading = title(failure.keys) or UNKNOWN
                found.append(smallest_input(small, self.port, self.battery.live, heading))
            progress.advance(task)
        return found

    def _suits(self, posed: Posed) -> bool:
        """A path is asked for at given penalties, on the port's own grid, or both."""
        if self.port.method.name != "fit_coxnet" or isinstance(posed.question, Exception):
            return True
        if posed.on_own_grid:
            return not self.port.keywords.get("lambdas", False)
        return self.port.takes("lambdas")

    def _ask(self, posed: Posed, trial: Trial) -> None:
        if isinstance(posed.question, Exception):
            raise posed.question
        if self._timeouts >= _MOST_TIMEOUTS:
            raise NotRunError(f"The port has reached its time limit {_MOST_TIMEOUTS} times.")
        question = self._rephrased(posed.question, trial)
        got = self._answer(question, trial)
        found = None if question.gap(got).is_closed else self._diagnose(question, got)
        if found and not found.closes and (noise := rounding_noise(question, got)):
            raise NotRunError(
                f"The port is {number(question.gap(got).error)} from R, but the right answer moves "
                f"by {number(noise.error)} with the counts' last digit, so it is no yardstick."
            )
        question.measure(trial, got)
        self.outputs |= dict.fromkeys(got)
        trial.coverage = question.coverage
        if absent := [name for name in question.expected if name not in (*got, "folds")]:
            trial.notes.append(f"Not returned by the port: {', '.join(absent)}.")
        if found:
            self._explain(question, got, found, trial)

    def _rephrased(self, question: Question, trial: Trial) -> Question:
        try:
            return rephrased(trial, question, self.port)
        except RError as error:
            if self.battery.live is not None or isinstance(error, RUnavailableError):
                raise
            raise NotRunError(
                "In the terms that the port takes, this question has no recording. It needs live R."
            ) from error

    def _answer(self, question: Question, trial: Trial) -> Outputs:
        began, warned = time.perf_counter(), list[str]()
        try:
            got, warned = ask_port(question, self.port)
        except PortTimeoutError:
            self._timeouts += 1
            raise
        finally:
            given = self.port.given(port_arguments(question, self.port))
            text, seconds = call_text(self.port.name, (), given), time.perf_counter() - began
            trial.calls.append(
                Call(side="python", text=text, seconds=round(seconds, 3), warnings=warned)
            )
        return got

    def _explain(self, question: Question, got: Outputs, found: Diagnosis, trial: Trial) -> None:
        self._finding = Finding(
            keys=list(found.keys),
            title=title(found.keys) + " (in part)" * (not found.closes) if found.keys else UNKNOWN,
            sentence=found.sentence,
            closes=found.closes,
            judgement=judgement(question, got),
        )
        if found.closes and set(found.keys) <= set(self.port.conventions):
            for key in found.keys:
                trial.explain(CAUSES[key], found.sentence, *trial.failures)
        elif found.closes or not any(set(found.keys) & set(keys) for keys in self._failures):
            self._failures.setdefault(found.keys, Failure(question, got, found))

    def _diagnose(self, question: Question, got: Outputs) -> Diagnosis:
        likely = self._known | set(self.port.conventions)
        found = diagnose(question, self.port, got, likely) if likely else None
        if not (found and found.closes) and self._vain_searches < _MOST_VAIN_SEARCHES:
            found = diagnose(question, self.port, got)
            self._vain_searches += not (found and found.closes)
        self._known.update(found.keys if found else ())
        return found or Diagnosis((), f"{UNKNOWN}.", closes=False)

    def _with_finding(self, check: Check) -> Check:
        if not (finding := self._finding):
            return check
        first = check.summary if check.verdict == Verdict.DISAGREE else "The port declares this."
        summary = " ".join(filter(None, [finding.sentence, finding.judgement, first]))
        return check.model_copy(update={"finding": finding, "summary": summary})
