"""Cohorts of Affymetrix arrays: one synthetic, and six real arrays if the data folder has them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from parity.affymetrix.synthetic import synthetic_array, synthetic_layout
from parity.cohorts.cohort import Cohort, assemble
from parity.cohorts.digest import hash_file
from parity.cohorts.settings import CheckSettings
from parity.cohorts.spec import CohortSpec
from parity.comparison.evidence import CohortSummary
from python_impl.inputs.chip import CelFile, ChipLayout
from python_impl.inputs.microarrays import read_cel_files

SYNTHETIC, REAL, REAL_ORIGINAL = "arrays", "u95a", "u95a_gcrma_original"
METHODS = [
    "read_cel",
    "read_chip_layout",
    "summarize_probes",
    "rma",
    "running_median",
    "loess",
    "probe_affinities",
    "gcrma_background",
    "gcrma",
]
# Four arrays of this size have just the 25,000 intensities that GCRMA draws.
_SIDE, _ARRAYS = 112, 4
_SPIKE_IN = Path("affymetrix", "hg_u95a_spikein")
_PROBE_TABLE = Path("affymetrix", "hg_u95av2", "HG-U95Av2_probe_tab.gz")
_EXPECTED = _SPIKE_IN / "gcrma_expected.tsv.gz"
_CREDIT = "Affymetrix's Latin-square spike-in experiment, and its HG-U95Av2 probe sequences."


@dataclass(frozen=True, eq=False, kw_only=True)
class RealArrays(Cohort):
    """The checks read the files, so `expression` has the arrays' names and no values."""

    cel_files: list[Path]
    probe_table: Path


def array_specs(folder: Path | None) -> list[CohortSpec]:
    specs = [_spec(SYNTHETIC, "Synthetic: four small Affymetrix arrays", _generate)]
    if folder and (folder / _SPIKE_IN).is_dir():
        specs.append(_spec(REAL, "HG-U95A spike-in arrays", partial(_find, folder)))
        if (folder / _EXPECTED).exists():
            title = "HG-U95A spike-in arrays: a stored run of gcrma 2.70.0"
            specs.append(_spec(REAL_ORIGINAL, title, partial(_find_original, folder)))
    return specs


def synthetic_chip() -> ChipLayout:
    return synthetic_layout(_SIDE, _SIDE)


def synthetic_scans(cohort: Cohort) -> list[CelFile]:
    """The synthetic cohort keeps its intensities as arrays × cells, so they are recorded."""
    chip, cells = synthetic_chip().chip, cohort.frames["expression"].to_numpy()
    return [CelFile(chip=chip, intensity=array.reshape(_SIDE, _SIDE)) for array in cells]


def _spec(name: str, title: str, load: Callable[[CohortSummary], Cohort]) -> CohortSpec:
    synthetic = name == SYNTHETIC
    credit = "" if synthetic else _CREDIT
    summary = CohortSummary(name=name, title=title, synthetic=synthetic, credit=credit)
    return CohortSpec.of(
        summary,
        has_survival=False,
        has_counts=False,
        checks=CheckSettings(methods=METHODS),
        load=partial(load, summary),
        original=name == REAL_ORIGINAL,
    )


def _generate(summary: CohortSummary) -> Cohort:
    layout = synthetic_chip()
    cells = pd.DataFrame(
        {seed: synthetic_array(layout, seed).intensity.ravel() for seed in range(_ARRAYS)}
    )
    cohort = assemble(summary, {"expression": cells.T.add_prefix("array", axis=0).add_prefix("")})
    return Cohort(cohort.summary.model_copy(update={"genes": layout.sizes.size}), cohort.expression)


def _find(folder: Path, summary: CohortSummary) -> RealArrays:
    cel_files, table = read_cel_files(folder / _SPIKE_IN).paths, folder / _PROBE_TABLE
    hashes = {path.name: hash_file(path) for path in [*cel_files, table]}
    sets = pd.read_csv(table, sep="\t", usecols=[0]).iloc[:, 0].nunique()
    facts = {"samples": len(cel_files), "genes": sets, "hashes": hashes}
    names = pd.DataFrame(index=[path.name for path in cel_files])
    return RealArrays(
        summary.model_copy(update=facts), names, cel_files=cel_files, probe_table=table
    )


def _find_original(folder: Path, summary: CohortSummary) -> Cohort:
    found = _find(folder, summary)
    expected = pd.read_csv(folder / _EXPECTED, sep="\t", index_col=0).T
    facts = {
        "genes": expected.shape[1],
        "hashes": {**found.summary.hashes, _EXPECTED.name: hash_file(folder / _EXPECTED)},
        "left_out": [f"{found.summary.genes - expected.shape[1]} probe sets that only U95Av2 has"],
    }
    files = pd.DataFrame({"path": [found.probe_table, folder / _SPIKE_IN]})
    return Cohort(
        found.summary.model_copy(update=facts), original={"files": files, "expected": expected}
    )
