"""A run's output folder: it holds one run of one method, and nothing else in it is touched."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from parity.comparison.evidence import Record
from parity.files import move_together, require_writable
from parity.readers.workbook import file_of
from parity.scratch import scratch_folder
from python_impl.inputs.tables import InputError

MANIFEST = "run.json"
PARITY = "parity"
_PAGES = ("report.html", "report.md")
_PARITY_FILES = [f"{PARITY}/{name}" for name in (*_PAGES, "report.json", "junit.xml")]
_ELSEWHERE = "Give another folder, as --out DIR"


class Manifest(Record):
    """Which files are the run's, so that the next run replaces those and no others."""

    format_version: Literal[1] = 1
    method: str
    command: str
    files: list[Annotated[str, Field(pattern=rf"^({PARITY}/)?\w+\.\w+$")]]


class Folder:
    """Made before the run, so that a folder that will not do is refused at once."""

    def __init__(self, path: Path, method: str, inputs: Sequence[Path]) -> None:
        self.path, self._method = path, method
        self._inputs = [file for file in map(file_of, inputs) if file.exists()]
        self.require_room([])
        is_new = not path.exists()
        require_writable(path)
        if is_new:
            path.rmdir()

    def require_room(self, names: Collection[str]) -> list[str]:
        """Refuse to write these and the pages over what is not ours. Returns the earlier files."""
        earlier = self._earlier()
        for name in dict.fromkeys([*earlier, *names, *_PAGES, *_PARITY_FILES]):
            place = self.path / name
            if not place.exists():
                continue
            if any(map(place.samefile, self._inputs)):
                raise InputError(f"{place} is an input, and would be replaced. {_ELSEWHERE}")
            if name not in earlier or place.is_dir():
                raise InputError(f"{place} is not from an earlier run of this. {_ELSEWHERE}")
        if (self.path / PARITY).is_file():
            raise InputError(f"{self.path / PARITY} is in the way of the report. {_ELSEWHERE}")
        return earlier

    @contextmanager
    def replacing(self, command: str) -> Iterator[Path]:
        """A place for drafts. Only if the block ends well do they replace the earlier run."""
        self.path.mkdir(parents=True, exist_ok=True)
        with scratch_folder(self.path) as drafts:
            yield drafts
            found = [path for path in sorted(drafts.rglob("*")) if path.is_file()]
            names = [path.relative_to(drafts).as_posix() for path in found]
            stale = [name for name in self.require_room(names) if name not in names]
            manifest = Manifest(method=self._method, command=command, files=names)
            (drafts / MANIFEST).write_text(manifest.model_dump_json(indent=1) + "\n", "utf-8")
            for name in stale:
                (self.path / name).unlink(missing_ok=True)
            for name in names:
                (self.path / name).parent.mkdir(exist_ok=True)
            move_together({drafts / name: self.path / name for name in [MANIFEST, *names]})
            with suppress(OSError):
                (self.path / PARITY).rmdir()

    def _earlier(self) -> list[str]:
        path = self.path / MANIFEST
        if not path.exists():
            return []
        try:
            earlier = Manifest.model_validate_json(path.read_bytes())
        except ValidationError as error:
            raise InputError(
                f"{path} is not this version's record of a run. {_ELSEWHERE}"
            ) from error
        if earlier.method != self._method:
            raise InputError(f"{self.path} holds the results of {earlier.method}. {_ELSEWHERE}")
        return earlier.files
