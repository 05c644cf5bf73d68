"""Options, progress and error handling that the commands have in common."""

import os
import pkgutil
import shlex
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import fields
from functools import partial, wraps
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from parity.progress import RunProgress
    from parity.store import Store

DISAGREES, COULD_NOT_RUN = 1, 2

Command = Callable[..., None]
_OUT_OF_MEMORY = "Out of memory. Use fewer --jobs, genes or samples, or a larger machine."

Jobs = Annotated[
    int | None,
    typer.Option(min=1, show_default="one for each core", help="How many jobs run at once."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on this Dask cluster.")
]
Seed = Annotated[int, typer.Option(min=0, max=2**30, help="Fixes every random draw.")]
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


def takes_options(name: str, group: type[Any]) -> Callable[[Command], Command]:
    """Turn the command's parameter `name` into an option for each field of the dataclass."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**options: Any) -> None:
            given = group(**{field.name: options.pop(field.name) for field in fields(group)})
            command(**{name: given}, **options)

        parameters = [
            one.replace(kind=Parameter.KEYWORD_ONLY)
            for own in signature(command).parameters.values()
            for one in (signature(group).parameters.values() if own.name == name else [own])
        ]
        run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {one.name: one.annotation for one in parameters}
        return run

    return decorate


def guarded(command: Command) -> Command:
    """Exit 1 means a disagreement, so nothing else that goes wrong may exit with it."""

    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except (typer.Exit, typer.BadParameter):
            raise
        except MemoryError as error:
            typer.echo(f"Error: {_OUT_OF_MEMORY} {error}".strip(), err=True)
            raise typer.Exit(COULD_NOT_RUN) from error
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
    from parity.store.cache import find_cache_folder
    from r_reference import LiveR

    with LiveR(r_home, time_limit) as live, TemporaryDirectory() as scratch:
        yield CachedEngine(live, (find_cache_folder() if cache else None) or Path(scratch))


def on_cluster(scheduler: str | None) -> AbstractContextManager[None]:
    """Within the block, parallel work goes to that Dask cluster, if one is named."""
    from parity.cluster.connect import connected_to

    return nullcontext() if scheduler is None else connected_to(scheduler)


@contextmanager
def r_beside_the_work(
    scheduler: str | None, r_home: Path | None, time_limit: float, cache: bool
) -> Iterator["Store"]:
    """`on_cluster` with the workers' R, or without a cluster `live_r`."""
    from parity.cluster.r_on_workers import r_on_workers

    opener = partial(live_r, r_home, time_limit, cache)
    with on_cluster(scheduler), opener() if scheduler is None else r_on_workers(opener) as live:
        yield live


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
