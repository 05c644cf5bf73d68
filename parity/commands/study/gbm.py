"""`survparity study gbm`"""

from pathlib import Path
from typing import Annotated

import typer

from parity.commands.shared import Out
from parity.commands.study.shared import (
    Data,
    StudyOptions,
    open_backends,
    publish,
    takes_study_options,
)


@takes_study_options
def gbm(
    context: typer.Context,
    data: Data = None,
    out: Out = Path("survparity-gbm"),
    cohort: Annotated[list[str] | None, typer.Option(help="Only this cohort. Repeatable.")] = None,
    gene_set: Annotated[
        Path | None,
        typer.Option(show_default="the data folder's KEGG file", help="A GMT file with the set."),
    ] = None,
    set_name: Annotated[str | None, typer.Option(help="Which of that file's sets.")] = None,
    annotation: Annotated[
        Path | None, typer.Option(help="A GMT file whose sets annotate the selected genes.")
    ] = None,
    repeats: Annotated[
        int, typer.Option(min=1, max=10_000, help="Further draws of folds and random gene sets.")
    ] = 20,
    *,
    options: StudyOptions,
) -> None:
    """Glioblastoma survival by 1-NN and nested Coxnet (Kim and Bredel, 2013)."""
    from parity.fetch import fetched_folder
    from parity.readers.gmt import read_gmt
    from parity.studies.gbm.analysis import analyse
    from parity.studies.gbm.gene_sets import choose_gene_set, describe_file
    from parity.studies.gbm.inputs import load_cohorts
    from parity.studies.gbm.page import TITLE, compose
    from parity.studies.gbm.tables import all_tables

    data = data or fetched_folder("gbm")
    sets, source = (read_gmt(annotation), describe_file(annotation)) if annotation else ({}, "")
    cohorts, chosen = load_cohorts(data, cohort or [], choose_gene_set(gene_set, set_name, data))
    with open_backends(out, options) as backends:
        studied = [analyse(one, backends, options.seed, repeats) for one in cohorts]
        title = TITLE if data else f"{TITLE}, on synthetic data"
        blocks, tables = list(compose(studied, chosen, sets, source)), all_tables(studied, sets)
        publish(context, backends, out, title, blocks, tables, [one.summary for one in cohorts])
