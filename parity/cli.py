"""The `survparity` command. Each command imports what it needs, so that `--help` is instant."""

import typer

from parity.commands import check, doctor, record
from parity.commands.shared import guarded

app = typer.Typer(
    help="Show whether Python ports of R survival-genomics methods give R's answers.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
)
for command in (check.check, record.record, doctor.doctor):
    app.command()(guarded(command))
