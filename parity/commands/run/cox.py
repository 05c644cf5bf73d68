"""`survparity run cox`"""

from typing import Annotated

import typer

from parity.commands.run.shared import RunOptions, Ties, TiesOption, on_files, runs_on_files
from parity.commands.user_files import UserFiles


@runs_on_files
def cox(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    gene: Annotated[
        list[str] | None, typer.Option(metavar="NAME", show_default="all", help="Repeatable.")
    ] = None,
    ties: TiesOption = Ties.EFRON,
) -> None:
    """A Cox model of a few genes, without a penalty."""
    from parity.run import cox_models

    run = on_files(context, options, files)
    run.conduct(cox_models.cox, run.read(files, "survival"), gene or [], ties.value)
