"""Run an analysis with each package as its backend."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, TypeVar

from rich.progress import Progress

import python_impl
import r_reference
from parity.backend import Backend
from parity.cluster.r_on_workers import within_reach_of
from parity.report.document import Span, Text
from python_impl.runtime.parallel import map_parallel
from r_reference.calls import Engine, RAnswer, RCall

Item = TypeVar("Item")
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
class _Answer:
    result: Any
    warnings: Sequence[str] = ()
    failure: str = ""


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

    def compare(
        self, analyses: Mapping[str, Callable[[Backend], Result]]
    ) -> dict[str, Both[Result]]:
        """Run each titled analysis under both backends, `n_jobs` at a time: put the slowest first.

        R's engine is chosen for the thread, so an analysis must not call R from threads of its own.
        """
        sides = ("R", "Python") if self.engine else ("Python",)
        runs = [(side, title) for side in sides for title in analyses]
        with within_reach_of(self.engine):
            done = self.map(
                partial(_run, analyses, self.engine), runs, lambda run: f"{run[1]}, in {run[0]}"
            )
        answers, compared = dict(zip(runs, done, strict=True)), {}
        for title in analyses:
            in_r = answers.get(("R", title), _Answer(None))
            self.r_warnings[title] = list(in_r.warnings)
            if in_r.failure:
                self.r_failures[title] = in_r.failure
            absence = FAILED if in_r.failure else NOT_RUN
            compared[title] = Both(answers["Python", title].result, in_r.result, absence)
        return compared

    def repeat(self, title: str, function: Callable[[int], Result], times: int) -> list[Result]:
        """`function` of 0, 1, 2 and so on. For work in Python alone."""
        return self.map(function, range(times), lambda _: title)

    def map(
        self,
        function: Callable[[Item], Result],
        items: Sequence[Item],
        title: Callable[[Item], str],
    ) -> list[Result]:
        """`map_parallel`, with a bar that bears the title of the first item still awaited."""
        awaited = dict(enumerate(items))
        task = self.progress.add_task(title(items[0]) if items else "", total=len(items))

        def advance(position: int) -> None:
            del awaited[position]
            if awaited:
                self.progress.update(task, description=title(next(iter(awaited.values()))))
            self.progress.advance(task)

        answers = map_parallel(function, items, self.n_jobs, advance)
        self.progress.remove_task(task)
        return answers


def _run(
    analyses: Mapping[str, Callable[[Backend], Any]], engine: Engine | None, run: tuple[str, str]
) -> _Answer:
    side, title = run
    if engine is None or side == "Python":
        return _Answer(analyses[title](python_impl))
    heard: list[str] = []
    with r_reference.use_engine(_Listening(engine, heard)):
        try:
            return _Answer(analyses[title](r_reference), heard)
        except r_reference.RError as error:
            return _Answer(None, heard, str(error))
