"""Find whether a table has its samples in columns or in rows."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from parity.cohorts.descriptions import FileDescription
from parity.cohorts.tables import Table, Wanted
from parity.readers import Sheet
from parity.readers.cells import plain
from parity.readers.sheet import GENE_HEADING
from python_impl.inputs.tables import InputError

_SAMPLE = re.compile(r"TCGA[-._]|GSM\d|[SE]RR\d|sample|patient", re.IGNORECASE)
_GENE = re.compile(r"ENS[A-Z]*[GT]\d|.*_at$|ILMN_|hsa-|MIMAT|gene|probe", re.IGNORECASE)
_FAMILIAR_GENES = {"ACTB", "GAPDH", "TP53", "EGFR", "KRAS", "MYC", "PTEN", "BRCA1"}
# More than any cohort has samples, beside an axis of fewer than half as many.
_SURELY_GENES = 10_000


def samples_are_rows(
    sheet: Sheet, tables: Sequence[Table], entry: FileDescription, path: Path
) -> bool:
    if entry.samples_in:
        return entry.samples_in == "rows" and not sheet.is_oriented
    if sheet.is_oriented:
        return False
    columns, rows = sheet.values.index, sheet.values.columns
    across, down = (_share_in(tables, names, entry) for names in (columns, rows))
    if not (across or down):
        across, down = _hints(columns, rows), _hints(rows, columns)
    if max(across, down) > 2 * min(across, down):
        return bool(down > across)
    # With clinical data that match neither, the join has the better message.
    if not (across or down) and (tables or not entry.finds_by_itself):
        return False
    raise InputError(
        f"{path} leaves open whether the samples are its columns ({', '.join(columns[:3])}) or its "
        f"rows ({', '.join(rows[:3])}). Say which with {entry.option('samples_in', 'columns')} "
        f"or {entry.option('samples_in', 'rows')}"
    )


def _share_in(tables: Sequence[Table], names: pd.Index, entry: FileDescription) -> float:
    if not tables:
        return 0
    wanted = Wanted.of(names, entry)
    return max(table.most(wanted, entry.id_column) for table in tables) / len(names)


def _hints(samples: pd.Index, genes: pd.Index) -> int:
    """How many things speak for this reading."""
    return sum(
        [
            _mostly(_SAMPLE, samples),
            _mostly(_GENE, genes) or not _FAMILIAR_GENES.isdisjoint(genes),
            GENE_HEADING.fullmatch(plain(genes.name or "")) is not None,
            len(genes) > max(_SURELY_GENES, 2 * len(samples)),
        ]
    )


def _mostly(pattern: re.Pattern[str], names: pd.Index) -> bool:
    first = names[:100]
    return 2 * sum(pattern.match(name) is not None for name in first) > len(first)
