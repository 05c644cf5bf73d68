"""GCRMA from CEL files, as Bioconductor's `gcrma` computes it by default."""

from functools import partial

import pandas as pd

from python_impl.affymetrix.affinity import probe_affinities
from python_impl.affymetrix.batches import Work, map_arrays
from python_impl.affymetrix.gcrma_background import Background, Denoised, even_out
from python_impl.affymetrix.layout import read_chip_layout
from python_impl.affymetrix.summarize import Ranked, Summary, rank
from python_impl.inputs.chip import ChipLayout, at_cells
from python_impl.inputs.microarrays import (
    File,
    Files,
    Progress,
    read_cel_files,
    read_chip_affinities,
)
from python_impl.inputs.tables import Data, Floats, read_jobs


def gcrma(
    cel_files: Files,
    layout: ChipLayout | File,
    *,
    fast: bool = True,
    affinities: Data = None,
    n_jobs: int = -1,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Log₂ expression, arrays × probe sets, of some CEL files or of a folder of them.

    `layout` is from `read_chip_layout`, or is a probe table's file. `affinities`, the layout's
    probes × (PM, MM), replace those from its sequences. `progress(done, total)` is called after
    each step. The order of the files matters a little, through the random draw.
    Raises InputError, naming the file, if one is damaged or of another chip.
    """
    arrays, n_jobs = read_cel_files(cel_files), read_jobs(n_jobs)
    layout = layout if isinstance(layout, ChipLayout) else read_chip_layout(layout)
    count = len(arrays.paths)
    known = read_chip_affinities(layout, affinities, count, probe_affinities)
    model, summary = Background(known, count, bool(fast)), Summary(layout.sizes, count)
    work = Work(n_jobs, progress, total=2 * count + len(summary.steps))
    denoised = list(map_arrays(partial(_denoise, layout, model), arrays, layout, work))
    finish = partial(_finish, model.gain(denoised), model.fast)
    return arrays.label(summary.of(work.map(finish, denoised), work), layout)


def _denoise(layout: ChipLayout, model: Background, position: int, intensity: Floats) -> Denoised:
    pm, mm = at_cells(intensity, layout.pm), at_cells(intensity, layout.mm)
    optical = min(pm.min(), mm.min())
    return model.remove_noise(position, pm - optical + 1, mm - optical + 1)


def _finish(gain: Floats, fast: bool, array: Denoised) -> Ranked:
    return rank(even_out(array.signal, gain, fast))
