"""What the text of a cell means."""

import re
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from python_impl.inputs.tables import Flags, Floats

# As R, pandas, spreadsheets, GEO, TCGA and the GDC write a value that is not known.
MISSING = (
    *("", "NA", "NaN", "nan", "N/A", "n/a", "#N/A", "<NA>", "null", "NULL", "--", "'--"),
    *("[Not Available]", "[Not Applicable]", "[Not Evaluated]", "[Not Reported]", "[Unknown]"),
    *("[Discrepancy]", "[Completed]", "[Pending]", "Not Reported", "not reported"),
)
_MISSING = frozenset(MISSING)

_NUMBER = r"[-+]?(([0-9]+{mark}?[0-9]*|{mark}[0-9]+)(e[-+]?[0-9]+)?|inf(inity)?)"
_NUMBER_LIKE = re.compile(r"[-+−]?([.,]?\d[\d.,'\s]*(e[-+]?\d+)?%?|inf(inity)?)", re.IGNORECASE)
_WITH_COMMA = re.compile(r"[-+]?\d*,\d+(e[-+]?\d+)?", re.IGNORECASE)
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def is_missing(cell: str) -> bool:
    return cell in _MISSING


def is_number_like(cell: str) -> bool:
    """Meant as a number, even if in a spelling that is refused."""
    return _NUMBER_LIKE.fullmatch(cell) is not None


def decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """A comma only where it cannot be a mark of thousands."""
    with_comma = [cell for cell in cells if "," in cell and _WITH_COMMA.fullmatch(cell)]
    is_clear = delimiter == ";" or not all(map(_MAYBE_THOUSANDS.fullmatch, with_comma))
    return "," if with_comma and is_clear else "."


def doubtful_point(cells: Iterable[str]) -> str | None:
    """A cell such as 1.250, if the others suggest that its point marks thousands."""
    numbers = set(cells)
    dotted = sorted(cell for cell in numbers if "." in cell and "," not in cell)
    if not (dotted and all(map(_MAYBE_THOUSANDS.fullmatch, dotted))):
        return None
    whole = [float(cell) for cell in numbers if cell.isdecimal() and cell != "0"]
    if not whole or max(whole) >= 1000:
        return None
    # A program that writes 7.250 also writes 7.000.
    is_padded = any(cell.endswith("0") for cell in dotted)
    return dotted[0] if is_padded or max(whole) > 2 * max(map(float, dotted)) else None


def to_numbers(cells: Iterable[str], mark: str = ".") -> tuple[Floats, Flags]:
    """The numbers, with NaN for every other cell; and which of those others are not missing."""
    text = pa.array(list(cells), pa.string())
    pattern = f"^{_NUMBER.format(mark=re.escape(mark))}$"
    is_number = pc.match_substring_regex(text, pattern, ignore_case=True)
    numbers = pc.replace_substring(pc.if_else(is_number, text, "nan"), mark, ".").cast(pa.float64())
    is_known = pc.or_(is_number, pc.is_in(text, pa.array(MISSING)))
    return np.array(numbers), ~np.array(is_known)


def as_text(value: object) -> str:
    """A typed cell as it would be written: a whole number has no decimals."""
    if isinstance(value, float | np.floating):
        return repr(float(value)).removesuffix(".0")
    return "" if value is None else str(value).strip()


def plain(name: str) -> str:
    """A column's name without its case and punctuation, in which portals differ."""
    return re.sub(r"[\W_]", "", name.casefold())
