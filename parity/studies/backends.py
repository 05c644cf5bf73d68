"""Run an analysis with each package as its backend, and say what it was run with."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any, Generic, TypeAlias, TypeVar

from rich.progress import Progress

import python_impl
import r_reference
from parity.comparison.evidence import CohortSummary
from parity.report.document import Block, Heading, Listing, Paragraph, Span, Table, Text
from parity.report.validation import cohort_row
from parity.runner import python_versions
from python_impl.runtime.parallel import map_threads
from r_reference.calls import Engine, RAnswer, RCall

Backend: TypeAlias = ModuleType
"""`python_impl` or `r_reference`."""

Result = TypeVar("Result")

NOT_RUN = "not run"
FAILED = "failed"


@dataclass(frozen=True)
class Both(Generic[Result]):
    """One analysis, as each backend answered it."""

    python: Result
    r: Result | None
    r_absence: str = NOT_RUN
    """What stands in R's column if `r` is None."""

    @property
    def sides(self) -> dict[str, Result]:
        """The answers that there are, under "R" and "Python"."""
        return ({} if self.r is None else {"R": self.r}) | {"Python": self.python}

    def cells(self, show: Callable[[Result], Text]) -> list[Text]:
        """R's cell and Python's, for a row of a table."""
        return [
            Span(self.r_absence, "muted") if self.r is None else show(self.r),
            show(self.python),
        ]


@dataclass(frozen=True)
class _Listening:
    """Keeps R's warnings for the page, since `warnings.catch_warnings` is not for threads."""

    engine: Engine
    heard: list[str]

    def versions(self) -> Mapping[str, str]:
        return self.engine.versions()

    def run(self, call: RCall) -> RAnswer:
        answer = self.engine.run(call)
        self.heard.extend(answer.warnings)
        return replace(answer, warnings=())


@dataclass(frozen=True)
class Backends:
    """Python, and R if `engine` is not None. R's absence or failure costs only R's column."""

    engine: Engine | None = None
    why_no_r: str = ""
    n_jobs: int = 1
    progress: Progress = field(default_factory=lambda: Progress(disable=True))
    r_failures: dict[str, str] = field(default_factory=dict)
    """By the analysis's title, as are the warnings."""
    r_warnings: dict[str, list[str]] = field(default_factory=dict)

    def both(self, title: str, analysis: Callable[[Backend], Result]) -> Both[Result]:
        return self.compare({title: analysis})[title]

    def compare(
        self, analyses: Mapping[str, Callable[[Backend], Result]]
    ) -> dict[str, Both[Result]]:
        """Run each titled analysis under both backends, `n_jobs` at a time: put the slowest first.

        R's engine is chosen for the thread, so an analysis must not call R from threads of its own.
        """
        sides = ("R", "Python") if self.engine else ("Python",)
        runs = [(side, title) for side in sides for title in analyses]
        task = self.progress.add_task("", total=len(runs))

        def run(job: tuple[str, str]) -> Any:
            side, title = job
            self.progress.update(task, description=f"{title}, in {side}")
            analysis = analyses[title]
            answer = self._in_r(title, analysis) if side == "R" else analysis(python_impl)
            self.progress.advance(task)
            return answer

        answers = dict(zip(runs, map_threads(run, runs, self.n_jobs), strict=True))
        self.progress.remove_task(task)
        return {
            title: Both(
                answers["Python", title],
                answers.get(("R", title)),
                FAILED if title in self.r_failures else NOT_RUN,
            )
            for title in analyses
        }

    def repeat(self, title: str, function: Callable[[int], Result], times: int) -> list[Result]:
        """`function` of 0, 1, 2 and so on, `n_jobs` at a time. For work in Python alone."""
        task = self.progress.add_task(title, total=times)

        def run(number: int) -> Result:
            answer = function(number)
            self.progress.advance(task)
            return answer

        answers = map_threads(run, range(times), self.n_jobs)
        self.progress.remove_task(task)
        return answers

    def _in_r(self, title: str, analysis: Callable[[Backend], Result]) -> Result | None:
        assert self.engine is not None
        with r_reference.use_engine(_Listening(self.engine, self.r_warnings.setdefault(title, []))):
            try:
                return analysis(r_reference)
            except r_reference.RError as error:
                self.r_failures[title] = str(error)
                return None


def r_notices(backends: Backends) -> Iterator[Block]:
    """For the top of a page: why any of R's cells are empty."""
    if backends.engine is None:
        yield Paragraph([Span("R was not run.", "strong"), f" {backends.why_no_r}"])
    for title, why in sorted(backends.r_failures.items()):
        yield Paragraph([Span("R failed", "error"), f" at {title}. {why}"])


def provenance(
    backends: Backends, cohorts: Sequence[CohortSummary], command: str
) -> Iterator[Block]:
    """For the end of a page: the command, the cohorts with credits and hashes, and the versions."""
    yield Heading(2, "Reproducibility", "reproducibility")
    yield Paragraph("This command reproduces this page:")
    yield Listing(command)
    if cohorts:
        yield Heading(3, "Cohorts")
        headers = ["Cohort", "Size", "Left out", "SHA-256"]
        yield Table(headers, [cohort_row(cohort) for cohort in cohorts], "cards")
    yield Heading(3, "Versions")
    sides = (python_versions(), backends.engine.versions() if backends.engine else {})
    versions = ["\n".join(map(" ".join, side.items())) or NOT_RUN for side in sides]
    yield Table(["Python", "R"], [versions])
    warned = [
        [title, "\n".join(dict.fromkeys(heard))]
        for title, heard in sorted(backends.r_warnings.items())
        if heard
    ]
    if warned:
        yield Heading(3, "R's warnings")
        yield Table(["Analysis", "Warning"], warned, "cards")
