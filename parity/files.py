"""Write output so that a failed run leaves what was there before whole."""

import errno
import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile

from parity.scratch import scratch_folder

_moves_begun: dict[Path, Path] = {}


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then move them all into place.

    Folders are created. Raises OSError, with no draft left behind.
    """
    with ExitStack() as folders:
        scratch: dict[Path, Path] = {}
        moves = {}
        for path, content in contents.items():
            # The move would find this out only after earlier files had been replaced.
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
            if path.parent not in scratch:
                path.parent.mkdir(parents=True, exist_ok=True)
                scratch[path.parent] = folders.enter_context(scratch_folder(path.parent))
            draft = scratch[path.parent] / path.name
            try:
                draft.write_bytes(content)
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from error
            moves[draft] = path
        move_together(moves)


def move_together(moves: dict[Path, Path]) -> None:
    """Rename each draft to its place. A command that is stopped half way makes the rest too."""
    _moves_begun.update(moves)
    try:
        for draft, path in moves.items():
            draft.replace(path)
    finally:
        for draft in moves:
            del _moves_begun[draft]


def finish_moves() -> None:
    """For a process that is about to end, so that old and new files are not left mixed."""
    for draft, path in _moves_begun.copy().items():
        with suppress(OSError):
            draft.replace(path)


def require_writable(folder: Path) -> None:
    """Fail now rather than after a long run."""
    folder.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=folder).close()
