"""The options and the course of a run, which are the same for every method."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parity.commands.shared import (
    Command,
    Jobs,
    RHome,
    TimeLimit,
    command_line,
    live_r,
    on_cluster,
    progress,
    takes_options,
)
from parity.commands.user_files import UserFiles, takes_user_files

if TYPE_CHECKING:
    from parity.backend import Backend
    from parity.cohorts import Cohort
    from parity.cohorts.descriptions import Needs
    from parity.comparison.evidence import CohortSummary
    from parity.run.checking import Parity
    from parity.run.findings import Findings, Scope
    from parity.store import Store


class Language(StrEnum):
    PYTHON = "python"
    R = "r"


class Checking(StrEnum):
    QUICK = "quick"
    FULL = "full"
    OFF = "off"


class Ties(StrEnum):
    BRESLOW = "breslow"
    EFRON = "efron"


Folds = Annotated[int, typer.Option(help="How many.")]
TiesOption = Annotated[Ties, typer.Option(help="The rule for tied times.")]
Cel = Annotated[
    list[Path], typer.Option(metavar="FILE", help="A CEL file, or a folder of them. Repeatable.")
]
Layout = Annotated[Path, typer.Option(metavar="FILE", help="The chip's CDF or probe table.")]


@dataclass(frozen=True)
class RunOptions:
    """Each field is an option."""

    backend: Annotated[Language, typer.Option(help="What computes the result.")] = Language.PYTHON
    out: Annotated[
        Path | None, typer.Option(show_default="survparity-METHOD", help="The folder to write to.")
    ] = None
    parity: Annotated[
        Checking, typer.Option(help="The check against R. quick takes a subset of large data.")
    ] = Checking.QUICK
    r_home: RHome = None
    time_limit: TimeLimit = 600
    jobs: Jobs = None


takes_run_options = takes_options("options", RunOptions)


def runs_on_files(command: Command) -> Command:
    return takes_user_files(takes_run_options(command))


class Run:
    """Made first, so that a folder that will not do is refused before anything is read."""

    def __init__(
        self,
        context: typer.Context,
        options: RunOptions,
        inputs: Sequence[Path],
        scheduler: str | None = None,
    ) -> None:
        from parity.run.folder import Folder
        from python_impl import InputError

        if scheduler is not None and options.backend == Language.R:
            raise InputError("--scheduler has no effect with --backend r, which runs here")
        self._scheduler = scheduler
        self._options, self._command = options, command_line(context)
        self._method = context.info_name or ""
        self._folder = Folder(
            options.out or Path(f"survparity-{self._method}"), self._method, inputs
        )
        self.n_jobs = options.jobs or -1
        self.cohorts: list[CohortSummary] = []
        self.bar = progress()

    def read(
        self, files: UserFiles, needs: "Needs", takes: str = "", *, uses_genes: bool = True
    ) -> "Cohort":
        """`takes` is the one of "subtype" and "design" that the method uses, if any."""
        from python_impl import InputError

        unused = {"subtype", "design"} - {takes}
        if given := sorted(name for name in unused if getattr(files, name)):
            raise InputError(f"--{given[0]} has no effect on {self._method}")
        is_alone = files.clinical and not (files.expression or uses_genes)
        cohort = files.outcome() if is_alone else files.spec(needs).load()
        self.cohorts.append(cohort.summary)
        return cohort

    def conduct(self, analysis: "Callable[..., Findings]", *data: Any, **keywords: Any) -> None:
        """Analyse, check, write and exit: 1 if R disagrees, and 2 if a check ended in an error."""
        from parity.report.document import plain
        from parity.runner import python_versions

        options = self._options
        # Users' data stay out of the cache.
        with live_r(options.r_home, options.time_limit, cache=False) as live:
            if options.backend == Language.R or options.r_home:
                live.versions()
            with on_cluster(self._scheduler):
                findings, warned = self._analyse(lambda by: analysis(by, *data, **keywords), live)
                in_python = python_versions()
            self._folder.require_room([f"{n}.tsv" for n in (*findings.tables, *findings.matrices)])
            for line in findings.left_out:
                _say(f"    Also left out: {line}", err=True)
            for warning in warned:
                _say(f"Warning: {warning}", err=True)
            _say("\n  ".join([findings.title, *findings.summary]))
            parity = self._check(findings.scope, live)
            used_r = options.backend == Language.R or parity.report is not None
            self._write(findings, parity, warned, in_python, live.versions() if used_r else {})
        _say(plain(parity.banner.text))
        self._say_where(parity)
        raise typer.Exit(parity.exit_code)

    def _analyse(
        self, analysis: "Callable[[Backend], Findings]", live: "Store"
    ) -> tuple["Findings", list[str]]:
        import python_impl
        import r_reference

        in_r = self._options.backend == Language.R
        engine = r_reference.use_engine(live) if in_r else nullcontext()
        with self.bar, engine, warnings.catch_warnings(record=True) as heard:
            warnings.simplefilter("always", UserWarning)
            task = self.bar.add_task(self._method, total=None)
            findings = analysis(r_reference if in_r else python_impl)
            self.bar.remove_task(task)
        return findings, list(dict.fromkeys(str(warning.message) for warning in heard))

    def _check(self, scope: "Scope", live: "Store") -> "Parity":
        from parity.run.checking import Parity, check_scope, extent, quick_subset
        from parity.runner import why_not_live

        how = self._options.parity
        if how == Checking.OFF:
            return Parity(None, "--parity off was given.")
        if why := why_not_live(live, insist=False):
            return Parity(None, why)
        cohort = quick_subset(scope) if how == Checking.QUICK else scope.cohort
        where = extent(cohort, scope.cohort)
        _say(f"Checking Python against R on {where}. --parity off skips this.", err=True)
        with progress() as bar:
            return check_scope(scope, cohort, live, self._command, self.n_jobs, bar)

    def _write(
        self,
        findings: "Findings",
        parity: "Parity",
        warned: list[str],
        in_python: Mapping[str, str],
        in_r: Mapping[str, str],
    ) -> None:
        from parity.provenance import provenance
        from parity.report import write_report
        from parity.report.pages import write_matrix, write_page
        from parity.run.folder import PARITY
        from parity.run.page import compose

        blocks = [
            *compose(findings, self.cohorts, self._options.backend.title(), parity, warned),
            *provenance(self._command, self.cohorts, in_python, in_r),
        ]
        with self._folder.replacing(self._command) as drafts, progress() as bar:
            write_page(drafts, findings.title, blocks, findings.tables)
            for name, matrix in findings.matrices.items():
                task = bar.add_task(f"Writing {name}.tsv", total=None)
                write_matrix(drafts / f"{name}.tsv", matrix)
                bar.remove_task(task)
            if parity.report:
                write_report(parity.report, drafts / PARITY)

    def _say_where(self, parity: "Parity") -> None:
        from parity.report import overview
        from parity.run.folder import PARITY

        _say(f"Results: {self._folder.path / 'report.html'}")
        if parity.report:
            _say(f"Validation report: {self._folder.path / PARITY / 'report.html'}")
            for entry in overview.problems(parity.report):
                _say(f"  {entry.link.text}. {entry.check.summary}")


def on_files(
    context: typer.Context, options: RunOptions, files: UserFiles, scheduler: str | None = None
) -> Run:
    return Run(context, options, [*(files.expression or []), *(files.clinical or [])], scheduler)


def run_on_arrays(
    context: typer.Context,
    options: RunOptions,
    cel: Sequence[Path],
    layout: Path,
    sequences: Path | None = None,
    **keywords: Any,
) -> None:
    from parity.run.arrays import express, find_arrays

    run = Run(context, options, [*cel, layout, *filter(None, [sequences])])
    arrays = find_arrays(cel, layout, sequences)
    run.cohorts.append(arrays.summary)
    _say(f"{arrays.summary.title}: {arrays.summary.genes:,} probe sets", err=True)
    run.conduct(express, context.info_name, arrays, run.bar, n_jobs=run.n_jobs, **keywords)


def _say(text: str, err: bool = False) -> None:
    from parity.report.document import visible

    typer.echo(visible(text), err=err)
