"""`survparity drift`"""

import time
from pathlib import Path
from typing import Annotated

import typer

from parity.commands.shared import Cache, Jobs, Out, TimeLimit, command_line, live_r, progress


def drift(
    context: typer.Context,
    r_home_a: Annotated[Path, typer.Argument(help="The folder that one R's `R RHOME` prints.")],
    r_home_b: Annotated[Path, typer.Argument(help="That of the other.")],
    data: Annotated[
        Path | None, typer.Option(help="A folder of real cohorts, used beside the synthetic.")
    ] = None,
    out: Out = Path("survparity-drift"),
    cohort: Annotated[list[str] | None, typer.Option(help="Only this cohort. Repeatable.")] = None,
    method: Annotated[list[str] | None, typer.Option(help="Only this method. Repeatable.")] = None,
    time_limit: TimeLimit = 600,
    cache: Cache = True,
    jobs: Jobs = None,
) -> None:
    """Report how two R installations differ on the same calls.

    Exits 0 if every difference has a tested cause, 1 if one has none, and 2 if something could
    not run.
    """
    from parity.cohorts import chosen_specs
    from parity.comparison.subject import Subject
    from parity.drift.duel import NAMES, Installation
    from parity.drift.page import outcome, title_of, write_drift
    from parity.drift.run import run_drift
    from parity.files import require_writable
    from parity.report.document import plain, visible
    from parity.report.overview import PROBLEMS
    from parity.runner import gather_report

    began, specs = time.perf_counter(), chosen_specs(data, cohort or [])
    require_writable(out)
    with (
        live_r(r_home_a, time_limit, cache) as first,
        live_r(r_home_b, time_limit, cache) as second,
        progress() as bar,
    ):
        installations = [Installation(NAMES[0], first), Installation(NAMES[1], second)]
        versions = [installation.versions() for installation in installations]
        subjects = [Subject(spec.load(), spec.checks) for spec in specs if not spec.original]
        done = run_drift(subjects, installations, method or [], jobs or -1, bar)
    used = {check.cohort for _, _, check in done}
    cohorts = [one.cohort.summary for one in subjects if one.cohort.summary.name in used]
    command = command_line(context)
    report = gather_report(done, cohorts, command=command, live=True, r_versions={}, began=began)
    write_drift(out, report, [duel for _, duel, _ in done], versions)
    for check in report.checks:
        if check.verdict in PROBLEMS:
            typer.echo(visible(f"{check.verdict}: {title_of(check)}. {check.summary}"))
    typer.echo(plain(outcome(report).text))
    typer.echo(f"Report: {out / 'report.html'}")
    raise typer.Exit(report.outcome.exit_code)
