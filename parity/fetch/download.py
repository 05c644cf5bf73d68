"""Download one file, so that only a whole one ever has its name."""

import logging
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pooch
from rich.progress import Progress, TaskID

from parity.cohorts.digest import hash_file
from parity.fetch.sources import Source
from parity.fetch.store import RECORD, record, recorded
from parity.readers import limits
from parity.scratch import scratch_folder
from python_impl.inputs.tables import InputError

SECONDS_BEFORE_RETRIES = (1.0, 4.0)
_SECONDS_OF_SILENCE = 30
_CHUNK_BYTES = 2**16


def fetch_file(source: Source, folder: Path, mirror: str | None, progress: Progress) -> bool:
    """Whether it had to be downloaded. Raises InputError, saying which file to put where."""
    path, known = folder / source.name, recorded(folder).get(source.name)
    if path.exists() and _is_sound(source, path, known):
        record(folder, source.name, hash_file(path))
        return False
    url = source.address(mirror)
    waits = list(SECONDS_BEFORE_RETRIES)
    while True:
        try:
            _download(source, url, folder, known, progress)
            return True
        except (OSError, ValueError) as error:
            if not waits:
                raise InputError(
                    f"{_reason(error, source)}\n  Download {url}\n  and save it as {path}"
                ) from error
            time.sleep(waits.pop(0))


def _is_sound(source: Source, path: Path, known: str | None) -> bool:
    """A file with no recorded hash was put there by hand."""
    if known:
        return hash_file(path) == known
    try:
        source.require_whole(path)
    except InputError:
        return False
    return True


def _download(
    source: Source, url: str, folder: Path, known: str | None, progress: Progress
) -> None:
    pooch.get_logger().setLevel(logging.WARNING)
    task = progress.add_task(f"kB of {source.name}", total=0)
    downloader = pooch.HTTPDownloader(
        progressbar=_Bar(progress, task),
        chunk_size=_CHUNK_BYTES,
        timeout=_SECONDS_OF_SILENCE,
        headers={"Accept-Encoding": "identity"},
        hooks={"response": _keep_zipped if source.name.endswith(".gz") else _require_length},
    )
    try:
        with scratch_folder(folder) as scratch:
            draft = Path(pooch.retrieve(url, None, source.name, scratch, downloader=downloader))
            source.require_whole(draft)
            sha256 = hash_file(draft)
            if known and sha256 != known:
                raise InputError(
                    f"it differs from the file fetched before. If its publisher has changed it, "
                    f"remove its line from {folder / RECORD}"
                )
            record(folder, source.name, sha256)
            draft.replace(folder / source.name)
    finally:
        progress.remove_task(task)


def _keep_zipped(response: Any, **_: Any) -> None:
    # Some servers call a .gz file's own compression an encoding, which would be undone on arrival.
    response.raw.headers.pop("Content-Encoding", None)


def _require_length(response: Any, **_: Any) -> None:
    is_delimited = "Content-Length" in response.headers or response.raw.chunked
    if response.status_code == 200 and not is_delimited:
        raise InputError("the server gives no length, so a cut in the file would go unnoticed")


def _reason(error: Exception, source: Source) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"{source.name}: the server answered {response.status_code} {response.reason}"
    if isinstance(error, InputError):
        return f"{source.name}: {str(error).rpartition(f'{source.name} ')[2]}"
    if isinstance(error, OSError) and error.strerror:
        return f"{source.name}: {error.strerror}"
    return f"{source.name}: the connection failed or broke off ({type(error).__name__})"


@dataclass
class _Bar:
    """What pooch asks of a progress bar."""

    progress: Progress
    task: TaskID
    total: int = 0
    received: int = 0

    def update(self, size: int) -> None:
        self.received += size
        if max(self.total, self.received) > limits.FILE_BYTES:
            raise InputError(f"it has more than {limits.FILE_BYTES:,} bytes, which is the limit")
        self.progress.update(self.task, total=self.total // 1000)
        self.progress.advance(self.task, size / 1000)

    def reset(self) -> None:
        self.received = 0
        self.progress.reset(self.task)

    def close(self) -> None:
        self.progress.refresh()
