"""Formats that store typed columns: Parquet, R's .rds and AnnData."""

import bz2
import gzip
import lzma
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parity.readers import limits
from parity.readers.cells import as_text
from parity.readers.sheet import Columns, Sheet
from parity.readers.text import reading_as
from python_impl.inputs.tables import InputError

_HEAD_ROWS = 20
# The compressions of `saveRDS`, by their first two bytes.
_RDS_OPENERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}


def read_parquet(path: Path) -> pd.DataFrame:
    from pyarrow import parquet

    with reading_as("Parquet", path), parquet.ParquetFile(path) as file:
        size = file.metadata.num_rows * file.metadata.num_columns
        limits.require_at_most(limits.VALUES, size, "values", path)
        return file.read().to_pandas()


def read_rds(path: Path) -> pd.DataFrame:
    import rdata

    with reading_as("an R object", path), warnings.catch_warnings():
        with path.open("rb") as stream:
            opener = _RDS_OPENERS.get(stream.read(2), open)
        # rdata would unpack any amount.
        with opener(path, "rb") as stream:
            data = stream.read(limits.RDS_BYTES + 1)
        limits.require_at_most(limits.RDS_BYTES, len(data), "bytes when unpacked", path)
        # It warns of each class that it takes for its parent, such as a tibble for a data frame.
        warnings.simplefilter("ignore")
        content = rdata.conversion.convert(
            rdata.parser.parse_data(data, extension=".rds"), default_encoding="utf-8"
        )
    is_matrix = getattr(content, "ndim", 0) == 2 and len(getattr(content, "coords", ())) == 2
    frame = content.to_pandas() if is_matrix else content
    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            f"{path} must hold a data frame, or a matrix with row and column names. In R, save the "
            "table itself, as in saveRDS(assay(x)), saveRDS(exprs(x)) or saveRDS(x$counts)"
        )
    limits.require_at_most(limits.VALUES, frame.size, "values", path)
    return frame


FRAME_READERS: dict[str, Callable[[Path], pd.DataFrame]] = {
    ".parquet": read_parquet,
    ".rds": read_rds,
}


@contextmanager
def _open_anndata(path: Path) -> Iterator[Any]:
    import anndata

    with reading_as("AnnData", path), warnings.catch_warnings():
        # It warns of repeated names, which are refused later.
        warnings.simplefilter("ignore")
        data = anndata.read_h5ad(path, backed="r")
        with closing(data.file):
            yield data


def anndata_sheet(path: Path) -> Sheet:
    with _open_anndata(path) as data:
        limits.require_at_most(limits.VALUES, data.n_obs * data.n_vars, "values", path)
        stored = data.X[:]
        values = np.asarray(stored.toarray() if hasattr(stored, "toarray") else stored, float)
        names = [list(map(as_text, axis)) for axis in (data.obs_names, data.var_names)]
    return Sheet(pd.DataFrame(values, *names, copy=False), is_oriented=True)


def anndata_samples(path: Path) -> pd.DataFrame:
    with _open_anndata(path) as data:
        return data.obs


def frame_text(frame: pd.DataFrame) -> tuple[list[str], list[list[str]]]:
    """The header and the rows. Row names come first, unless they only number the rows."""
    cells = frame.to_numpy(dtype=object, copy=True)
    cells[frame.isna().to_numpy()] = None
    header, rows = list(map(as_text, frame.columns)), [list(map(as_text, row)) for row in cells]
    if not _has_row_names(frame):
        return header, rows
    named = zip(frame.index, rows, strict=True)
    return [_index_heading(frame), *header], [[as_text(name), *row] for name, row in named]


def frame_sheet(frame: pd.DataFrame, path: Path) -> Sheet:
    if frame.empty:
        raise InputError(f"{path} has no rows under its header")
    if _has_row_names(frame):
        names = pd.DataFrame({_index_heading(frame): frame.index})
        frame = pd.concat([names, frame.reset_index(drop=True)], axis=1)
    frame = frame.reset_index(drop=True)
    columns = Columns.find(*frame_text(frame.head(_HEAD_ROWS)), path)
    labels = list(zip(*frame_text(frame.iloc[:, columns.labels])[1], strict=True))
    values = frame.iloc[:, columns.values]
    if all(map(pd.api.types.is_numeric_dtype, values.dtypes)):
        return columns.sheet(values.to_numpy(dtype=float, na_value=np.nan).T, labels)
    return columns.sheet(columns.parse(frame_text(frame)[1], ".", path), labels)


def _has_row_names(frame: pd.DataFrame) -> bool:
    return frame.index.name is not None or not isinstance(frame.index, pd.RangeIndex)


def _index_heading(frame: pd.DataFrame) -> str:
    name = as_text(frame.index.name)
    is_numbering = pd.api.types.is_integer_dtype(frame.index) and not name
    has_text = not all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
    # Filtering leaves gaps in row numbers. Other row names are names, whatever they look like.
    if is_numbering and has_text:
        return "index"
    return name if name and name != "dim_0" else "id"
