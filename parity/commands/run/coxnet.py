"""`survparity run coxnet`"""

import typer

from parity.commands.run.shared import (
    Alpha,
    Choice,
    ChoiceOption,
    Folds,
    Measure,
    MeasureOption,
    RunOptions,
    Ties,
    TiesOption,
    on_files,
    runs_on_files,
)
from parity.commands.study.shared import Seed
from parity.commands.user_files import UserFiles


@runs_on_files
def coxnet(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    alpha: Alpha = 1,
    ties: TiesOption = Ties.BRESLOW,
    measure: MeasureOption = Measure.DEVIANCE,
    choose: ChoiceOption = Choice.MIN,
    folds: Folds = 10,
    seed: Seed = 1,
) -> None:
    """Penalised Cox regression, with its penalty chosen by cross-validation."""
    from parity.cohorts.settings import Model
    from parity.run import cox_models

    run = on_files(context, options, files)
    model = Model(alpha=alpha, ties=ties.value)
    run.conduct(
        cox_models.coxnet,
        run.read(files, "survival"),
        model,
        choose.value,
        measure=measure.value,
        folds=folds,
        seed=seed,
        n_jobs=run.n_jobs,
    )
