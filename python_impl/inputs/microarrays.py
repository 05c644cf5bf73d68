"""Check the arguments of RMA, GCRMA and their steps."""

import os
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import TypeAlias, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from python_impl.inputs import limits
from python_impl.inputs.chip import NO_CELL, PROBE_LENGTH, ChipLayout, names_chip
from python_impl.inputs.collation import collation_key
from python_impl.inputs.preprocessing import take_genes
from python_impl.inputs.tables import (
    Axis,
    Data,
    Flags,
    Floats,
    InputError,
    Integers,
    Matrix,
    as_vector,
    read_count,
    read_matrix,
    read_samples,
    require_at_most,
)

File: TypeAlias = str | os.PathLike[str]
Files: TypeAlias = File | Iterable[File]
# Called with the steps done and the steps in all.
Progress: TypeAlias = Callable[[int, int], None]

AFFINITY_DRAWS = 25_000
_FEWEST_WITH_AFFINITY = 100
# Of a layout's probes. Affymetrix's own tables lack few.
_LEAST_SEQUENCED, _USUALLY_SEQUENCED = 0.5, 0.95
_FEWEST_IN_WINDOW, _LEAST_SPAN = 10, 0.01


@dataclass(frozen=True)
class Arrays:
    """CEL files, with the label of each."""

    paths: list[Path]
    names: pd.Index

    def label(self, expression: Floats, layout: ChipLayout) -> pd.DataFrame:
        return pd.DataFrame(expression, self.names, layout.probe_sets, copy=False)

    def require_same_chip(self, position: int, chip: str, first: str) -> None:
        """The chips are as `describe_chip` gives them."""
        if chip != first:
            raise InputError(
                f"Chip types are mixed: {self.paths[position]} is {chip}, but {self.paths[0]} is "
                f"{first}. Process each type apart"
            )


@dataclass(frozen=True)
class Affinities:
    """Of each probe pair. Both are NaN where the sequence is not known."""

    pm: Floats
    mm: Floats

    @property
    def known(self) -> Flags:
        return ~np.isnan(self.pm)


def read_file_name(file: File, argument: str) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"{argument} must name a file, not a {type(file).__name__}")
    if not Path(file).is_file():
        raise InputError(f"{os.fspath(file)} is not an existing file")
    return Path(file)


def read_cel_files(cel_files: Files) -> Arrays:
    """A folder stands for the .cel and .cel.gz files in it, in any case, as R lists them."""
    if isinstance(cel_files, str | os.PathLike) and (folder := Path(cel_files)).is_dir():
        found = [
            one for one in folder.iterdir() if re.fullmatch(r"(?i)[^.].*\.cel(\.gz)?", one.name)
        ]
        if not found:
            raise InputError(f"{folder} holds no file that ends in .CEL or .CEL.gz")
        cel_files = sorted(found, key=lambda path: collation_key(path.name))
    single = isinstance(cel_files, str) or not isinstance(cel_files, Iterable)
    given: list[Data] = [cel_files] if single else list(cast(Iterable[File], cel_files))
    require_at_most(limits.CEL_FILES, "CEL files", len(given))
    paths = [read_file_name(file, "cel_files") for file in given]
    if not paths:
        raise InputError("cel_files is empty")
    if (repeated := pd.Index([os.fspath(path.absolute()) for path in paths]).duplicated()).any():
        raise InputError(f"cel_files has {paths[repeated.argmax()]} twice")
    names = pd.Index([path.name for path in paths])
    return Arrays(paths, pd.Index(list(map(str, paths))) if names.has_duplicates else names)


def warn_of_another_chip(layout: ChipLayout, chip: str) -> None:
    """Probe tables and binary CDFs name their chip only in their file's name, which can change."""
    named = re.match(r"(?i)(.*\d\d.*?)[._](probe_tab|cdf)", Path(layout.source).name)
    if named and not layout.chip and not names_chip(named[1], chip):
        warnings.warn(
            f"By its name, {layout.source} is not the layout of these {chip} arrays", stacklevel=2
        )


def read_sequences(sequences: Data) -> tuple[Axis, NDArray[np.uint8]]:
    """The probes, and their bases as probes × 25 letter codes."""
    given = np.asarray(as_vector(sequences, "sequences"))
    labels = sequences.index if isinstance(sequences, pd.Series) else None
    probes = Axis("probe", len(given), labels, "sequences")
    if not given.size:
        raise InputError("sequences is empty")
    # One letter too many is kept, to expose a longer sequence.
    text = given if given.dtype.kind == "S" else np.char.encode(given.astype(str))
    letters = text.astype(f"S{PROBE_LENGTH + 1}").view(np.uint8).reshape(len(given), -1)
    bad = ~are_bases(letters[:, :-1]) | (letters[:, -1] != 0)
    probes.refuse(bad, "sequences", given, f"something other than {PROBE_LENGTH} of A, C, G and T")
    return probes, letters[:, :-1]


def are_bases(letters: NDArray[np.uint8]) -> Flags:
    """For each row, whether it has only A, C, G and T."""
    known = np.logical_or.reduce([letters == base for base in b"ACGT"])
    # Reducing along short rows is slow, and is needed only to find a culprit.
    return np.ones(len(letters), bool) if known.all() else known.all(axis=1)


