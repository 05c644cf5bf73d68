"""`survparity study simulation`"""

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

_MOST_REPLICATES = 10_000


@takes_study_options
def simulation(
    context: typer.Context,
    data: Data = None,
    out: Out = Path("survparity-simulation"),
    replicates: Annotated[
        int, typer.Option(min=1, max=_MOST_REPLICATES, help="Of each scenario.")
    ] = 50,
    r_replicates: Annotated[
        int, typer.Option(min=1, help="How many of them, from the first, R also runs.")
    ] = 10,
    *,
    options: StudyOptions,
) -> None:
    """Table 2 of the lung paper: which genes Cox-filter and TGDR find in simulated survival."""
    from parity.fetch import fetched_folder
    from parity.studies.simulation.analysis import simulate, tables
    from parity.studies.simulation.page import TITLE, compose
    from parity.studies.simulation.pools import real_pool, synthetic_pool

    data = data or fetched_folder("lung")
    with open_backends(out, options) as backends:
        pool = real_pool(data) if data else synthetic_pool(options.seed)
        done = simulate(backends, pool, options.seed, replicates, r_replicates)
        publish(context, backends, out, TITLE, list(compose(done)), tables(done), [pool.summary])
