"""`survparity study lung`"""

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
def lung(
    context: typer.Context,
    data: Data = None,
    out: Out = Path("survparity-lung"),
    gene_sets: Annotated[
        Path | None, typer.Option(help="A GMT file of pathways, by gene symbol.")
    ] = None,
    permutations: Annotated[
        int,
        typer.Option(
            min=1,
            max=10_000,
            help="Refits of each model on permuted outcomes, and lists of random genes.",
        ),
    ] = 49,
    *,
    options: StudyOptions,
) -> None:
    """Subtype-specific prognostic genes in lung cancer (Tian, 2015)."""
    from parity.fetch import fetched_folder
    from parity.readers.gmt import read_gmt
    from parity.studies.lung.page import compose, title
    from parity.studies.lung.sources import load_sources
    from parity.studies.lung.study import run_study
    from parity.studies.lung.tables import all_tables

    data = data or fetched_folder("lung")
    sets = read_gmt(gene_sets) if gene_sets else None
    with open_backends(out, options) as backends:
        sources = load_sources(data)
        study = run_study(backends, sources, sets, permutations, options.seed)
        blocks, tables = list(compose(study)), all_tables(study)
        publish(context, backends, out, title(study), blocks, tables, sources.summaries)
