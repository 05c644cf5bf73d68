"""`survparity run kaplan-meier`"""

from dataclasses import replace
from typing import Annotated

import typer

from parity.commands.run.shared import RunOptions, on_files, runs_on_files
from parity.commands.user_files import UserFiles


@runs_on_files
def kaplan_meier(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    group: Annotated[str | None, typer.Option(metavar="COLUMN", help="Compare its groups.")] = None,
    gene: Annotated[str | None, typer.Option(metavar="NAME", help="Split at its median.")] = None,
) -> None:
    """Survival curves and the log-rank test, by a clinical column or by a gene."""
    from parity.run import groups
    from python_impl import InputError

    if sum(given is not None for given in (group, gene, files.subtype)) > 1:
        raise InputError("Give only one of --group, --gene and --subtype")
    run = on_files(context, options, files)
    cohort = run.read(
        replace(files, subtype=group or files.subtype),
        "survival",
        takes="subtype",
        uses_genes=gene is not None,
    )
    run.conduct(groups.kaplan_meier, cohort, gene)
