"""Options, progress and error handling that the commands have in common."""

import os
import pkgutil
import shlex
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from parity.progress import RunProgress
    from parity.store import Store

COULD_NOT_RUN = 2

Jobs = Annotated[
    int | None,
    typer.Option(min=1, show_default="one for each core", help="How many jobs run at once."),
]
TimeLimit = Annotated[float, typer.Option(min=0.001, help="Seconds allowed for one call to R.")]
RHome = Annotated[
    Path | None, typer.Option(show_default="R_HOME, else the R on PATH", help="The R to use.")
]
Cache = Annotated[bool, typer.Option(help="Reuse R's answers to identical calls in earlier runs.")]
Out = Annotated[Path, typer.Option(help="The folder to write to.")]


def command_group(package: ModuleType) -> typer.Typer:
    """A module's function of the same name is a command, and a package is a group of them."""
    group = typer.Typer(
        help=package.__doc__, add_completion=False, no_args_is_help=True, rich_markup_mode=None
    )
    # Without a callback, a group of one would become that command.
    group.callback()(lambda: None)
    for found in pkgutil.iter_modules(package.__path__):
        module = import_module(f"{package.__name__}.{found.name}")
        if found.ispkg:
            group.add_typer(command_group(module), name=found.name)
        elif hasattr(module, found.name):
            group.command()(guarded(getattr(module, found.name)))
    return group


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Exit 1 means a disagreement, so nothing else that goes wrong may exit with it."""

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except (typer.Exit, typer.BadParameter):
            raise
        except Exception as error:
            from parity.report.document import visible
            from python_impl import ConvergenceError, InputError
            from r_reference import RError

            if not isinstance(error, InputError | ConvergenceError | RError | OSError):
                traceback.print_exc()
            typer.echo(f"Error: {visible(str(error))}", err=True)
            raise typer.Exit(COULD_NOT_RUN) from error

    return run


@contextmanager
def live_r(r_home: Path | None, time_limit: float, cache: bool) -> Iterator["Store"]:
    """Without the user's cache, answers are still shared within the run."""
    from tempfile import TemporaryDirectory

    from parity.store import CachedEngine
    from r_reference import LiveR

    with LiveR(r_home, time_limit) as live, TemporaryDirectory() as scratch:
        yield CachedEngine(live, None if cache else Path(scratch))


def progress() -> "RunProgress":
    from parity.progress import RunProgress

    return RunProgress()


def command_line(context: typer.Context) -> str:
    """The command that repeats this run, with the options that were given."""
    words = ["survparity", *context.command_path.split()[-_depth(context) :]]
    for parameter in context.command.params:
        value = context.params[parameter.name or ""]
        source = context.get_parameter_source(parameter.name or "")
        if source is None or source.name != "COMMANDLINE":
            continue
        if isinstance(value, bool):
            words.append((parameter.opts if value else parameter.secondary_opts)[0])
            continue
        for one in value if isinstance(value, list | tuple) else [value]:
            flag = parameter.opts[:1] if parameter.param_type_name == "option" else []
            words += [*flag, os.fsencode(str(one)).decode(errors="replace")]
    return shlex.join(words)


def _depth(context: Any) -> int:
    return 0 if context.parent is None else 1 + _depth(context.parent)
