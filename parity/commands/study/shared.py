"""Options, set-up and output that the studies have in common."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parity.commands.shared import (
    COULD_NOT_RUN,
    DISAGREES,
    Cache,
    Jobs,
    RHome,
    Scheduler,
    Seed,
    TimeLimit,
    command_line,
    progress,
    r_beside_the_work,
    takes_options,
)

if TYPE_CHECKING:
    import pandas as pd

    from parity.comparison.evidence import CohortSummary
    from parity.report.document import Block
    from parity.studies.backends import Backends

Data = Annotated[
    Path | None,
    typer.Option(
        show_default="what was fetched, else synthetic data",
        help="The folder that holds the cohorts.",
    ),
]


@dataclass(frozen=True)
class StudyOptions:
    """Each field is an option."""

    seed: Seed = 1
    use_r: Annotated[
        bool, typer.Option("--r/--no-r", help="Fill R's column, if there is an R.")
    ] = True
    r_home: RHome = None
    time_limit: TimeLimit = 600
    cache: Cache = True
    jobs: Jobs = None
    scheduler: Scheduler = None


takes_study_options = takes_options("options", StudyOptions)


@contextmanager
def open_backends(out: Path, options: StudyOptions) -> Iterator["Backends"]:
    """Refuses an `out` that cannot be written, and an `r_home` without R, before any work."""
    from parity.files import require_writable
    from parity.runner import why_not_live
    from parity.studies.backends import Backends

    require_writable(out)
    r_home = options.r_home
    with (
        r_beside_the_work(options.scheduler, r_home, options.time_limit, options.cache) as live,
        progress() as bar,
    ):
        why = why_not_live(live, r_home is not None) if options.use_r else "--no-r was given."
        yield Backends(None if why else live, why, options.jobs or -1, bar)


def publish(
    context: typer.Context,
    backends: "Backends",
    out: Path,
    title: str,
    blocks: Sequence["Block"],
    tables: Mapping[str, "pd.DataFrame"],
    cohorts: Sequence["CohortSummary"],
) -> None:
    """Write the page, within `open_backends`. Exits 1 if R and Python differ, and 2 if R failed."""
    from parity.provenance import provenance
    from parity.report.document import Heading, visible
    from parity.report.pages import write_page
    from parity.runner import python_versions
    from parity.studies.notices import disagreements, r_notices, r_warnings

    backends.progress.stop()
    r_versions = backends.engine.versions() if backends.engine else {}
    closing = provenance(command_line(context), cohorts, python_versions(), r_versions)
    page = [Heading(1, title), *r_notices(backends), *blocks, *closing, *r_warnings(backends)]
    write_page(out, title, page, tables)
    for sentence in (found := disagreements(blocks)):
        typer.echo(sentence)
    typer.echo(f"Report: {out / 'report.html'}")
    for analysis, why in sorted(backends.r_failures.items()):
        typer.echo(visible(f"Error: R failed at {analysis}. {why}"), err=True)
    if found or backends.r_failures:
        raise typer.Exit(DISAGREES if found else COULD_NOT_RUN)
