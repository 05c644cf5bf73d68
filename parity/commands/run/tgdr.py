"""`survparity run tgdr`"""

from typing import Annotated

import typer

from parity.commands.run.shared import Folds, RunOptions, on_files, runs_on_files
from parity.commands.shared import Scheduler, Seed
from parity.commands.user_files import UserFiles


@runs_on_files
def tgdr(
    context: typer.Context,
    files: UserFiles,
    options: RunOptions,
    tau: Annotated[
        list[float] | None,
        typer.Option(
            min=0, max=1, show_default="0, 0.1, … 1", help="A threshold to try. Repeatable."
        ),
    ] = None,
    max_steps: Annotated[int, typer.Option(min=1, help="The search goes no further.")] = 3200,
    folds: Folds = 5,
    seed: Seed = 1,
    scheduler: Scheduler = None,
) -> None:
    """Cox TGDR, tuned by cross-validation: a signature for each --subtype, or one for all."""
    from parity.run import signatures
    from python_impl.inputs.tgdr import STEPS, TAUS

    run = on_files(context, options, files, scheduler)
    run.conduct(
        signatures.tgdr,
        run.read(files, "survival", takes="subtype"),
        taus=tau or TAUS,
        steps=min(STEPS, max_steps),
        max_steps=max_steps,
        folds=folds,
        seed=seed,
        n_jobs=run.n_jobs,
    )
