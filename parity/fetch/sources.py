"""The files that can be fetched, and how to tell a whole one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from parity.readers.source import text_blocks
from python_impl.inputs.tables import InputError


@dataclass(frozen=True)
class Source:
    url: str
    holds: str

    @property
    def name(self) -> str:
        return PurePosixPath(unquote(self.url)).name

    def address(self, mirror: str | None) -> str:
        """A mirror keeps each file under its host and path, as `wget --mirror` does."""
        return f"{mirror.rstrip('/')}/{self.url.partition('://')[2]}" if mirror else self.url

    def require_whole(self, path: Path) -> None:
        """Read to the end, where gzip has its checksum. Raises InputError."""
        blocks = text_blocks(path)
        first = last = next(blocks)
        if self.holds not in first:
            raise InputError(f"{path} is not the expected table: it starts with {first[:60]!r}")
        for block in blocks:
            last = block
        header, last_row = first.partition("\n")[0], last.rstrip("\n").rpartition("\n")[2]
        if path.suffix != ".gz" and last_row.count("\t") != header.count("\t"):
            raise InputError(f"{path} is cut short in its last row")


def sources() -> dict[str, list[Source]]:
    """By the paper that needs them."""
    listed = tomllib.loads(Path(__file__).with_name("sources.toml").read_text(encoding="utf-8"))
    return {paper: [Source(**one) for one in files] for paper, files in listed.items()}
