"""`survparity run voom`"""

from typing import Annotated

import typer

from parity.commands.run.shared import RunOptions, on_files, runs_on_files
from parity.commands.user_files import UserFiles


@runs_on_files
def voom(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    tmm: Annotated[bool, typer.Option(help="Scale the library sizes by TMM.")] = False,
    min_count: Annotated[
        float, typer.Option(min=0, help="Leave out genes of a lower mean count.")
    ] = 0,
) -> None:
    """Log-CPM and precision weights from counts, and with --design the ranked genes."""
    from parity.run import preprocessing

    run = on_files(context, options, files)
    run.conduct(preprocessing.voom, run.read(files, "counts", takes="design"), tmm, min_count)
