"""Read a file's bytes within a limit, and take fields from them without passing their end."""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from python_impl.inputs.tables import InputError

# The largest chips have 2,680 cells a side, and 190 MB as text.
MOST_CELLS_A_SIDE = 4096
MOST_BYTES = 2**29
_GZIP_MAGIC, _GZIP_WINDOW = b"\x1f\x8b", 31
_PIECE = 2**16


class FormatError(Exception):
    """What is wrong with the bytes. `opened` adds the file's name."""


@contextmanager
def opened(path: Path, kind: str) -> Iterator[bytes]:
    """The content, unpacked if it is gzip. A fault found in the block becomes an InputError."""
    try:
        _require_within_limit(path.stat().st_size)
        data = path.read_bytes()
        # Archives hold gzipped files that are named .cel, and the reverse.
        yield _unpack(data) if data.startswith(_GZIP_MAGIC) else data
    except (FormatError, OSError, zlib.error) as error:
        raise InputError(f"{path} cannot be read as {kind}: {error}") from error


class Cursor:
    """Binary fields, in the byte order "<" or ">"."""

    def __init__(self, data: bytes, order: str) -> None:
        self._data, self._order, self._position = memoryview(data), order, 0

    def take(self, size: int) -> memoryview:
        start, end = self._position, self._position + size
        if not start <= end <= len(self._data):
            raise FormatError(
                f"it is truncated or corrupt: {size:,} bytes are due at byte {start:,} "
                f"of {len(self._data):,}"
            )
        self._position = end
        return self._data[start:end]

    def skip_to(self, position: int) -> None:
        """Never backwards, so that no part of a file is read twice."""
        self.take(position - self._position)

    def fields(self, codes: str) -> tuple[Any, ...]:
        return struct.unpack(self._order + codes, self.take(struct.calcsize(self._order + codes)))

    def count(self) -> int:
        return self.fields("I")[0]

    def text(self, bytes_a_letter: int = 1) -> bytes:
        """A string that is preceded by its length."""
        return bytes(self.take(self.count() * bytes_a_letter))

    def array(self, dtype: DTypeLike, count: int) -> NDArray[Any]:
        return np.frombuffer(self.take(np.dtype(dtype).itemsize * count), dtype)


def checked_shape(rows: int, columns: int) -> tuple[int, int]:
    if not (0 < rows <= MOST_CELLS_A_SIDE and 0 < columns <= MOST_CELLS_A_SIDE):
        raise FormatError(
            f"it claims {columns} × {rows} cells, and a chip has 1 to {MOST_CELLS_A_SIDE} a side"
        )
    return rows, columns


def header_shape(header: bytes) -> tuple[int, int]:
    return checked_shape(number_of(b"Rows", header), number_of(b"Cols", header))


def value_of(tag: bytes, section: bytes) -> bytes:
    """Of the first line TAG=VALUE."""
    start = (b"\n" + section).find(b"\n" + tag + b"=")
    if start < 0:
        raise FormatError(f"a line '{tag.decode()}=' is missing")
    end = section.find(b"\n", start)
    return section[start + len(tag) + 1 : end if end >= 0 else None].strip()


def number_of(tag: bytes, section: bytes) -> int:
    value = value_of(tag, section)
    if not re.fullmatch(rb"\d{1,18}", value):
        raise FormatError(f"{tag.decode()} is {shown(value)}, which is not a count")
    return int(value)


def shown(text: bytes) -> str:
    return repr(text[:40].decode("latin-1"))


def _unpack(packed: bytes) -> bytes:
    """`gzip.decompress` has no limit on what it makes."""
    parts, size, inflater = [], 0, zlib.decompressobj(_GZIP_WINDOW)
    # In pieces, since what follows the end of each member is copied.
    for start in range(0, len(packed), _PIECE):
        piece = packed[start : start + _PIECE]
        while piece := piece.lstrip(b"\0") if inflater.eof else piece:
            inflater = zlib.decompressobj(_GZIP_WINDOW) if inflater.eof else inflater
            parts.append(inflater.decompress(piece, MOST_BYTES + 1 - size))
            size, piece = size + len(parts[-1]), inflater.unused_data
            _require_within_limit(size)
    if not inflater.eof:
        raise FormatError("it is truncated: the gzip stream has no end")
    return b"".join(parts)


def _require_within_limit(size: int) -> None:
    if size > MOST_BYTES:
        raise FormatError(f"it holds more than the limit of {MOST_BYTES // 2**20} MiB")
