"""Hashes that depend on content alone, not on memory order or platform."""

import hashlib
import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from python_impl.inputs.tables import InputError

_BLOCK_VALUES = 2**19


def hash_file(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}") from error


def digest_json(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def digest_array(array: NDArray[Any]) -> str:
    """SHA-256 of the type, the shape and the values in row order, without a full copy."""
    if array.dtype == object:
        # Its bytes are addresses. repr keeps 1 apart from "1".
        return digest_json([array.shape, list(map(repr, array.flat))])
    little_endian = array.dtype.newbyteorder("<")
    digest = hashlib.sha256(f"{little_endian.str}{array.shape}".encode())
    rows = np.atleast_1d(array)
    step = max(1, _BLOCK_VALUES * len(rows) // max(1, rows.size))
    for first in range(0, len(rows), step):
        block = rows[first : first + step].astype(little_endian, order="C")
        if block.dtype.kind == "f":
            # Processors differ in the bits of the NaN that they produce.
            block[np.isnan(block)] = np.nan
        digest.update(block.data)
    return digest.hexdigest()
