"""`survparity check`"""

from pathlib import Path
from typing import Annotated

import typer

from parity.commands.shared import (
    Cache,
    Jobs,
    Out,
    RHome,
    Scheduler,
    TimeLimit,
    command_line,
    progress,
    r_beside_the_work,
)
from parity.commands.user_files import UserFiles, takes_user_files
from parity.commands.verdicts import (
    RECORDINGS_ASKED_FOR,
    BaselineOption,
    Ending,
    Reference,
    ReferenceOption,
    cohorts_asked_for,
)


@takes_user_files
def check(
    context: typer.Context,
    files: UserFiles,
    data: Annotated[
        Path | None,
        typer.Option(show_default="what was fetched", help="Real cohorts, beside the synthetic."),
    ] = None,
    out: Out = Path("survparity-report"),
    cohort: Annotated[list[str] | None, typer.Option(help="Only this cohort. Repeatable.")] = None,
    method: Annotated[list[str] | None, typer.Option(help="Only this method. Repeatable.")] = None,
    reference: ReferenceOption = Reference.AUTO,
    baseline: BaselineOption = None,
    r_home: RHome = None,
    time_limit: TimeLimit = 600,
    cache: Cache = True,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Check Python against R, and write the validation report.

    Exits 0 if parity holds, 1 on a disagreement or a regression, and 2 if something could not run.
    """
    from parity.fetch import fetched_folder
    from parity.runner import run_checks, why_not_live

    if not (data or files.expression or reference == Reference.RECORDED):
        data = fetched_folder()
    specs = cohorts_asked_for(data, cohort, files)
    ending = Ending(out, baseline)
    with r_beside_the_work(scheduler, r_home, time_limit, cache) as live, progress() as bar:
        if reference == Reference.RECORDED:
            why = RECORDINGS_ASKED_FOR
        else:
            why = why_not_live(live, insist=reference == Reference.LIVE or r_home is not None)
        report = run_checks(
            specs,
            None if why else live,
            command=command_line(context),
            methods=method or [],
            why_recorded=why,
            n_jobs=jobs or -1,
            progress=bar,
        )
    ending.conclude(report)
