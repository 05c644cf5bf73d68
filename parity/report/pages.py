"""Write a page and the tables behind it: the output of every command but the checks."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from parity.files import write_files
from parity.report.document import Block
from parity.report.html import render_html
from parity.report.markdown import render_markdown

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_BLOCK_VALUES = 2**18


def write_page(
    folder: Path, title: str, blocks: Sequence[Block], tables: Mapping[str, pd.DataFrame]
) -> None:
    """Write report.html, report.md and NAME.tsv for each table: all of them, or none."""
    texts = {
        "report.html": render_html(title, blocks),
        "report.md": render_markdown(blocks),
        **{f"{name}.tsv": render_tsv(table) for name, table in tables.items()},
    }
    write_files({folder / name: text.encode() for name, text in texts.items()})


def render_tsv(table: pd.DataFrame) -> str:
    """Without the index. Text that a spreadsheet would run as a formula gets a leading '."""
    safe = table.rename(columns=_as_text)
    for position, kind in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(kind):
            safe.isetitem(position, safe.iloc[:, position].astype(object).map(_as_text))
    return safe.to_csv(sep="\t", index=False, na_rep="NA", lineterminator="\n")


def write_matrix(path: Path, matrix: pd.DataFrame, corner: str = "gene") -> None:
    """Write samples × genes as a TSV with a row a gene, in digits that read back exactly.

    A block at a time, since the text of a whole genome is hundreds of megabytes.
    """
    values, width = matrix.to_numpy(dtype=float).T, len(matrix)
    step = max(1, _BLOCK_VALUES // width)
    with path.open("wb") as stream:
        stream.write(("\t".join(map(_cell, [corner, *matrix.index])) + "\n").encode())
        for first in range(0, len(values), step):
            block = values[first : first + step].ravel()
            cells = pa.array(block, from_pandas=True).cast(pa.string()).fill_null("NA")
            starts = np.arange(0, block.size + 1, width, dtype=np.int32)
            rows = pc.binary_join(pa.ListArray.from_arrays(starts, cells), "\t")
            genes = matrix.columns[first : first + step].tolist()
            for gene, row in zip(genes, rows.cast(pa.binary()).to_pylist(), strict=True):
                stream.write(b"%b\t%b\n" % (_cell(gene).encode(), row))


def _cell(name: object) -> str:
    text = str(_as_text(name))
    return '"{}"'.format(text.replace('"', '""')) if re.search(r'["\t\r\n]', text) else text


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
