"""`survparity run integrative-correlation`"""

from dataclasses import replace
from typing import Annotated

import typer

from parity.commands.run.shared import RunOptions, on_files, runs_on_files
from parity.commands.user_files import UserFiles


@runs_on_files
def integrative_correlation(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    quantile: Annotated[float, typer.Option(min=0, max=1, help="Genes above it are kept.")] = 0.5,
) -> None:
    """How well each gene agrees between two studies, each given as --expression."""
    from parity.run import preprocessing
    from python_impl import InputError

    studies = files.expression or []
    if len(studies) != 2:
        raise InputError("Give two studies, as --expression FILE --expression FILE")
    if files.clinical:
        raise InputError("--clinical has no effect on integrative-correlation")
    run = on_files(context, options, files)
    cohorts = [run.read(replace(files, expression=[one]), "expression") for one in studies]
    run.conduct(preprocessing.integrative_correlation, *cohorts, quantile)
