"""`survparity bench`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from parity.commands.shared import COULD_NOT_RUN, Out, RHome, command_line, progress


class Size(StrEnum):
    SMALL = "small"
    USUAL = "usual"
    MORE_SAMPLES = "more-samples"
    MORE_GENES = "more-genes"


def bench(
    context: typer.Context,
    data: Annotated[
        Path | None, typer.Option(help="With the TCGA cohorts, which replace two synthetic ones.")
    ] = None,
    out: Out = Path("survparity-bench"),
    method: Annotated[list[str] | None, typer.Option(help="Only this method. Repeatable.")] = None,
    size: Annotated[
        list[Size] | None,
        typer.Option(show_default="usual", help="A tenth, or ten times as many. Repeatable."),
    ] = None,
    peers: Annotated[
        Path | None,
        typer.Option(show_default="this one", help="A folder with an environment for each peer."),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Of the synthetic data.")] = 1,
    r_home: RHome = None,
    time_limit: Annotated[float, typer.Option(min=0.001, help="Seconds for one call.")] = 600,
) -> None:
    """Time Python beside R and the Python peers, with memory and accuracy."""
    from parity import bench as package
    from parity.bench import page
    from parity.bench.commands import ALONE
    from parity.bench.jobs import choose_jobs
    from parity.bench.race import OURS, Race
    from parity.cohorts import real_specs
    from parity.files import require_writable
    from parity.report.markdown import render_markdown
    from parity.report.pages import write_page

    jobs = choose_jobs(method or [], size or [Size.USUAL])
    require_writable(out)
    specs = real_specs(data, Path(package.__file__).with_name("real.toml")) if data else []
    wanted = {job.real for job, _ in jobs}
    cohorts = {one.name: one.load() for one in specs if one.name in wanted}
    race = Race(seed, time_limit, r_home, peers, cohorts)
    with progress() as bar:
        timings = race.run(jobs, [] if method else ALONE, bar)
    summaries = [cohort.summary for cohort in cohorts.values()]
    blocks = page.compose(timings, race.versions, summaries, command_line(context))
    write_page(out, page.TITLE, list(blocks), {"timings": timings})
    typer.echo(render_markdown(list(page.summarise(timings))))
    typer.echo(f"Report: {out / 'report.html'}")
    if timings[timings["contender"] == OURS]["seconds"].isna().any():
        raise typer.Exit(COULD_NOT_RUN)
