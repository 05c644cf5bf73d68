"""Work through many arrays a few at a time, so that memory holds only what is kept of each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from python_impl.affymetrix.cel import read_cel
from python_impl.inputs.chip import ChipLayout, describe_chip
from python_impl.inputs.microarrays import Arrays, Progress, warn_of_another_chip
from python_impl.inputs.tables import Floats, InputError
from python_impl.runtime.parallel import map_threads, thread_count

Item = TypeVar("Item")
Done = TypeVar("Done")

_ITEMS_A_THREAD = 4


@dataclass
class Work:
    """Runs steps on threads, since the files are here, and tells `progress` how many are done."""

    n_jobs: int
    progress: Progress | None = None
    total: int = 0
    done: int = 0

    def map(self, function: Callable[[Item], Done], items: Sequence[Item]) -> Iterator[Done]:
        size = _ITEMS_A_THREAD * thread_count(self.n_jobs)
        for start in range(0, len(items), size):
            for result in map_threads(function, items[start : start + size], self.n_jobs):
                yield result
                self.done += 1
                if self.progress:
                    self.progress(self.done, self.total)


@dataclass(frozen=True)
class _Scan(Generic[Done]):
    """Errors are returned and not raised, so that which is reported never depends on timing."""

    chip: str
    shape: tuple[int, ...]
    outcome: Done | InputError


def map_arrays(
    function: Callable[[int, Floats], Done], arrays: Arrays, layout: ChipLayout, work: Work
) -> Iterator[Done]:
    """Apply `function` to each array's position and its intensities, rows × columns."""
    first = ""
    scans = work.map(partial(_scan, function, layout), list(enumerate(arrays.paths)))
    for position, scan in enumerate(scans):
        if isinstance(scan, InputError):
            raise scan
        first = first or describe_chip(scan.chip, scan.shape)
        arrays.require_same_chip(position, describe_chip(scan.chip, scan.shape), first)
        if isinstance(scan.outcome, InputError):
            raise scan.outcome
        if position == 0:
            warn_of_another_chip(layout, scan.chip)
        yield scan.outcome


def _scan(
    function: Callable[[int, Floats], Done], layout: ChipLayout, numbered: tuple[int, Path]
) -> _Scan[Done] | InputError:
    position, path = numbered
    try:
        cel = read_cel(path)
    except InputError as unreadable:
        return unreadable
    outcome: Done | InputError
    try:
        layout.require_fit(str(path), cel.chip, cel.intensity.shape)
        outcome = named(str(path), partial(function, position, cel.intensity))
    except InputError as refusal:
        outcome = refusal
    return _Scan(cel.chip, cel.intensity.shape, outcome)


def named(array: str, correct: Callable[[], Done]) -> Done:
    """Put the array's name on a refusal."""
    try:
        return correct()
    except InputError as error:
        raise InputError(f"The background of {array} cannot be estimated: {error}") from error
