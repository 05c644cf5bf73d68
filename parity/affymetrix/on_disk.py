"""Give a check its files, and keep their places out of the report."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory


@dataclass(frozen=True)
class Place:
    """A file or folder that the log of calls shows by its name alone."""

    path: Path

    def __fspath__(self) -> str:
        return os.fspath(self.path)

    def __repr__(self) -> str:
        return repr(self.path.name)

    def __truediv__(self, name: str) -> "Place":
        return Place(self.path / name)


@contextmanager
def on_disk(contents: Mapping[str, bytes]) -> Iterator[Place]:
    """A temporary folder with these files."""
    with TemporaryDirectory() as parent:
        folder = Path(parent, "arrays")
        folder.mkdir()
        for name, content in contents.items():
            (folder / name).write_bytes(content)
        yield Place(folder)
