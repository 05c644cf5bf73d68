"""Write output so that a failed run leaves what was there before whole."""

import errno
import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then rename them all into place.

    Folders are created. Raises OSError, with no temporary file left behind.
    """
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            # The rename would find this out only after earlier files had been replaced.
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{uuid4().hex}.tmp")
            with draft.open("xb") as stream:
                drafts[path] = draft
                stream.write(content)
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def require_writable(folder: Path) -> None:
    """Fail now rather than after a long run."""
    folder.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=folder).close()
