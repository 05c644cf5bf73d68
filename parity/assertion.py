"""What the pytest fixture does: check a port or a pair, and fail the test unless parity holds."""

import inspect
import re
import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast

import pytest

from parity.audit.port import Port, open_port
from parity.audit.run import Battery, audit_port
from parity.cohorts import CohortSpec, chosen_specs
from parity.cohorts.digest import digest_json
from parity.commands.shared import live_r
from parity.commands.verdicts import RECORDINGS_ASKED_FOR, Reference
from parity.comparison.evidence import Outcome, Report, Verdict
from parity.comparison.subject import Subject
from parity.pairs import Pair
from parity.pairs.run import check_pairs
from parity.report import overview, write_report
from parity.report.document import plain, visible
from parity.runner import Setting, why_not_live
from parity.store import (
    CachedEngine,
    RecordedEngine,
    RecordingEngine,
    Store,
    load_recording,
    save_recording,
)
from python_impl.inputs.tables import InputError
from r_reference import RError

_REMEDY = "Run pytest with --parity-record where R is installed, and commit the recordings"
_TIME_LIMIT = 600
_PROBLEMS_SHOWN = 5


def file_name(text: str) -> str:
    """Safe on any file system, and distinct for distinct texts."""
    safe = re.sub(r"[^a-z0-9_]+", "-", text.lower()).strip("-")[:80]
    return text if safe == text else f"{safe}-{digest_json(text)[:8]}"


@dataclass(frozen=True, kw_only=True)
class Assertion:
    test_file: Path
    folder: Path
    """Holds this test's recordings."""
    reference: Reference
    record: bool
    test_id: str
    scratch: Callable[[], Path]
    _uses: Counter[str] = field(default_factory=Counter)

    def __call__(
        self, subject: Any, method: str | None = None, *, cohorts: Sequence[str] = ()
    ) -> Report:
        """`subject` is a Pair, a function, or a PORT as `survparity audit` takes it."""
        __tracebackhide__ = True
        try:
            report = self._check(
                subject, method, [cohorts] if isinstance(cohorts, str) else cohorts
            )
            failure = self._failure(report)
        except (InputError, RError) as error:
            failure = visible(str(error))
        if failure:
            pytest.fail(failure, pytrace=False)
        return report

    @property
    def _command(self) -> str:
        return shlex.join(["pytest", self.test_id, f"--parity-reference={self.reference}"])

    def _check(self, subject: Any, method: str | None, cohorts: Sequence[str]) -> Report:
        with live_r(None, _TIME_LIMIT, cache=True) as live:
            if not isinstance(subject, Pair):
                specs = [spec for spec in chosen_specs(None, cohorts) if not spec.original]
                with open_port(self._port_text(subject), (method,) if method else ()) as port:
                    return self._audit(port, specs, live)
            if method or cohorts:
                raise InputError("A pair brings its own inputs, and takes no method or cohorts")
            return check_pairs(
                {subject: self.folder / f"{self._label(subject.name)}.npz"},
                cast(CachedEngine, live),
                reference=self.reference,
                record=self.record,
                remedy=_REMEDY,
                command=self._command,
            )[0]

    def _port_text(self, port: Any) -> str:
        if isinstance(port, str):
            return port
        module, name = inspect.getmodule(port), getattr(port, "__name__", "")
        if module is None or getattr(module, name, None) is not port:
            raise InputError(
                "A port runs in a process of its own, so it must be a function at the top level "
                f"of a module, and not {port!r}"
            )
        # pytest may have imported the test's own file under a name that nobody else can.
        is_here = Path(module.__file__ or "") == self.test_file
        return f"{self.test_file if is_here else module.__name__}:{name}"

    def _label(self, name: str) -> str:
        """So that a test's assertions never share a recording."""
        self._uses[name] += 1
        return file_name(name) + (f".{self._uses[name]}" if self._uses[name] > 1 else "")

    def _audit(self, port: Port, specs: Sequence[CohortSpec], live: Store) -> Report:
        folder = self.folder / self._label("_".join(one.method.name for one in port.functions))
        paths = [folder / f"{spec.name}.npz" for spec in specs]
        why = RECORDINGS_ASKED_FOR
        if self.reference != Reference.RECORDED:
            why = why_not_live(live, insist=self.reference == Reference.LIVE)
        if not why:
            report = self._audit_live(port, specs, paths, live)
            passed_over = ", ".join(report.functions_not_compared)
            if self.reference == Reference.LIVE or not passed_over:
                return report
            why = f"Live R compared nothing of {passed_over}. {_reasons(report)}"
        settings = [_replayed(spec, path) for spec, path in zip(specs, paths, strict=True)]
        report = audit_port(
            port, Battery(settings, None, why), command=self._command, shrinks=False
        )
        # An audit passes over a question that has no recorded answer. A test must not.
        for setting, path in zip(settings, paths, strict=True):
            if cast(RecordedEngine, setting.store).misses:
                state = "stale" if path.exists() else "missing"
                raise InputError(f"The recording {path} is {state}. {_REMEDY}. {why}")
        return report

    def _audit_live(
        self, port: Port, specs: Sequence[CohortSpec], paths: Sequence[Path], live: Store
    ) -> Report:
        settings = [
            Setting(Subject(spec.load(), spec.checks), RecordingEngine(live)) for spec in specs
        ]
        report = audit_port(port, Battery(settings, live), command=self._command, shrinks=False)
        if self.record and not report.counts[Verdict.ERROR]:
            for setting, path in zip(settings, paths, strict=True):
                if (engine := cast(RecordingEngine, setting.store)).answers:
                    save_recording(path, setting.subject.cohort, engine)
        return report

    def _failure(self, report: Report) -> str:
        if report.outcome == Outcome.HOLDS:
            return ""
        write_report(report, folder := self.scratch())
        problems = [
            f"{entry.link.text}\n{overview.diagnosis(entry.check)}"
            for entry in overview.problems(report)[:_PROBLEMS_SHOWN]
        ]
        lines = [plain(overview.outcome(report).text), *(problems or [_reasons(report)])]
        return visible("\n\n".join([*lines, f"Report: {folder / 'report.html'}"]))


def _replayed(spec: CohortSpec, path: Path) -> Setting:
    """A cohort on which the method asks R nothing has no recording, and needs none."""
    if path.exists():
        cohort, replay = load_recording(path, _REMEDY)
    else:
        cohort, replay = spec.load(), RecordedEngine()
    return Setting(Subject(cohort, spec.checks), replay)


def _reasons(report: Report) -> str:
    skipped = [check.summary for check in report.checks if check.verdict == Verdict.NOT_RUN]
    return " ".join(dict.fromkeys(skipped)) or "These cohorts have no check of this method."
