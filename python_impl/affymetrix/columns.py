"""Take typed columns from tab-separated text."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from python_impl.affymetrix.content import FormatError


def read_columns(text: bytes, types: Mapping[str, Any]) -> Any:
    """An Arrow table of the columns named, none of which has a missing value."""
    try:
        return csv.read_csv(
            pa.BufferReader(text),
            csv.ReadOptions(use_threads=False),
            csv.ParseOptions(delimiter="\t", quote_char=False),
            csv.ConvertOptions(column_types=types, include_columns=list(types), null_values=[]),
        )
    except pa.ArrowException as error:
        raise FormatError(f"it is truncated or corrupt: {str(error)[:200]!r}") from error


def letters_of(column: Any) -> NDArray[np.uint8]:
    """Rows × letters, of a column of fixed width."""
    width = column.type.byte_width
    content = column.combine_chunks().buffers()[1] or b""
    return np.frombuffer(content, np.uint8, len(column) * width).reshape(-1, width)
