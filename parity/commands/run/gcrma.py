"""`survparity run gcrma`"""

from pathlib import Path
from typing import Annotated

import typer

from parity.commands.run.shared import Cel, Layout, RunOptions, run_on_arrays, takes_run_options


@takes_run_options
def gcrma(
    context: typer.Context,
    cel: Cel,
    layout: Layout,
    options: RunOptions,
    sequences: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The probe table, if --layout is a CDF.")
    ] = None,
    fast: Annotated[
        bool, typer.Option("--fast/--slow", help="gcrma's two background corrections.")
    ] = True,
) -> None:
    """Log2 expression from Affymetrix CEL files, by GCRMA."""
    run_on_arrays(context, options, cel, layout, sequences, fast=fast)
