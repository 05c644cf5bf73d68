"""How large an input may be. docs/limits.md repeats these."""

from pathlib import Path

from python_impl.inputs.tables import InputError

VALUES = 250_000_000
LINE_CHARACTERS = 20_000_000
CLINICAL_CHARACTERS = 200_000_000
CLINICAL_CELLS = 20_000_000
FILE_BYTES = 5_000_000_000
# These two formats can only be read whole.
WORKBOOK_BYTES = 1_000_000_000
RDS_BYTES = 1_000_000_000
STORED_BYTES = 2_000_000_000
JSON_BYTES = 200_000_000


def require_at_most(limit: int, size: int, unit: str, path: Path) -> None:
    if size > limit:
        raise InputError(
            f"{path} has more than {limit:,} {unit}, which is the limit. "
            "Keep only the part that you need"
        )
