"""A folder with one file of counts a sample, from STAR or HTSeq, as the GDC delivers it."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from parity.readers import limits
from parity.readers.clinical import read_clinical
from parity.readers.sheet import Sheet
from parity.readers.source import text_blocks
from parity.readers.text import reading_as
from python_impl.inputs.tables import Floats, InputError

_COUNT_FILE = re.compile(
    r"([^.].*?)(\.rna_seq\.(augmented_)?star_gene_counts\.tsv|[._]htseq([._]counts?)?(\.txt)?"
    r"|\.counts?(\.txt|\.tsv)?)(\.gz)?"
)
_STAR_COUNTS = "unstranded"


def count_files(folder: Path) -> list[Path]:
    """In the folder itself, or in a folder each."""
    paths = [*folder.glob("*"), *folder.glob("*/*")]
    return sorted(path for path in paths if _COUNT_FILE.fullmatch(path.name) and path.is_file())


def own_sample_sheets(folder: Path) -> list[Path]:
    return sorted(folder.glob("gdc_sample_sheet*.tsv"))


def is_sample_sheet(table: pd.DataFrame) -> bool:
    return {"File Name", "Sample ID"} <= set(table.columns)


def refuse_single_sample(sheet: Sheet, path: Path) -> None:
    if _STAR_COUNTS in sheet.values.index:
        raise InputError(f"{path} holds STAR's counts of one sample. Give the folder of such files")


def read_folder(folder: Path, tables: Sequence[pd.DataFrame]) -> Sheet:
    files = count_files(folder)
    if not files:
        raise InputError(
            f"{folder} is a folder with no *.star_gene_counts.tsv or *.htseq.counts files in it "
            "or one level down. For other formats, give the file"
        )
    sheets = list(filter(is_sample_sheet, tables)) or map(read_clinical, own_sample_sheets(folder))
    samples, left_out = _name_files(files, list(sheets), folder)
    first = next(iter(samples.values()))
    genes, _ = _read_counts(first)
    limits.require_at_most(limits.VALUES, len(samples) * len(genes), "values", folder)
    values = np.empty((len(samples), len(genes)))
    for row, path in enumerate(samples.values()):
        own, counts = _read_counts(path)
        if not own.equals(genes):
            raise InputError(
                f"{path} does not list the same genes as {first} ({len(own):,} and "
                f"{len(genes):,} rows). One is cut short, or they come from different pipelines"
            )
        values[row] = counts
    frame = pd.DataFrame(values, list(samples), genes.to_pylist(), copy=False)
    return Sheet(frame, is_oriented=True, holds_counts=True, left_out=left_out)


def _name_files(
    files: list[Path], sheets: list[pd.DataFrame], folder: Path
) -> tuple[dict[str, Path], list[tuple[list[str], str, str]]]:
    """Each sample's file, by the sample sheets or else by the file's own name."""
    listed = {
        file.removesuffix(".gz"): sample
        for sheet in sheets
        for file, sample in zip(sheet["File Name"], sheet["Sample ID"], strict=True)
    }
    samples: dict[str, Path] = {}
    unlisted, repeats = [], []
    for path in sorted(files, key=lambda path: path.name):
        name = path.name.removesuffix(".gz")
        sample = listed.get(name) if sheets else _COUNT_FILE.sub(r"\1", path.name)
        if not sample:
            unlisted.append(path.name)
        elif sample in samples and not sheets:
            raise InputError(f"{samples[sample]} and {path} are both named for sample '{sample}'")
        elif samples.setdefault(sample, path) != path:
            repeats.append(path.name)
    if not samples:
        raise InputError(f"the sample sheet lists none of the files in {folder}, such as {name}")
    absent = sorted(listed.keys() - {path.name.removesuffix(".gz") for path in files})
    return dict(sorted(samples.items())), [
        (unlisted, "file", "not in the sample sheet"),
        (absent, "file", "of the sample sheet with no counts in the folder"),
        (repeats, "file", "after the sample's first, by name"),
    ]


def _read_counts(path: Path) -> tuple[pa.ChunkedArray, Floats]:
    text = "".join(text_blocks(path))
    if text.startswith("# gene-model"):
        text = text.partition("\n")[2]
    first = text.partition("\n")[0].split("\t")
    is_star = _STAR_COUNTS in first
    gene, count = (first[0], _STAR_COUNTS) if is_star else ("gene", "count")
    with reading_as("counts from STAR or HTSeq", path):
        table = arrow_csv.read_csv(
            pa.py_buffer(text.encode()),
            arrow_csv.ReadOptions(column_names=None if is_star else [gene, count]),
            arrow_csv.ParseOptions(delimiter="\t"),
            arrow_csv.ConvertOptions(
                column_types={gene: pa.string(), count: pa.float64()}, include_columns=[gene, count]
            ),
        )
    return table[gene], table[count].to_numpy()
