"""`survparity fetch`"""

from enum import StrEnum
from typing import Annotated

import typer

from parity.commands.shared import COULD_NOT_RUN, progress


class Paper(StrEnum):
    GBM = "gbm"
    LUNG = "lung"


def fetch(
    papers: Annotated[
        list[Paper] | None, typer.Argument(show_default="both", help="Whose data to fetch.")
    ] = None,
    mirror: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A server with the files, each under its host and path."),
    ] = None,
) -> None:
    """Download the papers' full cohorts, for check and study to use.

    Exits 2 if a file is still missing, and says where to put it by hand.
    """
    from parity.fetch import data_folder, fetch_file, sources
    from parity.files import require_writable
    from parity.report.document import visible
    from python_impl import InputError

    if mirror is not None and not mirror.startswith(("http://", "https://")):
        raise InputError(f"--mirror must start with http:// or https://, but is '{mirror}'")
    folder = data_folder()
    require_writable(folder)
    wanted = [one for paper in dict.fromkeys(papers or Paper) for one in sources()[paper]]
    missing = 0
    for source in wanted:
        try:
            with progress() as bar:
                is_new = fetch_file(source, folder, mirror, bar)
            typer.echo(f"{source.name}: {'downloaded' if is_new else 'already here'}")
        except InputError as error:
            typer.echo("\n".join(map(visible, f"Error: {error}".split("\n"))), err=True)
            missing += 1
    if missing:
        typer.echo(
            f"{missing} of {len(wanted)} files are missing. Run `survparity fetch` again, "
            "also after putting files there by hand.",
            err=True,
        )
        raise typer.Exit(COULD_NOT_RUN)
    typer.echo(f"The data are in {folder}")
