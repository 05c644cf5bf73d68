"""`survparity doctor`"""

import typer

from parity.commands.shared import COULD_NOT_RUN, RHome


def doctor(r_home: RHome = None) -> None:
    """Say which R and packages were found, and how to mend what is missing."""
    from parity.doctor import diagnose

    raise typer.Exit(0 if diagnose(r_home) else COULD_NOT_RUN)
