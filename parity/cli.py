"""The `survparity` command. Each command imports what it needs, so that `--help` is instant."""

import atexit
import gc
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from parity import commands
from parity.commands.shared import COULD_NOT_RUN, command_group
from parity.scratch import scratch_folder
from parity.stopping import stop_on_signals

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class _Program(typer.Typer):
    """Calling it takes over the process. A test runner that invokes a command does not."""

    def __init__(self, group: typer.Typer) -> None:
        vars(self).update(vars(group))

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        stop_on_signals()
        # Imports make many objects and no garbage: spare the searches, as they come and at exit.
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        # Arrow's own pool keeps the memory of a table that has been read.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
        try:
            with _one_temporary_folder():
                return super().__call__(*arguments, **keywords)
        # Exit 1 means a disagreement. Output that cannot be written must not end in it.
        except OSError:
            raise SystemExit(COULD_NOT_RUN) from None
        except SystemExit as ending:
            if isinstance(ending.__context__, BrokenPipeError):
                raise SystemExit(COULD_NOT_RUN) from None
            raise


@contextmanager
def _one_temporary_folder() -> Iterator[None]:
    """Put the temporary files of this process, of R and of ports where they are swept together."""
    with ExitStack() as stack:
        # Whatever needs such a folder will say that there is none.
        with suppress(OSError):
            folder = stack.enter_context(scratch_folder(Path(tempfile.gettempdir())))
            tempfile.tempdir = os.environ["TMPDIR"] = str(folder)
        yield


app = _Program(command_group(commands))


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        typer.echo(f"survparity {version('survparity')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass
