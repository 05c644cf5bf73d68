"""`survparity run quantile-normalize`"""

import typer

from parity.commands.run.shared import RunOptions, on_files, runs_on_files
from parity.commands.user_files import UserFiles


@runs_on_files
def quantile_normalize(context: typer.Context, files: UserFiles, options: RunOptions) -> None:
    """Give every sample the same distribution of log expression."""
    from parity.run import preprocessing

    run = on_files(context, options, files)
    run.conduct(preprocessing.quantile_normalize, run.read(files, "expression"))
