"""The folder of fetched files, and the record of their hashes."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from parity.cohorts.digest import hash_file
from parity.fetch.sources import sources
from parity.files import write_files
from parity.store.cache import cache_folder, find_cache_folder
from python_impl.inputs.tables import InputError

RECORD = "fetched.json"


class _Record(BaseModel):
    version: Literal[1] = 1
    sha256: dict[str, str] = {}


def data_folder() -> Path:
    return cache_folder() / "data"


def fetched_folder(paper: str | None = None) -> Path | None:
    """The default data folder: where `survparity fetch` has put something (for that paper).

    Raises InputError if a file there has changed since.
    """
    if find_cache_folder() is None:
        return None
    folder = data_folder()
    names = [one.name for key, files in sources().items() if paper in (None, key) for one in files]
    hashes = recorded(folder)
    present = {name: hashes[name] for name in names if name in hashes and (folder / name).exists()}
    for name, sha256 in present.items():
        if hash_file(folder / name) != sha256:
            raise InputError(
                f"{folder / name} has changed since it was fetched. Run `survparity fetch` again"
            )
    return folder if present else None


def recorded(folder: Path) -> dict[str, str]:
    path = folder / RECORD
    try:
        return _Record.model_validate_json(path.read_bytes()).sha256 if path.exists() else {}
    except ValidationError as error:
        raise InputError(
            f"{path} is damaged, or from another version. Delete it, and run `survparity fetch`"
        ) from error


def record(folder: Path, name: str, sha256: str) -> None:
    hashes = _Record(sha256={**recorded(folder), name: sha256})
    write_files({folder / RECORD: hashes.model_dump_json(indent=1).encode()})
