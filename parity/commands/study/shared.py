"""Options, set-up and output that the studies have in common."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parity.commands.shared import COULD_NOT_RUN, command_line, live_r, progress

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
UseR = Annotated[bool, typer.Option("--r/--no-r", help="Fill R's column, if there is an R.")]
Seed = Annotated[int, typer.Option(min=0, max=2**30, help="Fixes every random draw.")]


@contextmanager
def open_backends(
    out: Path, use_r: bool, r_home: Path | None, time_limit: float, cache: bool, jobs: int | None
) -> Iterator["Backends"]:
    """Refuses an `out` that cannot be written, and an `r_home` without R, before any work."""
    from parity.files import require_writable
    from parity.runner import why_not_live
    from parity.studies.backends import Backends

    require_writable(out)
    with live_r(r_home, time_limit, cache) as live, progress() as bar:
        why = why_not_live(live, insist=r_home is not None) if use_r else "--no-r was given."
        yield Backends(None if why else live, why, jobs or -1, bar)


def publish(
    context: typer.Context,
    backends: "Backends",
    out: Path,
    title: str,
    blocks: Sequence["Block"],
    tables: Mapping[str, "pd.DataFrame"],
    cohorts: Sequence["CohortSummary"] = (),
) -> None:
    """Write `blocks` between the title and the provenance. Exits 2 if R was there and failed."""
    from parity.report.document import Heading, visible
    from parity.report.pages import write_page
    from parity.studies.backends import provenance, r_notices

    closing = provenance(backends, cohorts, command_line(context))
    write_page(out, title, [Heading(1, title), *r_notices(backends), *blocks, *closing], tables)
    typer.echo(f"Report: {out / 'report.html'}")
    for analysis, why in sorted(backends.r_failures.items()):
        typer.echo(visible(f"Error: R failed at {analysis}. {why}"), err=True)
    if backends.r_failures:
        raise typer.Exit(COULD_NOT_RUN)
