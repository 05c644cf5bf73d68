"""The options by which a command takes a user's own expression and clinical files."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parity.commands.shared import takes_options

if TYPE_CHECKING:
    from parity.cohorts import Cohort, CohortSpec
    from parity.cohorts.descriptions import Needs


class Scale(StrEnum):
    LOG = "log"
    LINEAR = "linear"
    COUNTS = "counts"
    LOG_COUNTS = "log_counts"


class SamplesIn(StrEnum):
    COLUMNS = "columns"
    ROWS = "rows"


class Missing(StrEnum):
    REFUSE = "refuse"
    DROP_GENES = "drop_genes"


class Repeated(StrEnum):
    REFUSE = "refuse"
    HIGHEST = "highest"


class Doubtful(StrEnum):
    REFUSE = "refuse"
    DROP = "drop"
    KEEP = "keep"


def _option(text: str, metavar: str | None = None) -> Any:
    return typer.Option(help=text, metavar=metavar, show_default=False)


@dataclass(frozen=True)
class UserFiles:
    """Each field is an option. Those not given are found out from the files."""

    expression: Annotated[
        list[Path] | None, _option("Your expression file, or GDC folder. Repeatable.", "FILE")
    ] = None
    clinical: Annotated[
        list[Path] | None, _option("Its clinical file or sample sheet. Repeatable.", "FILE")
    ] = None
    time: Annotated[
        list[str] | None, _option("Survival time. Of several, the first with a value.", "COLUMN")
    ] = None
    event: Annotated[str | None, _option("Whether the patient died.", "COLUMN")] = None
    dead: Annotated[list[str] | None, _option("An event's spelling. Repeatable.", "CODE")] = None
    alive: Annotated[list[str] | None, _option("Censoring's spelling. Repeatable.", "CODE")] = None
    subtype: Annotated[str | None, _option("The tumour's subtype.", "COLUMN")] = None
    patient: Annotated[str | None, _option("Whose sample it is.", "COLUMN")] = None
    design: Annotated[list[str] | None, _option("Groups for voom. Repeatable.", "COLUMN")] = None
    id_column: Annotated[str | None, _option("The samples' names.", "COLUMN")] = None
    scale: Annotated[Scale | None, _option("log_counts is log2(count + 1).")] = None
    samples_in: Annotated[SamplesIn | None, _option("Of the expression file.")] = None
    missing: Annotated[Missing | None, _option("What to do about missing values.")] = None
    repeated: Annotated[
        Repeated | None, _option("highest keeps, of rows with one name, that of highest mean.")
    ] = None
    doubtful: Annotated[
        Doubtful | None, _option("What to do about genes that look like clinical data.")
    ] = None

    def specs(self) -> list["CohortSpec"]:
        """The user's cohort if there is one, for a command that can do without."""
        return [self.spec()] if any(asdict(self).values()) else []

    def spec(self, needs: "Needs" = None) -> "CohortSpec":
        """Read the files, and say on stderr how they were understood and what was left out.

        `needs` is as for `parity.cohorts.user_spec`.
        """
        from parity.cohorts import user_spec
        from python_impl import InputError

        if not self.expression:
            raise InputError("Give your expression file, as --expression FILE")
        spec = user_spec(needs=needs, **self._given())
        _describe(spec.load())
        return spec

    def outcome(self) -> "Cohort":
        """As `spec`, from the clinical files alone."""
        from parity.cohorts.user_files import outcome_alone

        _describe(cohort := outcome_alone(**self._given()))
        return cohort

    def _given(self) -> dict[str, Any]:
        return {
            name: value.value if isinstance(value, StrEnum) else value
            for name, value in asdict(self).items()
            if value
        }


def _describe(cohort: "Cohort") -> None:
    from parity.report.document import visible

    summary = cohort.summary
    genes = f", {summary.genes:,} genes" if summary.genes else ""
    events = "" if summary.events is None else f", {summary.events:,} events"
    for line in [
        f"{summary.title}: {summary.samples:,} samples{genes}{events}",
        *(f"  {line}" for line in cohort.found),
        *(["  Left out:"] if summary.left_out else []),
        *(f"    {line}" for line in summary.left_out),
    ]:
        typer.echo(visible(line), err=True)


takes_user_files = takes_options("files", UserFiles)
