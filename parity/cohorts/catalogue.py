"""Find the cohorts that a run can use, without loading any."""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from parity.cohorts.arrays import array_specs
from parity.cohorts.cohort import Cohort
from parity.cohorts.descriptions import (
    Description,
    OriginalDescription,
    RealDescription,
    SyntheticDescription,
)
from parity.cohorts.generate import generate_cohort
from parity.cohorts.originals import load_original
from parity.cohorts.prepare import prepare_cohort
from parity.cohorts.spec import CohortSpec
from parity.comparison.evidence import CohortSummary
from parity.readers.text import open_text
from parity.readers.workbook import file_of
from python_impl.inputs.tables import InputError

USER_FILE = "cohorts.toml"
_SYNTHETIC = Path(__file__).with_name("synthetic.toml")
_ORIGINALS = Path(__file__).with_name("originals.toml")
_REAL = Path(__file__).with_name("real.toml")

Kind = TypeVar("Kind", bound=Description)


def synthetic_specs() -> list[CohortSpec]:
    """The seeded cohorts that are part of the package."""
    described = _read_descriptions(_SYNTHETIC, SyntheticDescription)
    return [_spec(name, entry, generate_cohort) for name, entry in described.items()]


def original_specs() -> list[CohortSpec]:
    """The stored runs of original programs that are part of the package."""
    described = _read_descriptions(_ORIGINALS, OriginalDescription)
    return [_spec(name, entry, load_original) for name, entry in described.items()]


def real_specs(folder: Path | str, built_in: Path = _REAL) -> list[CohortSpec]:
    """The cohorts in the folder's `cohorts.toml`, or else the built-in ones with a file there.

    Raises InputError if a description is faulty, or if the folder holds none of the cohorts.
    """
    folder = Path(folder)
    is_own = (folder / USER_FILE).exists()
    source = folder / USER_FILE if is_own else built_in
    described = _read_descriptions(source, RealDescription)
    for spec in synthetic_specs() + original_specs() + array_specs(None):
        if spec.name in described:
            raise InputError(f"{source}: '{spec.name}' is a synthetic cohort's name. Rename it")
    present = _present(described, folder)
    if not present:
        wanted = dict.fromkeys(file for entry in described.values() for file in entry.files)
        problem = "holds none of the cohorts" if folder.is_dir() else "is not an existing folder"
        also = "" if is_own else f"{USER_FILE}, "
        raise InputError(f"{folder} {problem}. Looked for {also}{', '.join(wanted)}")
    load = partial(prepare_cohort, folder=folder)
    return [_spec(name, entry, load) for name, entry in (described if is_own else present).items()]


def chosen_specs(folder: Path | None, names: Sequence[str]) -> list[CohortSpec]:
    """The synthetic cohorts and those in `folder`: all of them, or only the ones named."""
    arrays = array_specs(folder)
    specs = synthetic_specs() + original_specs() + arrays
    if folder and (all(spec.synthetic for spec in arrays) or _holds_tables(folder)):
        specs += real_specs(folder)
    known = [spec.name for spec in specs]
    if unknown := [name for name in names if name not in known]:
        hint = "" if folder else ". Real cohorts need --data"
        raise InputError(f"There is no cohort '{unknown[0]}'. Choose from {', '.join(known)}{hint}")
    return [spec for spec in specs if not names or spec.name in names]


def _holds_tables(folder: Path) -> bool:
    built_in = _read_descriptions(_REAL, RealDescription)
    return (folder / USER_FILE).exists() or bool(_present(built_in, folder))


def _present(described: dict[str, RealDescription], folder: Path) -> dict[str, RealDescription]:
    """The whole cohorts, and those with a file that no whole one explains, which will not load."""
    here = {
        name: {file for file in entry.files if file_of(folder / file).exists()}
        for name, entry in described.items()
    }
    whole = {name for name, entry in described.items() if here[name] == set(entry.files)}
    explained = {file for name in whole for file in here[name]}
    return {name: one for name, one in described.items() if name in whole or here[name] - explained}


def _spec(name: str, entry: Kind, load: Callable[[CohortSummary, Kind], Cohort]) -> CohortSpec:
    summary = CohortSummary(
        name=name,
        title=entry.title or name,
        synthetic=not isinstance(entry, RealDescription),
        credit=entry.credit,
    )
    return CohortSpec.of(
        summary,
        has_survival=entry.has_survival,
        has_counts=entry.has_counts,
        checks=entry.checks,
        load=partial(load, summary, entry),
        original=isinstance(entry, OriginalDescription),
    )


def _read_descriptions(path: Path, kind: type[Kind]) -> dict[str, Kind]:
    try:
        with open_text(path) as stream:
            sections = tomllib.loads(stream.read())
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    if not sections:
        raise InputError(f"{path} describes no cohort")
    described = {}
    for name, section in sections.items():
        if not isinstance(section, dict):
            raise InputError(f"{path}: key '{name}' must stand under a [cohort_name] heading")
        # Names become file names and anchors in the report.
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", name):
            raise InputError(f"{path}: cohort '{name}' must be named in letters, digits, _ and -")
        try:
            described[name] = kind.model_validate(section)
        except ValidationError as error:
            problems = "; ".join(map(_explain, error.errors()))
            raise InputError(f"{path}, cohort '{name}': {problems}") from error
    return described


def _explain(error: ErrorDetails) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return f"unknown key '{key}'"
    if error["type"] == "missing":
        return f"key '{key}' is required"
    problem = error["msg"].removeprefix("Value error, ")
    return f"key '{key}' is {error['input']!r}: {problem}" if key else problem
