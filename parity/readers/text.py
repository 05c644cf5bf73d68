"""Open a file as text, and turn whatever stops it being read into an InputError."""

import csv
import gzip
import io
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from parity.readers import limits
from python_impl.inputs.tables import InputError

_FIREHOSE_TABLES = (".data.txt", ".clin.merged.picked.txt")


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """UTF-8 text: plain, gzipped, or the table in a Firehose archive."""
    try:
        limits.require_at_most(limits.FILE_BYTES, path.stat().st_size, "bytes", path)
        if path.name.lower().endswith(".tar.gz"):
            with tarfile.open(path) as archive, _only_table(archive, path) as member:
                yield member
        else:
            opener = gzip.open if path.suffix.lower() == ".gz" else open
            with opener(path, "rt", encoding="utf-8-sig") as stream:
                yield stream
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not UTF-8 text. Save it as that, or end its name in .gz if it is gzipped"
        ) from error
    except (OSError, EOFError, zlib.error, tarfile.TarError) as error:
        reason = getattr(error, "strerror", None) or str(error).strip()
        raise InputError(f"{path} cannot be read: {reason}") from error


@contextmanager
def naming_csv_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except csv.Error as error:
        raise InputError(f"{path} cannot be read: {error}. Is a quotation mark astray?") from error


@contextmanager
def reading_as(kind: str, path: Path) -> Iterator[None]:
    """Round a library's reader, each of which fails on a damaged file in ways of its own."""
    try:
        limits.require_at_most(limits.FILE_BYTES, path.stat().st_size, "bytes", path)
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        reason = getattr(error, "strerror", None) or str(error).strip() or type(error).__name__
        raise InputError(f"{path} cannot be read as {kind}: {reason}") from error


def read_block(stream: TextIO, characters: int, path: Path) -> str:
    """That many characters, and the rest of the last line."""
    text, rest = stream.read(characters), stream.readline(limits.LINE_CHARACTERS + 1)
    limits.require_at_most(limits.LINE_CHARACTERS, len(rest), "characters in a line", path)
    return text + rest


def _only_table(archive: tarfile.TarFile, path: Path) -> TextIO:
    tables = [one for one in archive if one.isfile() and one.name.endswith(_FIREHOSE_TABLES)]
    member = archive.extractfile(tables[0]) if len(tables) == 1 else None
    if member is None:
        raise InputError(
            f"{path} is not a Firehose archive of one table. Unpack it, and give the file or folder"
        )
    return io.TextIOWrapper(member, encoding="utf-8-sig")
