"""`survparity run coxnet`"""

import typer

from parity.commands.run.coxnet_options import CoxnetOptions, takes_coxnet_options
from parity.commands.run.shared import Folds, RunOptions, on_files, runs_on_files
from parity.commands.shared import Scheduler
from parity.commands.user_files import UserFiles


@runs_on_files
@takes_coxnet_options
def coxnet(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    fit: CoxnetOptions,
    folds: Folds = 10,
    scheduler: Scheduler = None,
) -> None:
    """Penalised Cox regression, with its penalty chosen by cross-validation."""
    from parity.run import cox_models

    run = on_files(context, options, files, scheduler)
    cohort = run.read(files, "survival")
    run.conduct(cox_models.coxnet, cohort, fit.model, folds=folds, n_jobs=run.n_jobs, **fit.tuning)
