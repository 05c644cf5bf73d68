"""A fingerprint of all the source that can end up in a module's machine code."""

import hashlib
import re
from functools import cache
from pathlib import Path

# Parsing would slow every start. Kernels see only top-level imports, and ruff bans relative ones.
_IMPORT = re.compile(rb"^(?:from|import) ([\w.]+)", re.MULTILINE)


@cache
def fingerprint(file: Path, module: str) -> str:
    """Covers `file`, which holds `module`, and all that it imports from its own package."""
    root = file.parents[module.count(".")]
    found, waiting = set(), {file}
    while waiting:
        found |= waiting
        waiting = {other for one in waiting for other in _read(one, root)[1]} - found
    return hashlib.sha256(b"".join(_read(one, root)[0] for one in sorted(found))).hexdigest()


@cache
def _read(file: Path, root: Path) -> tuple[bytes, list[Path]]:
    """The file's hash, and the files that it imports from its own top-level package."""
    source = file.read_bytes()
    package = file.relative_to(root).parts[0]
    imported: list[Path] = []
    for name in _IMPORT.findall(source):
        parts = name.decode().split(".")
        if parts[0] == package:
            path = root.joinpath(*parts)
            # `from package import name` may mean any module in it.
            imported += path.rglob("*.py") if path.is_dir() else [path.with_suffix(".py")]
    return hashlib.sha256(source).digest(), imported
