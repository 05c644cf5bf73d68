"""`survparity run tmm`"""

import typer

from parity.commands.run.shared import RunOptions, on_files, runs_on_files
from parity.commands.user_files import UserFiles


@runs_on_files
def tmm(context: typer.Context, files: UserFiles, options: RunOptions) -> None:
    """TMM's scaling factor for each library of counts."""
    from parity.run import preprocessing

    run = on_files(context, options, files)
    run.conduct(preprocessing.tmm, run.read(files, "counts"))
