"""CEL files in Command Console's generic format, which is known as Calvin."""

from python_impl.affymetrix.content import Cursor, FormatError, checked_shape, shown
from python_impl.inputs.tables import Floats

_ONE_CHANNEL = b"affymetrix-calvin-intensity"
_FLOAT_COLUMN = (6, 4)
_MOST_ENTRIES = 10_000


def read_calvin(data: bytes) -> tuple[str, Floats]:
    """The chip type, and the intensities as rows × columns."""
    cursor = Cursor(data, ">")
    (first_group,) = cursor.fields("6xI")
    if (kind := cursor.text()) != _ONE_CHANNEL:
        raise FormatError(f"it holds {shown(kind)}, not the intensities of one channel")
    _identifier, _created, _locale = cursor.text(), cursor.text(2), cursor.text(2)
    header = _parameters(cursor)
    rows, columns = checked_shape(_side(header, "rows"), _side(header, "cols"))
    cursor.skip_to(first_group)
    tables = _tables(cursor)
    kinds, count, cells = tables.get("Intensity", ([], 0, b""))
    if kinds != [_FLOAT_COLUMN] or count != rows * columns:
        raise FormatError(f"it has no table of {columns} × {rows} intensities")
    intensity = Cursor(cells, ">").array(">f4", count).astype(float).reshape(rows, columns)
    return _wide(header.get("affymetrix-array-type", b"")), intensity


def _tables(cursor: Cursor) -> dict[str, tuple[list[tuple[int, ...]], int, bytes]]:
    """The first group's tables, by name: their columns' types and widths, row count and cells."""
    (position,), count = cursor.fields("4xI"), _entries(cursor)
    tables = {}
    for _ in range(count):
        cursor.skip_to(position)
        first_cell, position = cursor.fields("II")
        name = _wide(cursor.text(2))
        _parameters(cursor)
        kinds = [_column(cursor) for _ in range(_entries(cursor))]
        rows = cursor.count()
        cursor.skip_to(first_cell)
        tables[name] = kinds, rows, bytes(cursor.take(rows * sum(width for _, width in kinds)))
    return tables


def _column(cursor: Cursor) -> tuple[int, ...]:
    _name = cursor.text(2)
    return cursor.fields("BI")


def _parameters(cursor: Cursor) -> dict[str, bytes]:
    triples = [(cursor.text(2), cursor.text(), cursor.text(2)) for _ in range(_entries(cursor))]
    return {_wide(name): value for name, value, _mime_type in triples}


def _entries(cursor: Cursor) -> int:
    if (count := cursor.count()) > _MOST_ENTRIES:
        raise FormatError(f"it is corrupt: a header claims {count:,} entries")
    return count


def _side(header: dict[str, bytes], which: str) -> int:
    return int.from_bytes(header.get(f"affymetrix-cel-{which}", b"")[:4], "big", signed=True)


def _wide(text: bytes) -> str:
    return text.decode("utf-16-be", "replace").partition("\0")[0]
