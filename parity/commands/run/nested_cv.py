"""`survparity run nested-cv`"""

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
def nested_cv(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    alpha: Alpha = 1,
    ties: TiesOption = Ties.BRESLOW,
    measure: MeasureOption = Measure.DEVIANCE,
    choose: ChoiceOption = Choice.MIN,
    outer_folds: Folds = 10,
    inner_folds: Folds = 10,
    seed: Seed = 1,
) -> None:
    """How well Coxnet predicts patients that it has not seen."""
    from parity.cohorts.settings import Model
    from parity.run import cox_models

    run = on_files(context, options, files)
    model = Model(alpha=alpha, ties=ties.value)
    run.conduct(
        cox_models.nested_cv,
        run.read(files, "survival"),
        model,
        choose=choose.value,
        measure=measure.value,
        outer_folds=outer_folds,
        inner_folds=inner_folds,
        seed=seed,
        n_jobs=run.n_jobs,
    )
