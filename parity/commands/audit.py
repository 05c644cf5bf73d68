"""`survparity audit`"""

from pathlib import Path
from typing import Annotated

import typer

from parity.commands.shared import Cache, Out, RHome, TimeLimit, command_line, live_r, progress
from parity.commands.user_files import UserFiles, takes_user_files
from parity.commands.verdicts import (
    RECORDINGS_ASKED_FOR,
    BaselineOption,
    Ending,
    Reference,
    ReferenceOption,
    cohorts_asked_for,
)

PortTimeLimit = Annotated[
    float, typer.Option(min=0.001, help="Seconds allowed for one call to a port.")
]


@takes_user_files
def audit(
    context: typer.Context,
    port: Annotated[
        str,
        typer.Argument(
            help="package.module:function, file.py:function, either without a function, or one of "
            "adelie, glmstar, lifelines, pylimma, scikit-survival, skglm and statsmodels."
        ),
    ],
    files: UserFiles,
    out: Out = Path("survparity-audit"),
    method: Annotated[
        list[str] | None,
        typer.Option(help="The function's method, if its name does not say. Else only these."),
    ] = None,
    python: Annotated[
        str | None,
        typer.Option(show_default="this one", help="The port's interpreter. It needs only NumPy."),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="A folder of real cohorts, used beside the synthetic.")
    ] = None,
    cohort: Annotated[list[str] | None, typer.Option(help="Only this cohort. Repeatable.")] = None,
    shrink: Annotated[bool, typer.Option(help="Search for the smallest failing inputs.")] = True,
    port_time_limit: PortTimeLimit = 60,
    reference: ReferenceOption = Reference.AUTO,
    baseline: BaselineOption = None,
    r_home: RHome = None,
    time_limit: TimeLimit = 600,
    cache: Cache = True,
) -> None:
    """Check somebody else's port against R, and say why it differs.

    Exits 0 if parity holds, 1 on a disagreement or a regression, and 2 if something could not run.
    """
    from parity.audit.port import open_port
    from parity.audit.run import Battery, audit_port
    from parity.runner import why_not_live

    specs = cohorts_asked_for(data, cohort, files)
    with open_port(port, tuple(method or ()), python, port_time_limit) as opened:
        ending = Ending(out, baseline)
        with live_r(r_home, time_limit, cache) as live, progress() as bar:
            why = RECORDINGS_ASKED_FOR
            if reference != Reference.RECORDED:
                why = why_not_live(live, insist=reference == Reference.LIVE or r_home is not None)
            battery = Battery.load(specs, None if why else live, why)
            command = command_line(context)
            report = audit_port(opened, battery, command=command, shrinks=shrink, progress=bar)
    ending.conclude(report)
