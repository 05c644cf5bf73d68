"""`read_cel` and `read_chip_layout` against affyio."""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from parity.affymetrix.on_disk import Place, on_disk
from parity.affymetrix.synthetic import synthetic_array, synthetic_layout
from parity.affymetrix.write_cel import CEL_FORMS
from parity.affymetrix.write_layout import LAYOUT_FORMS, probe_table
from parity.cohorts.arrays import SYNTHETIC, RealArrays
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial
from python_impl.inputs.chip import CelFile, ChipLayout

REQUIREMENT = Requirement(
    key="affymetrix_files",
    text="CEL files and chip layouts, in each of their forms, are read as affyio reads them.",
)
# Unequal sides expose a swap of x and y.
_ROWS, _COLUMNS = 20, 24
_LAYOUT_FIELDS = ("probe_sets", "sizes", "pm", "mm", "sequences", "shape", "chip")


def cases(subject: Subject) -> Iterator[Case]:
    cohort = subject.cohort
    if isinstance(cohort, RealArrays):
        yield Case("read_cel", "every file", (REQUIREMENT,), partial(_check_real, cohort.cel_files))
        run = partial(_check_layout, Place(cohort.probe_table), None)
        yield Case("read_chip_layout", "probe table", (REQUIREMENT,), run)
    elif cohort.summary.name == SYNTHETIC:
        layout = synthetic_layout(_ROWS, _COLUMNS)
        for form, write_cel in CEL_FORMS.items():
            run = partial(_check_cel_form, write_cel, synthetic_array(layout, seed=0))
            yield Case("read_cel", f"{form}, plain and gzipped", (REQUIREMENT,), run)
        for form, write in LAYOUT_FORMS.items():
            run = partial(_check_layout_form, write, layout)
            yield Case("read_chip_layout", form, (REQUIREMENT,), run)


def _check_real(files: list[Path], trial: Trial) -> None:
    for file in files:
        _compare_cels(file.name, *trial.both("read_cel", Place(file)), trial)


def _check_cel_form(write: Callable[[CelFile], bytes], cel: CelFile, trial: Trial) -> None:
    content = write(cel)
    files = {"array.CEL": content, "array.CEL.gz": gzip.compress(content)}
    with on_disk(files) as folder:
        # Gzip's bytes differ between machines, so they could not be recorded.
        theirs = trial.r("read_cel", folder / "array.CEL")
        for name in files:
            _compare_cels(name, trial.python("read_cel", folder / name), theirs, trial)


def _compare_cels(name: str, ours: CelFile, theirs: CelFile, trial: Trial) -> None:
    trial.compare("cel", f"intensities of {name}", ours.intensity, theirs.intensity, "relative")
    chips = [] if ours.chip == theirs.chip else [f"{ours.chip} against {theirs.chip}"]
    trial.count(f"chip type of {name}", chips, out_of=1)


def _check_layout_form(
    write: Callable[[ChipLayout], bytes], layout: ChipLayout, trial: Trial
) -> None:
    gaps = np.arange(len(layout.pm)) % 7 == 0
    some = replace(layout, sequences=np.where(gaps, b"", layout.sequences))
    with on_disk({"layout": write(layout), "table": probe_table(some)}) as folder:
        _check_layout(folder / "layout", None if write is probe_table else folder / "table", trial)


def _check_layout(file: Place, sequences: Place | None, trial: Trial) -> None:
    ours, theirs = trial.both("read_chip_layout", file, sequences=sequences)
    differing = [
        field
        for field in _LAYOUT_FIELDS
        if not np.array_equal(getattr(ours, field), getattr(theirs, field))
    ]
    trial.count("probe sets, their order, cells and sequences", differing, out_of=len(theirs.pm))
