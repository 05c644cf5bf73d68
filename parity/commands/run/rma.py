"""`survparity run rma`"""

import typer

from parity.commands.run.shared import Cel, Layout, RunOptions, run_on_arrays, takes_run_options


@takes_run_options
def rma(context: typer.Context, cel: Cel, layout: Layout, options: RunOptions) -> None:
    """Log2 expression from Affymetrix CEL files, by RMA."""
    run_on_arrays(context, options, cel, layout)
