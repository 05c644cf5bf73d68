"""Read a table about samples, patients or genes, in any of the formats."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import pandas as pd

from parity.readers import frames, geo, limits
from parity.readers.cells import MISSING, decimal_mark, to_numbers
from parity.readers.layout import find_layout
from parity.readers.source import text_blocks
from parity.readers.text import naming_csv_faults
from parity.readers.workbook import is_workbook
from python_impl.inputs.tables import InputError

_BARCODE = re.compile(r"tcga[-.]..[-.]....", re.IGNORECASE)


def read_clinical(path: Path) -> pd.DataFrame:
    """Every cell as trimmed text, "" where it is missing. Column names may repeat."""
    suffix = path.suffix.lower()
    if reader := {**frames.FRAME_READERS, ".h5ad": frames.anndata_samples}.get(suffix):
        frame = reader(path)
        limits.require_at_most(limits.CLINICAL_CELLS, frame.size, "cells", path)
        header, rows = frames.frame_text(frame)
        table = pd.DataFrame(rows, columns=header, dtype=object)
    else:
        blocks = _within_limit(text_blocks(path), path)
        first = next(blocks)
        if geo.is_series_matrix(first):
            table = geo.sample_table(chain([first], blocks), path)
        elif geo.is_platform_annotation(first):
            table = geo.platform_table(first + "".join(blocks), path)
        else:
            table = _read_delimited(first, "".join(blocks), path)
    if table.empty:
        raise InputError(f"{path} has no rows under its header")
    is_missing = table.isin(MISSING).to_numpy()
    cells = table.to_numpy(dtype=object, copy=True)
    cells[is_missing] = ""
    return pd.DataFrame(cells, columns=table.columns, dtype=object)


def describes_its_samples(path: Path) -> bool:
    """Whether this expression file is a clinical file too."""
    suffix = path.suffix.lower()
    if suffix == ".h5ad":
        return True
    if path.is_dir() or suffix in frames.FRAME_READERS or is_workbook(path):
        return False
    return geo.is_series_matrix(next(text_blocks(path)))


def _within_limit(blocks: Iterator[str], path: Path) -> Iterator[str]:
    size = 0
    for text in blocks:
        size += len(text)
        limits.require_at_most(limits.CLINICAL_CHARACTERS, size, "characters", path)
        yield text


def _read_delimited(first: str, rest: str, path: Path) -> pd.DataFrame:
    with naming_csv_faults(path):
        layout, body = find_layout(first, path)
        body += rest
        size = body.count("\n") * len(layout.header)
        limits.require_at_most(limits.CLINICAL_CELLS, size, "cells", path)
        header, rows = layout.header, list(layout.rows(body))
    if all(map(_BARCODE.match, header[1:])):
        # Firehose has its patients in columns.
        header, *rows = map(list, zip(header, *rows, strict=True))
    columns = [_with_points(cells, layout.delimiter) for cells in zip(*rows, strict=True)]
    return pd.DataFrame(list(zip(*columns, strict=True)), columns=header, dtype=object)


def _with_points(cells: tuple[str, ...], delimiter: str) -> tuple[str, ...]:
    """A column of numbers with decimal commas, respelt."""
    # Beside a decimal comma, a point may mark thousands. Left as they are, such cells are refused.
    if decimal_mark(cells, delimiter) == "." or any("." in cell for cell in cells):
        return cells
    is_other = to_numbers(cells, ",")[1]
    pairs = zip(cells, is_other, strict=True)
    return tuple(cell if other else cell.replace(",", ".") for cell, other in pairs)
