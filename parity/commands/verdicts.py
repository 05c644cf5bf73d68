"""What the commands that give verdicts have in common: their reference, baseline and ending."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from parity.cohorts import CohortSpec
    from parity.commands.user_files import UserFiles
    from parity.comparison.evidence import Report

RECORDINGS_ASKED_FOR = "The recorded answers were asked for."


class Reference(StrEnum):
    AUTO = "auto"
    LIVE = "live"
    RECORDED = "recorded"


ReferenceOption = Annotated[
    Reference, typer.Option(help="auto is live R if there is one, else its recorded answers.")
]
BaselineOption = Annotated[
    Path | None,
    typer.Option(help="An earlier report.json. Exit 1 if a check fares worse or has disappeared."),
]


def cohorts_asked_for(
    data: Path | None, names: list[str] | None, files: "UserFiles"
) -> list["CohortSpec"]:
    """The user's own files alone, unless other cohorts are asked for too."""
    from parity.cohorts import chosen_specs

    own = files.specs()
    others = [name for name in names or () if name not in (spec.name for spec in own)]
    return own if own and not (data or others) else chosen_specs(data, others) + own


class Ending:
    """Made before the run, so that a bad folder or baseline is refused at once."""

    def __init__(self, out: Path, baseline: Path | None) -> None:
        from parity.files import require_writable
        from parity.report import read_report

        self._out, self._path = out, baseline
        self._baseline = read_report(baseline) if baseline else None
        require_writable(out)

    def conclude(self, report: "Report") -> NoReturn:
        """Write the report, print its summary and any regressions, and exit."""
        from rich.console import Console

        from parity.baseline import with_regressions
        from parity.report import print_summary, write_report

        if self._baseline:
            report = with_regressions(report, self._baseline)
        out = self._out
        replaces = self._path and self._path.resolve() == (out / "report.json").resolve()
        if report.regressions and replaces:
            # Were the baseline replaced, the same regression would pass the next time.
            out = out / "regressed"
        write_report(report, out)
        print_summary(report, Console())
        typer.echo(f"Report: {out / 'report.html'}")
        raise typer.Exit(report.outcome.exit_code)
