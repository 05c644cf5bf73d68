"""`survparity run nearest-neighbor`"""

from enum import StrEnum
from typing import Annotated

import typer

from parity.commands.run.shared import RunOptions, on_files, runs_on_files
from parity.commands.shared import Scheduler
from parity.commands.user_files import UserFiles


class Similarity(StrEnum):
    PEARSON = "pearson"
    SPEARMAN = "spearman"
    HOEFFDING = "hoeffding"


@runs_on_files
def nearest_neighbor(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    similarity: Annotated[Similarity, typer.Option(help="Of two profiles.")] = Similarity.PEARSON,
    scheduler: Scheduler = None,
) -> None:
    """Predict each patient's survival by the most similar patient's."""
    from parity.run import neighbors

    run = on_files(context, options, files, scheduler)
    run.conduct(
        neighbors.nearest_neighbor, run.read(files, "survival"), similarity.value, run.n_jobs
    )
