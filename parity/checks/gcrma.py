"""GCRMA against gcrma, live or stored, and its two smoothers against R's stats package."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np
import pandas as pd

from parity.affymetrix.on_disk import Place, on_disk
from parity.affymetrix.synthetic import CHIP, pair_cells
from parity.affymetrix.write_cel import text_cel
from parity.checks.rma import borrowed, files_of, has_arrays
from parity.cohorts import Cohort
from parity.cohorts.arrays import REAL_ORIGINAL, SYNTHETIC, synthetic_chip, synthetic_scans
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial
from python_impl.inputs.chip import CelFile, ChipLayout, at_cells
from python_impl.inputs.tables import Data, Floats
from r_reference.calls import RUnavailableError

REQUIREMENT = Requirement(
    key="gcrma",
    text="GCRMA equals gcrma's in both modes, and its smoothers equal R's loess and runmed.",
)
_MODES = {"fast": True, "slow": False}
_POINTS_SMOOTHED = 1000
_WEIGHTS = {b"C": 37 / 64, b"A": -29 / 64, b"GT": 5 / 64}
_STORED_SHAPE = (120, 140)
# In the stored run with gaps, the first so many probes have no affinity.
_GAPS = 50


def cases(subject: Subject) -> Iterator[Case]:
    cohort = subject.cohort
    if cohort.summary.name == SYNTHETIC:
        layout, scans = synthetic_chip(), synthetic_scans(cohort)
        pm, mm = (
            np.array([at_cells(cel.intensity, cells) for cel in scans])
            for cells in (layout.pm, layout.mm)
        )
        # Counts of bases stand in for affinities, whose last digits could differ by processor.
        x = np.sum([np.char.count(layout.sequences, b) * w for b, w in _WEIGHTS.items()], axis=0)
        some = slice(_POINTS_SMOOTHED)
        yield _case("running_median", "width 21", _check_smoother, "running_median", [mm[0, some]])
        yield _case(
            "loess", "with ties and outliers", _check_smoother, "loess", [x[some], pm[0, some]]
        )
        yield _case(
            "probe_affinities", "random sequences", _check_affinities, layout.sequences[some]
        )
        for mode in _MODES:
            yield _case("gcrma_background", mode, _check_background, mode, pm, mm, x, x - 0.25)
    if has_arrays(cohort):
        for mode in _MODES:
            yield _case("gcrma", f"from CEL files, {mode}", _check_live, mode, cohort)


def _case(method: str, name: str, run: Callable[..., None], *arguments: object) -> Case:
    return Case(method, name, (REQUIREMENT,), partial(run, *arguments))


def _require_gcrma(trial: Trial) -> None:
    if "gcrma" not in trial.versions():
        raise RUnavailableError(
            "R lacks the optional package gcrma. Its stored answers are checked in gcrma_original."
        )


def _check_smoother(method: str, arguments: list[Floats], trial: Trial) -> None:
    trial.compare("smoother", "fitted values", *trial.both(method, *arguments))


def _check_affinities(sequences: Data, trial: Trial) -> None:
    _require_gcrma(trial)
    trial.compare("smoother", "affinities", *trial.both("probe_affinities", sequences))


def _check_background(
    mode: str, pm: Floats, mm: Floats, pm_affinity: Floats, mm_affinity: Floats, trial: Trial
) -> None:
    _require_gcrma(trial)
    both = trial.both("gcrma_background", pm, mm, pm_affinity, mm_affinity, fast=_MODES[mode])
    trial.compare("gcrma", "corrected intensities", *both, "relative")


def _check_live(mode: str, cohort: Cohort, trial: Trial) -> None:
    _require_gcrma(trial)
    with files_of(cohort) as inputs:
        both = trial.both("gcrma", *inputs, fast=_MODES[mode], n_jobs=1)
    tolerance = "gcrma" if cohort.summary.synthetic else "gcrma_real"
    trial.compare(tolerance, "expression", *both, "absolute")


def stored_chip(probes: pd.DataFrame) -> tuple[ChipLayout, dict[str, bytes]]:
    """Lay the stored run's probes on a chip. Returns its layout and its CEL files."""
    sizes = probes.groupby("probe_set").size()
    pm = pair_cells(np.arange(len(probes)), _STORED_SHAPE[1])
    layout = ChipLayout(
        probe_sets=sizes.index,
        sizes=sizes.to_numpy(),
        pm=pm,
        mm=pm + np.array([0, 1]),
        sequences=np.zeros(len(pm), "S1"),
    )
    files = {}
    for number in "123":
        intensity = np.zeros(_STORED_SHAPE)
        for side, cells in [("pm", layout.pm), ("mm", layout.mm)]:
            intensity[cells[:, 1], cells[:, 0]] = probes[side + number]
        files[f"array{number}.CEL"] = text_cel(CelFile(chip=CHIP, intensity=intensity))
    return layout, files


def _stored_cases(tables: Mapping[str, pd.DataFrame]) -> Iterator[Case]:
    probes = tables["input"]
    affinities = probes[["pm_affinity", "mm_affinity"]].to_numpy()

    def background(mode: str, trial: Trial) -> None:
        pm, mm = (probes.filter(regex=rf"{side}\d").to_numpy().T for side in ("pm", "mm"))
        ours = trial.python("gcrma_background", pm, mm, *affinities.T, fast=_MODES[mode])
        expected = tables["background"].filter(like=mode).to_numpy().T
        trial.compare("gcrma", "corrected intensities", ours, expected, "relative")

    def expression(table: str, mode: str, gaps: int, trial: Trial) -> None:
        given = np.where(np.arange(len(probes))[:, None] < gaps, np.nan, affinities)
        expected = tables[table].set_index("probe_set").add_suffix(".CEL").T
        layout, contents = stored_chip(probes)
        with on_disk(contents) as folder:
            ours = trial.python(
                "gcrma", folder, layout, fast=_MODES[mode], affinities=given, n_jobs=1
            )
        trial.compare("gcrma", "expression", ours, expected, "absolute")

    def sequences(trial: Trial) -> None:
        stored = tables["affinities"]
        ours = trial.python("probe_affinities", stored["sequence"])
        trial.compare("smoother", "affinities", ours, stored[["pm", "mm"]])

    yield _case("probe_affinities", "random sequences", sequences)
    for mode in _MODES:
        yield _case("gcrma_background", mode, background, mode)
    yield _case("gcrma", "from CEL files, fast", expression, "expression", "fast", 0)
    name = "from CEL files, slow, with unknown sequences"
    yield _case("gcrma", name, expression, "slow_expression", "slow", _GAPS)


def _stored_real_cases(tables: Mapping[str, pd.DataFrame]) -> Iterator[Case]:
    def run(trial: Trial) -> None:
        probe_table, folder = map(Place, tables["files"]["path"])
        expected = tables["expected"]
        layout = borrowed(trial.python("read_chip_layout", probe_table)).select(expected.columns)
        ours = trial.python("gcrma", folder, layout, n_jobs=1)
        trial.compare("gcrma_real", "expression", ours, expected, "absolute")

    yield _case("gcrma", "from CEL files, fast", run)


ORIGINALS = {"gcrma_original": _stored_cases, REAL_ORIGINAL: _stored_real_cases}