def read_chip_affinities(
    layout: ChipLayout, given: Data, arrays: int, from_sequences: Callable[[Data], Data]
) -> Affinities:
    """Those given, as probes × (PM, MM), or else what the backend makes of the sequences."""
    if (lacking := layout.mm[:, 0] == NO_CELL).any():
        raise InputError(
            f"GCRMA needs mismatch probes, but {layout.source} has none for "
            f"'{layout.probe_set_of(int(lacking.argmax()))}'. Use rma"
        )
    shape = layout.pm.shape
    if given is None:
        known = _sequenced(layout)
        given = np.full(shape, np.nan)
        given[known] = from_sequences(layout.sequences[known])
    if np.shape(given) != shape:
        raise InputError(
            f"affinities must be {shape[0]} probes × (PM, MM), as {layout.source} lists them, "
            f"but has shape {np.shape(given)}"
        )
    pm, mm = np.asarray(given).T
    return read_affinities(pm, mm, Axis("probe", len(pm), source=layout.source), arrays)


def read_affinities(pm: Data, mm: Data, probes: Axis, arrays: int) -> Affinities:
    found = Affinities(_with_gaps(pm, "pm_affinity", probes), _with_gaps(mm, "mm_affinity", probes))
    one_sided = found.known == np.isnan(found.mm)
    probes.refuse(one_sided, "mm_affinity", found.mm, "gaps that differ from pm_affinity's")
    known = np.count_nonzero(found.known)
    if known * arrays < AFFINITY_DRAWS or known < _FEWEST_WITH_AFFINITY:
        raise InputError(
            f"GCRMA draws {AFFINITY_DRAWS:,} intensities from at least {_FEWEST_WITH_AFFINITY} "
            f"probes with an affinity, but there are {arrays} arrays of {known:,} such probes. "
            "Arrays are rows and probes are columns"
        )
    for name, values in [("pm_affinity", found.pm), ("mm_affinity", found.mm)]:
        if np.nanmin(values) == np.nanmax(values):
            raise InputError(f"{name} is the same for every probe")
    return found


def read_intensities(values: Data, argument: str) -> Matrix:
    matrix = read_matrix(values, argument, column_kind="probe")
    matrix.refuse(matrix.values <= 0, "an intensity that is not positive")
    return matrix


def read_pairs(
    pm: Data, mm: Data, pm_affinity: Data, mm_affinity: Data
) -> tuple[Matrix, Floats, Affinities]:
    perfect, mismatch = read_intensities(pm, "pm"), read_intensities(mm, "mm")
    if perfect.values.shape != mismatch.values.shape:
        raise InputError(f"pm has shape {perfect.values.shape}, but mm {mismatch.values.shape}")
    matched = mismatch.samples.label(take_genes(mismatch, perfect.genes))
    return (
        perfect,
        np.asarray(perfect.samples.align(matched, "mm")),
        read_affinities(pm_affinity, mm_affinity, perfect.genes, perfect.samples.count),
    )


def read_probe_sets(pm: Data, probe_set: Data) -> tuple[Matrix, Integers, pd.Index]:
    """The intensities, each probe's set from 0, and the sets in order of appearance."""
    matrix = read_intensities(pm, "pm")
    return matrix, *matrix.genes.categories(probe_set, "probe_set", sort=False)


def read_series(y: Data, width: int) -> tuple[Axis, Floats, int]:
    points = read_samples(y=y)
    values = points.numbers(y, "y")
    if (
        read_count(width, "width", least=3, most=limits.MEDIAN_WIDTH) % 2 == 0
        or width > values.size
    ):
        raise InputError(f"width must be odd and at most y's length, {values.size}, not {width}")
    return points, values, int(width)


def read_scatter(x: Data, y: Data, span: float) -> tuple[Axis, Floats, Floats, float]:
    points = read_samples(x=x, y=y)
    if not (isinstance(span, Real) and _LEAST_SPAN <= span <= 1):
        raise InputError(f"span must be a share from {_LEAST_SPAN} to 1, not {span!r}")
    if span * points.count < _FEWEST_IN_WINDOW:
        raise InputError(
            f"span {span} of {points.count} points leaves a window fewer than {_FEWEST_IN_WINDOW}"
        )
    return points, points.numbers(x, "x"), points.numbers(y, "y"), float(span)


def _sequenced(layout: ChipLayout) -> Flags:
    """Other chips and custom CDFs share the control probe sets, so a wrong table matches those."""
    if not (known := layout.has_sequence).any():
        raise InputError(
            f"GCRMA needs probe sequences, and {layout.source} has none. Give its probe table: "
            "read_chip_layout(cdf, sequences=table), or --sequences on the command line"
        )
    problem = (
        f"Only {known.sum():,} of the {known.size:,} probes of {layout.source} have a sequence, "
        "and GCRMA cannot correct the rest for theirs. The probe table may be cut short, be of "
        "another chip, or name the probe sets differently"
    )
    if known.mean() < _LEAST_SEQUENCED:
        raise InputError(problem)
    if known.mean() < _USUALLY_SEQUENCED:
        warnings.warn(problem, stacklevel=4)
    return known


def _with_gaps(values: Data, argument: str, probes: Axis) -> Floats:
    given = pd.Series(np.asarray(probes.align(as_vector(values, argument), argument)))
    numbers = probes.numbers(given.mask(given.isna(), 0).to_numpy(), argument)
    return np.where(given.isna(), np.nan, numbers)
