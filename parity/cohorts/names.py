"""Match the names of samples to a column of identifiers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

_BARCODE = re.compile(r"TCGA[-._][A-Z0-9]{2}[-._][A-Z0-9]{4}([-._]\d\d.*)?", re.IGNORECASE)
PATIENT_LENGTH = 12
# A barcode may end after the centre, plate, analyte, portion, vial, sample or patient.
_LENGTHS = (28, 25, 20, 19, 16, 15, PATIENT_LENGTH)
_FIRST_NORMAL_CODE = 10


def barcode(name: str) -> str:
    """A TCGA barcode in its official spelling, or "" if the name is not one."""
    return name.upper().replace(".", "-").replace("_", "-") if _BARCODE.fullmatch(name) else ""


def is_normal_barcode(name: str) -> bool:
    """Sample codes 01 to 09 are tumours; from 10, normal tissue and controls."""
    return int(barcode(name)[13:15] or 0) >= _FIRST_NORMAL_CODE


def r_spelling(name: str) -> str:
    """As read.table respells a column's name."""
    dotted = re.sub(r"[^\w.]", ".", name)
    return dotted if re.match(r"[^\W\d_]|\.(?!\d)", name) else f"X{dotted}"


# Each name is asked for again with every column and file that might hold it.
@lru_cache(maxsize=2**17)
def rough_key(name: str) -> str:
    """Equal for any two names that match, and for few others."""
    return barcode(name)[:PATIENT_LENGTH] or r_spelling(name).casefold()


def match_rows(names: Sequence[str], ids: Sequence[str]) -> list[list[int]]:
    """For each name, the positions in `ids` that stand for it."""
    rows: dict[str, list[int]] = defaultdict(list)
    for position, one in enumerate(ids):
        if one:
            rows[barcode(one) or one].append(position)
    alike: dict[str, list[str]] = defaultdict(list)
    for one in rows:
        alike[rough_key(one)].append(one)
    taken = set(names)
    matches = (_best(name, alike.get(rough_key(name), []), taken) for name in names)
    return [[position for one in found for position in rows[one]] for found in matches]


def _respelt(name: str, other: str) -> bool:
    return (
        name.casefold() == other.casefold()
        or name == r_spelling(other)
        or other == r_spelling(name)
    )


def _best(name: str, alike: list[str], taken: set[str]) -> list[str]:
    code = barcode(name)
    if (code or name) in alike:
        return [code or name]
    if not code:
        return [one for one in alike if one not in taken and _respelt(name, one)]
    if shorter := [code[:length] for length in _LENGTHS if code[:length] in alike]:
        return shorter[:1]
    # A patient stands for the sample with the lowest code, which is the primary tumour.
    longer = sorted(one for one in alike if one.startswith(code))
    return [one for one in longer if one[:15] == longer[0][:15]]
