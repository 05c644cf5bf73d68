"""A sheet of an Excel workbook, as the text that it would be saved as."""

import csv
import io
import re
from pathlib import Path
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from parity.readers import limits
from parity.readers.cells import as_text
from parity.readers.text import reading_as
from python_impl.inputs.tables import InputError

_NAME = re.compile(r"(.*\.xlsx)(?:#(.+))?", re.IGNORECASE)


def is_workbook(path: Path) -> bool:
    return _NAME.fullmatch(path.name) is not None


def file_of(path: Path) -> Path:
    """The file on disk: `book.xlsx#Sheet` names a sheet of `book.xlsx`."""
    found = _NAME.fullmatch(path.name)
    return path.with_name(found[1]) if found else path


def sheet_text(path: Path) -> str:
    file = file_of(path)
    wanted = path.name.removeprefix(file.name).removeprefix("#")
    with reading_as("an Excel workbook", file):
        with ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
        limits.require_at_most(limits.WORKBOOK_BYTES, size, "bytes when unzipped", file)
        with file.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        names = [name for name in book.sheet_names if name == wanted or not wanted]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
        sheets = [sheet for sheet in sheets if sheet.height]
        # A cover or a sheet of notes is no rival to the table.
        sheets = [sheet for sheet in sheets if min(sheet.height, sheet.width) > 1] or sheets
        if len(sheets) != 1:
            problem = "several sheets" if sheets else f"no filled sheet {wanted}".strip()
            raise InputError(
                f"{file} has {problem}. Choose from {book.sheet_names}, "
                f"as in '{file.name}#{book.sheet_names[0]}'"
            )
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerows(map(as_text, row) for row in sheets[0].to_python())
    return text.getvalue()
