"""Write a report's four files, and read its JSON back."""

import json
from pathlib import Path

from parity.comparison.evidence import Report
from parity.files import write_files
from parity.readers import limits
from parity.report.findings import SMALLEST
from parity.report.html import render_html
from parity.report.junit import render_junit
from parity.report.markdown import render_markdown
from parity.report.validation import compose, title
from python_impl.inputs.tables import InputError


def write_report(report: Report, folder: Path) -> None:
    """Write report.html, report.md, report.json and junit.xml: all four, or none.

    An audit adds its smallest failing inputs, in place of those of the audit before.
    """
    blocks = compose(report)
    # A line for each check lets two reports be compared, without the bulk of indenting.
    data = report.model_dump_json().replace('{"method":', '\n{"method":')
    texts = {
        "report.html": render_html(title(report), blocks),
        "report.md": render_markdown(blocks),
        "report.json": f"{data}\n",
        "junit.xml": render_junit(report),
    }
    for smallest in report.audit.smallest if report.audit else ():
        texts |= {f"{SMALLEST}/{Path(name).name}": text for name, text in smallest.files.items()}
    earlier = _smallest_files(folder / "report.json") if (folder / SMALLEST).is_dir() else []
    write_files({folder / name: text.encode() for name, text in texts.items()})
    for name in earlier:
        if name not in texts:
            (folder / name).unlink(missing_ok=True)


def _smallest_files(path: Path) -> list[str]:
    try:
        audit = read_report(path).audit
    except (InputError, OSError):
        return []
    names = [name for one in audit.smallest for name in one.files] if audit else []
    return [f"{SMALLEST}/{Path(name).name}" for name in names]


def read_report(path: Path) -> Report:
    """Open a report.json. Raises InputError if it is damaged or of another format version."""
    supported = Report.model_fields["format_version"].default
    limits.require_at_most(limits.JSON_BYTES, path.stat().st_size, "bytes", path)
    try:
        data = json.loads(path.read_bytes())
        version = data.get("format_version") if isinstance(data, dict) else None
        if version == supported:
            return Report.model_validate(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a valid report: {error}") from error
    found = "no format version" if version is None else f"format version {version!r}"
    raise InputError(f"{path} has {found}, but this survparity reads only version {supported}")
