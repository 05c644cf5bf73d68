"""Identify the installed code by its content, edited or not."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def source_hash(*packages: str) -> str:
    """As first asked for, since a long-lived process keeps running the code that it loaded."""
    root, digest = Path(__file__).parents[2], hashlib.sha256()
    files = [path for name in packages for path in (root / name).rglob("*.*")]
    for name in sorted(path.relative_to(root).as_posix() for path in files):
        if name.endswith((".py", ".R")):
            digest.update(f"{name}\0{(root / name).read_text('utf-8')}\0".encode())
    return digest.hexdigest()
