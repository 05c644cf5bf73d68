"""The one stored format: an .npz of plain arrays, with a versioned JSON header. No pickles."""

import io
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self, TypeAlias, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from parity.files import write_files
from parity.readers import limits
from python_impl.inputs.tables import InputError
from r_reference.calls import RAnswer

FORMAT_VERSION = 1
_HEADER = "header.json"
_LARGE_BYTES = 2**22
# What zipfile, NumPy and pydantic raise on bytes that are not what was written.
_DAMAGE = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)

Arrays: TypeAlias = Mapping[str, NDArray[Any]]


class StoredFileError(InputError):
    """A stored file is missing, damaged or in another version of the format."""


class _Version(BaseModel):
    format_version: int = FORMAT_VERSION


class Header(_Version):
    arrays: list[str] = []
    """Listed, because a zip file with a damaged directory can lose members without an error."""


class StoredAnswer(BaseModel):
    """The part of an answer that goes into a header. `names` are those of its arrays."""

    names: list[str]
    warnings: tuple[str, ...]
    versions: dict[str, str]
    seconds: float

    @classmethod
    def split(cls, key: str, answer: RAnswer) -> tuple[Self, Arrays]:
        stored = cls(
            names=list(answer.values),
            warnings=answer.warnings,
            versions=dict(sorted(answer.versions.items())),
            seconds=answer.seconds,
        )
        return stored, {f"{key}/{name}": values for name, values in answer.values.items()}

    def join(self, key: str, arrays: Arrays) -> RAnswer:
        values = {name: arrays[f"{key}/{name}"] for name in self.names}
        return RAnswer(values, self.warnings, self.versions, self.seconds)


Kind = TypeVar("Kind", bound=Header)


def write_archive(path: Path, header: Header, arrays: Arrays) -> None:
    """Write atomically. The bytes do not depend on the clock or on memory order."""
    header = header.model_copy(update={"arrays": sorted(arrays)})
    _require_at_most(limits.STORED_BYTES, sum(array.nbytes for array in arrays.values()), path)
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr(_member(_HEADER, compress=True), header.model_dump_json())
        for name in header.arrays:
            array = np.asarray(arrays[name], order="C")
            # Deflating a large dense matrix takes longer than R took, and saves little.
            compress = array.nbytes < _LARGE_BYTES or np.count_nonzero(array) < array.size / 2
            with archive.open(_member(f"{name}.npy", compress), "w", force_zip64=True) as stream:
                np.save(stream, array, allow_pickle=False)
    write_files({path: content.getvalue()})


def read_archive(path: Path, kind: type[Kind]) -> tuple[Kind, Arrays]:
    """Raises StoredFileError unless the whole file is sound and in this version of the format."""
    try:
        with ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
            _require_at_most(limits.STORED_BYTES, unpacked, path)
            _require_at_most(limits.JSON_BYTES, archive.getinfo(_HEADER).file_size, path)
            text = _read_member(archive, _HEADER)
            version = _Version.model_validate_json(text).format_version
            if version == FORMAT_VERSION:
                header = kind.model_validate_json(text)
                names = dict.fromkeys(header.arrays)
                return header, {name: _read_array(archive, name) for name in names}
    except StoredFileError:
        raise
    except OSError as error:
        raise StoredFileError(f"{path} cannot be read: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise StoredFileError(f"{path} is damaged, or is not this kind of file") from error
    raise StoredFileError(
        f"{path} has format version {version}, but this survparity reads version {FORMAT_VERSION}"
    )


def _member(name: str, compress: bool | np.bool_) -> ZipInfo:
    member = ZipInfo(name)
    member.compress_type = ZIP_DEFLATED if compress else ZIP_STORED
    return member


def _require_at_most(limit: int, size: int, path: Path) -> None:
    if size > limit:
        raise StoredFileError(
            f"{path} holds {size:,} bytes when unzipped, but the limit is {limit:,}"
        )


def _read_member(archive: ZipFile, name: str) -> bytes:
    """Whole, which verifies its checksum, and never more than the size that was declared."""
    member = archive.getinfo(name)
    # zipfile puts no bound on what the other methods unpack.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile(name)
    with archive.open(member) as stream:
        return stream.read(member.file_size)


def _read_array(archive: ZipFile, name: str) -> NDArray[Any]:
    """`np.load` would allocate whatever shape is claimed. `np.frombuffer` makes no objects."""
    data = _read_member(archive, f"{name}.npy")
    stream = io.BytesIO(data)
    np.lib.format.read_magic(stream)
    shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(stream)
    values = np.frombuffer(data, dtype, offset=stream.tell())
    return values.reshape(shape, order="F" if is_fortran else "C").copy()
