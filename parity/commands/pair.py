"""`survparity pair`"""

from pathlib import Path
from typing import Annotated, cast

import typer

from parity.commands.shared import Cache, Out, RHome, TimeLimit, command_line, live_r
from parity.commands.verdicts import BaselineOption, Ending, Reference, ReferenceOption


def pair(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A Python file that defines one Pair or more.")],
    out: Out = Path("survparity-report"),
    reference: ReferenceOption = Reference.AUTO,
    record: Annotated[
        bool, typer.Option("--record", help="Store the inputs and live R's answers beside FILE.")
    ] = False,
    baseline: BaselineOption = None,
    r_home: RHome = None,
    time_limit: TimeLimit = 600,
    cache: Cache = True,
) -> None:
    """Check your own Python function against your own R function.

    Exits 0 if parity holds, 1 on a disagreement, and 2 if something could not run.
    """
    from parity.pairs.loading import load_pairs
    from parity.pairs.run import check_pairs
    from parity.store import CachedEngine

    if (record or r_home) and reference == Reference.AUTO:
        reference = Reference.LIVE
    if record and reference == Reference.RECORDED:
        raise typer.BadParameter("--record needs live R")
    recordings = {one: file.parent / "recordings" / f"{one.name}.npz" for one in load_pairs(file)}
    ending = Ending(out, baseline)
    with live_r(r_home, time_limit, cache) as live:
        report, written = check_pairs(
            recordings,
            cast(CachedEngine, live),
            reference=reference,
            record=record,
            remedy="Run `survparity pair` with --record where R is installed",
            command=command_line(context),
        )
    for path in recordings.values() if record else ():
        typer.echo(f"Recorded {path}" if path in written else f"Not recorded, for an error: {path}")
    ending.conclude(report)
