"""`survparity record`"""

from pathlib import Path
from typing import Annotated

import typer

from parity.commands.shared import COULD_NOT_RUN, Cache, Jobs, RHome, TimeLimit, live_r, progress


def record(
    out: Annotated[
        Path | None, typer.Option(show_default="the package's own", help="The folder to write to.")
    ] = None,
    cohort: Annotated[list[str] | None, typer.Option(help="Only this cohort. Repeatable.")] = None,
    r_home: RHome = None,
    time_limit: TimeLimit = 600,
    cache: Cache = True,
    jobs: Jobs = None,
) -> None:
    """Store live R's answers on the synthetic cohorts, for machines without R."""
    from parity import runner
    from parity.cohorts import chosen_specs
    from parity.report.document import count
    from python_impl import InputError

    specs, folder = chosen_specs(None, cohort or []), out or runner.RECORDINGS
    if not (specs := [spec for spec in specs if not spec.original]):
        raise InputError("The stored runs of original programs cannot be recorded again")
    with live_r(r_home, time_limit, cache) as live, progress() as bar:
        failed = runner.record(specs, live, folder, jobs or -1, bar)
    for check in failed:
        typer.echo(f"{check.method} on {check.cohort} ({check.case}): {check.summary}", err=True)
    if failed:
        typer.echo("Nothing was recorded.", err=True)
        raise typer.Exit(COULD_NOT_RUN)
    typer.echo(f"Recorded {count(len(specs), 'cohort')} in {folder}")
