"""Find the pairs that a user's file defines."""

import runpy
import sys
import traceback
from collections import Counter
from pathlib import Path

from parity.pairs.pair import Pair
from python_impl.inputs.tables import InputError


def load_pairs(path: Path) -> list[Pair]:
    """Runs the file as Python would, with its folder first on the path, but not as `__main__`."""
    if not path.is_file():
        raise InputError(f"{path} is not an existing file")
    sys.path.insert(0, str(path.resolve().parent))
    try:
        defined = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        reason = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"{path}{''.join(lines[-1:])}: {reason}") from error
    pairs = list(dict.fromkeys(value for value in defined.values() if isinstance(value, Pair)))
    if not pairs:
        raise InputError(
            f"{path} defines no pair. It needs a line such as "
            "pair = Pair(name=..., r=..., python=..., inputs=..., outputs=...)"
        )
    # The names are those of files, and some file systems ignore case.
    name, uses = Counter(pair.name.casefold() for pair in pairs).most_common(1)[0]
    if uses > 1:
        raise InputError(f"{path} defines {uses} pairs named '{name}'")
    return pairs
