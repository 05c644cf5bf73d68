"""GCRMA from Bioconductor's gcrma, where that is installed."""

import numpy as np
import pandas as pd

from python_impl.inputs.chip import ChipLayout
from python_impl.inputs.microarrays import (
    Affinities,
    File,
    Files,
    Progress,
    read_cel_files,
    read_chip_affinities,
    read_pairs,
    read_sequences,
)
from python_impl.inputs.tables import Data, read_jobs
from r_reference.affymetrix_files import read_chip_layout
from r_reference.calls import Argument, RCall
from r_reference.engines import ask
from r_reference.rma import AFFY, express

_SCRIPT = "gcrma.R"


def gcrma(
    cel_files: Files,
    layout: ChipLayout | File,
    *,
    fast: bool = True,
    affinities: Data = None,
    n_jobs: int = -1,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """`gcrma::gcrma`. `n_jobs` is ignored, and the whole call is one step of `progress`."""
    arrays, _ = read_cel_files(cel_files), read_jobs(n_jobs)
    layout = layout if isinstance(layout, ChipLayout) else read_chip_layout(layout)
    known = read_chip_affinities(layout, affinities, len(arrays.paths), probe_affinities)
    return express("gcrma", arrays, layout, _options(known, fast), ("gcrma", *AFFY), progress)


def gcrma_background(
    pm: Data, mm: Data, pm_affinity: Data, mm_affinity: Data, *, fast: bool = True
) -> Data:
    """`gcrma::gcrma.engine` with the full model. It needs at least two arrays."""
    matrix, mismatches, affinities = read_pairs(pm, mm, pm_affinity, mm_affinity)
    arguments = {"pm": matrix.values.T, "mm": mismatches.T, **_options(affinities, fast)}
    answer = ask(RCall(_SCRIPT, "gcrma_background", arguments, ("gcrma",)))
    return matrix.label(answer.values["pm"].T)


def probe_affinities(sequences: Data) -> pd.DataFrame:
    """`gcrma::compute.affinities`."""
    probes, letters = read_sequences(sequences)
    call = RCall(_SCRIPT, "probe_affinities", {"letters": letters.astype(np.int32)}, ("gcrma",))
    return pd.DataFrame(ask(call).values["affinity"], probes.labels, ["pm", "mm"])


def _options(affinities: Affinities, fast: bool) -> dict[str, Argument]:
    return {"pm_affinity": affinities.pm, "mm_affinity": affinities.mm, "fast": bool(fast)}
