"""GEO's series matrix (lines about the samples, then the values) and platform annotation."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import pandas as pd

from python_impl.inputs.tables import InputError

_BEGIN, _END = "!series_matrix_table_begin", "!series_matrix_table_end"


def is_series_matrix(start: str) -> bool:
    return start.lstrip().startswith(("!Series_", "!Sample_"))


def is_platform_annotation(start: str) -> bool:
    return start.startswith("^Annotation")


def platform_table(text: str, path: Path) -> pd.DataFrame:
    table, end, _ = text.partition("!platform_table_begin\n")[2].partition("\n!platform_table_end")
    if not end:
        raise InputError(f"{path} is cut short: it has no !platform_table_end. Download it again")
    # Not CSV: a quotation mark in a gene's title is only that.
    header, *rows = ([cell.strip() for cell in line.split("\t")] for line in table.split("\n"))
    padded = [(row + [""] * len(header))[: len(header)] for row in rows]
    return pd.DataFrame(padded, columns=header, dtype=object)


def table_blocks(blocks: Iterator[str], path: Path) -> Iterator[str]:
    """The text of the table of values."""
    _, first = _split_preamble(blocks, path)
    if first.partition("\n")[2].lstrip().startswith(_END):
        raise InputError(
            f"{path} has no values: GEO keeps those of RNA-seq series in supplementary files. "
            "Give such a file as the expression, and this one as the clinical file"
        )
    for text in chain([first], blocks):
        table, end, _ = text.partition(_END)
        yield table
        if end:
            return
    raise InputError(f"{path} is cut short: it has no {_END}. Download it again")


def sample_table(blocks: Iterator[str], path: Path) -> pd.DataFrame:
    """`geo_accession`, each characteristic under its name, and GEO's fields as `Sample_title`."""
    preamble, _ = _split_preamble(blocks, path)
    lines = [
        [cell.strip().removeprefix('"').removesuffix('"').strip() for cell in line.split("\t")]
        for line in preamble.split("\n")
        if line.startswith("!Sample_")
    ]
    accessions = next((cells for name, *cells in lines if name == "!Sample_geo_accession"), None)
    if not accessions:
        raise InputError(f"{path} has no line !Sample_geo_accession")
    samples: list[dict[str, list[str]]] = [defaultdict(list) for _ in accessions]
    for name, *cells in lines:
        if len(cells) != len(samples):
            raise InputError(f"{path}: {name} has {len(cells)} cells for {len(samples)} samples")
        for sample, cell in zip(samples, cells, strict=True):
            column, value = _field(name, cell)
            if value:
                sample[column].append(value)
    rows = [{column: "; ".join(values) for column, values in one.items()} for one in samples]
    table = pd.DataFrame(rows, dtype=object).rename(
        columns={"Sample_geo_accession": "geo_accession"}
    )
    columns = sorted(table, key=lambda name: (name != "geo_accession", name.startswith("Sample_")))
    return table[columns].where(table[columns].notna(), "")


def _field(line: str, cell: str) -> tuple[str, str]:
    # A line may hold different characteristics for different samples, so each cell names its own.
    name, colon, value = cell.partition(":")
    if not (line.startswith("!Sample_characteristics") and colon):
        return line.removeprefix("!"), cell
    return name.strip() + (":ch2" if line.endswith("ch2") else ""), value.strip()


def _split_preamble(blocks: Iterator[str], path: Path) -> tuple[str, str]:
    preamble = []
    for text in blocks:
        before, begin, after = text.partition(_BEGIN)
        preamble.append(before)
        if begin:
            return "".join(preamble), after.partition("\n")[2] + next(blocks, "")
    raise InputError(f"{path} is cut short: it has no {_BEGIN}. Download it again")
