"""The lung paper's simulation."""

from pathlib import Path
from typing import Annotated

import typer

from parity.commands.shared import Cache, Jobs, Out, RHome, TimeLimit
from parity.commands.study.shared import Data, Seed, UseR, open_backends, publish

_MOST_REPLICATES = 10_000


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
    seed: Seed = 1,
    use_r: UseR = True,
    r_home: RHome = None,
    time_limit: TimeLimit = 600,
    cache: Cache = True,
    jobs: Jobs = None,
) -> None:
    """Table 2 of the lung paper: which genes Cox-filter and TGDR find in simulated survival."""
    from parity.fetch import fetched_folder
    from parity.studies.simulation.analysis import simulate, tables
    from parity.studies.simulation.page import TITLE, compose
    from parity.studies.simulation.pools import real_pool, synthetic_pool

    data = data or fetched_folder("lung")
    with open_backends(out, use_r, r_home, time_limit, cache, jobs) as backends:
        pool = real_pool(data) if data else synthetic_pool(seed)
        done = simulate(backends, pool, seed, replicates, r_replicates)
        publish(context, backends, out, TITLE, list(compose(done)), tables(done), [pool.summary])
