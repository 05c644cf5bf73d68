"""`survparity doctor`"""

import typer

from parity.commands.shared import COULD_NOT_RUN


def doctor() -> None:
    """Say which R and packages were found, and how to mend what is missing."""
    from parity.doctor import diagnose

    raise typer.Exit(0 if diagnose() else COULD_NOT_RUN)
