"""`survparity run nested-cv`"""

import typer

from parity.commands.run.coxnet_options import CoxnetOptions, takes_coxnet_options
from parity.commands.run.shared import Folds, RunOptions, on_files, runs_on_files
from parity.commands.shared import Scheduler
from parity.commands.user_files import UserFiles


@runs_on_files
@takes_coxnet_options
def nested_cv(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    fit: CoxnetOptions,
    outer_folds: Folds = 10,
    inner_folds: Folds = 10,
    scheduler: Scheduler = None,
) -> None:
    """How well Coxnet predicts patients that it has not seen."""
    from parity.run import cox_models

    run = on_files(context, options, files, scheduler)
    run.conduct(
        cox_models.nested_cv,
        run.read(files, "survival"),
        fit.model,
        outer_folds=outer_folds,
        inner_folds=inner_folds,
        n_jobs=run.n_jobs,
        **fit.tuning,
    )
