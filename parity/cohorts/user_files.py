"""Make a cohort of files that come with no description, finding out what leaves no doubt."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from parity.cohorts.cohort import Cohort
from parity.cohorts.descriptions import BareDescription, Needs
from parity.cohorts.prepare import prepare_cohort, prepare_outcome
from parity.cohorts.spec import CohortSpec
from parity.comparison.evidence import CohortSummary
from parity.readers.clinical import describes_its_samples, read_clinical
from parity.readers.gdc import is_sample_sheet, own_sample_sheets
from python_impl.inputs.tables import InputError

NAME = "your_data"
_OUTCOME_KEYS = ("time", "event", "dead", "alive", "subtype", "patient")


def user_spec(
    expression: Sequence[Path], clinical: Sequence[Path] = (), *, needs: Needs = None, **keys: Any
) -> CohortSpec:
    """Read and join the files. `keys` are those of a TOML cohort; empty ones are found out.

    `needs` is what the caller will use: "survival" is then required; "counts" are required, and no
    outcome is read; "expression" reads no outcome, and takes logs of counts too; None takes
    whatever the files hold.
    The files are read at once, since only they tell what the cohort has. Raises InputError.
    """
    keys = {key: value for key, value in keys.items() if value not in (None, [])}
    uses_outcome = needs in (None, "survival")
    outcome_keys = [key for key in _OUTCOME_KEYS if key in keys]
    if outcome_keys and not uses_outcome:
        raise InputError(f"--{outcome_keys[0]} has no effect here: this method uses no outcome")
    sheets = [sheet for path in expression for sheet in own_sample_sheets(path)]
    own = [] if clinical else list(filter(describes_its_samples, expression))
    entry = BareDescription(
        expression=list(map(str, expression)),
        clinical=list(map(str, dict.fromkeys([*own, *clinical, *sheets]))),
        needs=needs,
        outcome_is_expected=bool(outcome_keys) or ("design" not in keys and _hold_more(clinical)),
        **keys,
    )
    if not entry.clinical and (entry.needs_survival or entry.design):
        wanted = "the design" if entry.design else "survival times"
        raise InputError(f"Give a file with {wanted}, as --clinical FILE")
    title = " and ".join(Path(file).resolve().name for file in dict.fromkeys(entry.files))
    summary = CohortSummary(name=NAME, title=title, synthetic=False)
    cohort = _credited(prepare_cohort(summary, entry, folder=Path()))
    return CohortSpec.of(
        cohort.summary,
        has_survival=cohort.clinical is not None,
        has_counts=cohort.counts is not None,
        checks=entry.checks,
        load=lambda: cohort,
    )


def outcome_alone(clinical: Sequence[Path], **keys: Any) -> Cohort:
    """A cohort with no genes, whose samples are the rows of the first file. Raises InputError."""
    names = list(map(str, clinical))
    entry = BareDescription(expression=names[:1], clinical=names, needs="survival", **keys)
    title = " and ".join(path.name for path in clinical)
    return _credited(prepare_outcome(CohortSummary(name=NAME, title=title, synthetic=False), entry))


def _credited(cohort: Cohort) -> Cohort:
    # The report has no other place for how the files were understood.
    credit = "".join(f"{line}. " for line in cohort.found).strip()
    return replace(cohort, summary=cohort.summary.model_copy(update={"credit": credit}))


def _hold_more(clinical: Sequence[Path]) -> bool:
    """Whether a file was given for more than naming a folder's samples."""
    return not all(is_sample_sheet(read_clinical(path)) for path in clinical)
