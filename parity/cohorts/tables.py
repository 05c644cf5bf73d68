"""Read users' tables: TSV or CSV, gzipped or not. Nothing else in the package opens them."""

import csv
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from python_impl.inputs.tables import InputError

# As R, pandas, spreadsheets, TCGA and the GDC write a value that is not known.
MISSING = (
    *("", "NA", "NaN", "nan", "N/A", "n/a", "#N/A", "null", "NULL", "--", "'--"),
    *("[Not Available]", "[Not Applicable]", "[Unknown]", "[Discrepancy]"),
)


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open UTF-8 text. Whatever stops it being read becomes an InputError that names the file."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as stream:
            yield stream
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} is not UTF-8 text. Save it as that, or end its name in .gz if it is gzipped"
        ) from error
    except (OSError, EOFError, zlib.error, csv.Error, pd.errors.ParserError) as error:
        reason = getattr(error, "strerror", None) or str(error).strip()
        raise InputError(f"{path} cannot be read: {reason}") from error


def read_clinical(path: Path) -> pd.DataFrame:
    """Every cell as trimmed text, "" where it is missing. Column names may repeat."""
    with open_text(path) as stream:
        header, delimiter = _read_header(stream, path)
        rows = list(_read_rows(stream, delimiter, len(header), path))
    table = pd.DataFrame(rows, columns=header, dtype=object)
    return table.mask(table.isin(MISSING), "")


def read_expression(path: Path) -> pd.DataFrame:
    """A file with genes in rows and samples in columns, as samples × genes. Missing is NaN."""
    with open_text(path) as stream:
        header, delimiter = _read_header(stream, path)
        # pandas would take the surplus cells of a long first row as an index, and shift the rest.
        next(_read_rows(stream, delimiter, len(header), path))
    table = _parse_numbers(path, header, delimiter)
    genes = pd.Index(table.pop(0).fillna("").str.strip().tolist())
    values = pd.DataFrame(table.to_numpy().T, header[1:], genes, copy=False)
    del table
    return _named_rows(_named_rows(values, "sample", path).T, "gene", path).T


def _read_header(stream: TextIO, path: Path) -> tuple[list[str], str]:
    line = next((line for line in stream if line.strip()), "")
    delimiter = "\t" if "\t" in line else ","
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    header = [cell.strip() for cell in cells]
    if len(header) < 2 or not any(header[1:]):
        raise InputError(
            f"{path} must start with a row of column names, separated by tabs or commas, "
            f"but starts with {line.strip()[:60]!r}"
        )
    return header, delimiter


def _read_rows(stream: TextIO, delimiter: str, width: int, path: Path) -> Iterator[list[str]]:
    """The rows that are not blank. There is at least one."""
    is_empty = True
    for cells in csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True):
        row = [cell.strip() for cell in cells]
        if not any(row):
            continue
        if len(row) != width:
            hint = ". In R, write it with col.names = NA" if len(row) == width + 1 else ""
            raise InputError(
                f"{path}: the row that starts {row[0][:60]!r} has {len(row)} cells, "
                f"but the header has {width}{hint if is_empty else ''}"
            )
        is_empty = False
        yield row
    if is_empty:
        raise InputError(f"{path} has no rows under its header")


def _parse_numbers(path: Path, header: list[str], delimiter: str) -> pd.DataFrame:
    samples = range(1, len(header))
    with open_text(path) as stream:
        _read_header(stream, path)
        try:
            return pd.read_csv(
                stream,
                sep=delimiter,
                names=range(len(header)),
                dtype={0: str} | dict.fromkeys(samples, np.float64),
                # Not in the first column, where NA is a gene.
                na_values=dict.fromkeys(samples, MISSING),
                keep_default_na=False,
                skipinitialspace=True,
            )
        except ValueError as error:
            _refuse_first_fault(path)
            raise InputError(f"{path} cannot be read: {error}") from error


def _refuse_first_fault(path: Path) -> None:
    """Go through the file slowly, since pandas does not say where it failed."""
    with open_text(path) as stream:
        header, delimiter = _read_header(stream, path)
        for gene, *cells in _read_rows(stream, delimiter, len(header), path):
            for sample, cell in zip(header[1:], cells, strict=True):
                try:
                    float("nan" if cell in MISSING else cell)
                except ValueError:
                    raise InputError(
                        f"{path} has {cell!r} for gene '{gene}' in sample '{sample}'. "
                        "Values must be plain numbers, with a decimal point"
                    ) from None


def _named_rows(values: pd.DataFrame, kind: str, path: Path) -> pd.DataFrame:
    """Drop the empty margin that spreadsheets leave, and refuse names that identify nothing."""
    unnamed = values.index == ""
    if unnamed.any():
        filled = np.flatnonzero(unnamed)[values[unnamed].notna().any(axis=1)]
        if filled.size:
            raise InputError(f"{path}: {kind} number {filled[0] + 1} has values but no name")
        values = values[~unnamed]
    names = values.index
    for is_bad, problem in [
        (names.duplicated(), "is repeated"),
        (names.str.fullmatch("(?i)(grand )?totals?|sum"), "looks like a total: remove it"),
        (names.str.contains("\n"), "runs over several lines: is a quotation mark left open?"),
    ]:
        if is_bad.any():
            raise InputError(f"{path}: {kind} name {names[is_bad][0][:60]!r} {problem}")
    return values
