"""`rma` against affy, and its normalisation and median polish against preprocessCore."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np

from parity.affymetrix.on_disk import Place, on_disk
from parity.affymetrix.write_cel import CEL_FORMS
from parity.cohorts import Cohort
from parity.cohorts.arrays import SYNTHETIC, RealArrays, synthetic_chip, synthetic_scans
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial
from python_impl import read_chip_layout
from python_impl.inputs.chip import ChipLayout, at_cells
from python_impl.inputs.tables import Floats, Integers

REQUIREMENT = Requirement(
    key="rma",
    text="RMA equals affy's, and its normalisation and median polish equal preprocessCore's.",
)
_PROBES_NORMALISED = 600


def cases(subject: Subject) -> Iterator[Case]:
    cohort = subject.cohort
    if cohort.summary.name == SYNTHETIC:
        layout = synthetic_chip()
        pm = np.array([at_cells(cel.intensity, layout.pm) for cel in synthetic_scans(cohort)])
        # The polish of a single probe changes nothing. Whole numbers are tied more often.
        run = partial(
            _check_summary, np.floor(pm[:, :_PROBES_NORMALISED]), np.arange(_PROBES_NORMALISED)
        )
        yield Case("summarize_probes", "normalisation alone, with ties", (REQUIREMENT,), run)
        sets = np.repeat(np.arange(layout.sizes.size), layout.sizes)
        run = partial(_check_summary, pm[:3], sets)
        yield Case("summarize_probes", "with median polish, three arrays", (REQUIREMENT,), run)
    if has_arrays(cohort):
        yield Case("rma", "from CEL files", (REQUIREMENT,), partial(_check, cohort))


def has_arrays(cohort: Cohort) -> bool:
    return isinstance(cohort, RealArrays) or cohort.summary.name == SYNTHETIC


def borrowed(layout: ChipLayout) -> ChipLayout:
    """U95Av2's table stands in for U95A's on purpose, so its name should draw no warning."""
    return replace(layout, source="the probe table")


@contextmanager
def files_of(cohort: Cohort) -> Iterator[tuple[Place, ChipLayout]]:
    """A folder of CEL files, and their layout. Synthetic arrays alternate between the forms."""
    if isinstance(cohort, RealArrays):
        yield Place(cohort.cel_files[0].parent), borrowed(read_chip_layout(cohort.probe_table))
        return
    forms = list(CEL_FORMS.values())
    scans = enumerate(synthetic_scans(cohort))
    with on_disk({f"array{n}.CEL": forms[n % len(forms)](cel) for n, cel in scans}) as folder:
        yield folder, synthetic_chip()


def _check_summary(pm: Floats, probe_set: Integers, trial: Trial) -> None:
    trial.compare("rma", "log₂ values", *trial.both("summarize_probes", pm, probe_set), "absolute")


def _check(cohort: Cohort, trial: Trial) -> None:
    with files_of(cohort) as inputs:
        trial.compare("rma", "expression", *trial.both("rma", *inputs, n_jobs=1), "absolute")
