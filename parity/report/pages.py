"""Write a page and the tables behind it: the output of every command but the checks."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from parity.files import write_files
from parity.report.document import Block
from parity.report.html import render_html
from parity.report.markdown import render_markdown

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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


def _as_text(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
