"""`survparity run cox-filter`"""

from typing import Annotated

import typer

from parity.commands.run.shared import RunOptions, on_files, runs_on_files
from parity.commands.user_files import UserFiles


@runs_on_files
def cox_filter(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    fdr: Annotated[float, typer.Option(min=0, max=1, help="The false discovery rate.")] = 0.05,
) -> None:
    """One Cox model a gene: within each --subtype, or over all patients."""
    from parity.run import signatures

    run = on_files(context, options, files)
    run.conduct(signatures.cox_filter, run.read(files, "survival", takes="subtype"), fdr)
