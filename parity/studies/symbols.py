"""Gene symbols for a lung cohort's probes or Ensembl identifiers, from the tables beside it."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from parity.cohorts import Cohort
from parity.cohorts.digest import hash_file
from parity.cohorts.tables import require_column
from parity.readers import read_clinical
from python_impl import InputError

# Files that give symbols, each with its column of them. Identifiers are in the first other one.
SYMBOL_FILES = {
    "symbols.tsv": "symbol",
    "GPL570.annot.gz": "Gene symbol",
    "gse50081/gpl570_probe_to_symbol.tsv.gz": "symbol",
    "tcga_lung/genes_gencode_v22.tsv.gz": "gene",
    "gencode.v36.annotation.gtf.gene.probemap": "gene",
}


class _Symbols(NamedTuple):
    symbol: pd.Series
    sha256: str


def read_symbols(folder: Path) -> dict[str, _Symbols]:
    found = {}
    for file, column in SYMBOL_FILES.items():
        if (path := folder / file).exists():
            symbol = _read_column(path, column)
            # GEO joins with /// the genes of a probe that cannot tell them apart.
            symbol = symbol[(symbol != "") & ~symbol.str.contains("///")]
            found[file] = _Symbols(symbol[~symbol.index.duplicated(keep=False)], hash_file(path))
    return found


def _read_column(path: Path, column: str) -> pd.Series:
    table = read_clinical(path)
    position = require_column(table, column, str(path))[0]
    if position == 0 and table.shape[1] != 2:
        raise InputError(f"{path} needs a column of identifiers before its column '{column}'")
    return table.iloc[:, position].set_axis(table.iloc[:, 0 if position else 1])


def name_genes(cohort: Cohort, files: Mapping[str, _Symbols]) -> tuple[pd.Series, dict[str, str]]:
    """By the file that knows most of the columns. If none knows any, they are symbols already."""
    if cohort.clinical is None or cohort.expression is None or cohort.subtype is None:
        raise InputError(f"Cohort '{cohort.summary.name}' needs the keys time, event and subtype")
    columns = cohort.expression.columns
    known = {file: columns.isin(one.symbol.index).sum() for file, one in files.items()}
    if not any(known.values()):
        return columns.to_series(), cohort.summary.hashes
    file = max(known, key=known.__getitem__)
    return files[file].symbol.reindex(columns), {file: files[file].sha256, **cohort.summary.hashes}
