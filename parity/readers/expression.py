"""Read a table of expression values, in any of the formats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import pandas as pd

from parity.readers import frames, gdc, geo
from parity.readers.delimited import read_delimited
from parity.readers.sheet import Sheet
from parity.readers.source import text_blocks
from parity.readers.text import naming_csv_faults


def read_expression(path: Path, sample_sheets: Sequence[pd.DataFrame] = ()) -> Sheet:
    """The values as the file has them. A folder's files are named by a GDC sample sheet, if one
    is among `sample_sheets` or in the folder."""
    suffix = path.suffix.lower()
    if path.is_dir():
        return gdc.read_folder(path, sample_sheets)
    if suffix == ".h5ad":
        return frames.anndata_sheet(path)
    if suffix in frames.FRAME_READERS:
        return frames.frame_sheet(frames.FRAME_READERS[suffix](path), path)
    with naming_csv_faults(path):
        sheet = read_delimited(path, partial(_table_blocks, path))
    gdc.refuse_single_sample(sheet, path)
    return replace(sheet, is_oriented=sheet.is_oriented or sheet.values.columns.name == "ID_REF")


def _table_blocks(path: Path) -> Iterator[str]:
    blocks = text_blocks(path)
    first = next(blocks)
    whole = chain([first], blocks)
    return geo.table_blocks(whole, path) if geo.is_series_matrix(first) else whole
