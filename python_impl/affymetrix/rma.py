"""Robust multi-array average (Irizarry et al., 2003), as affy's `rma` computes it."""

from functools import partial

import pandas as pd

from python_impl.affymetrix.batches import Work, map_arrays
from python_impl.affymetrix.layout import read_chip_layout
from python_impl.affymetrix.rma_background import expected_signal
from python_impl.affymetrix.summarize import Ranked, Summary, rank
from python_impl.inputs.chip import ChipLayout, at_cells
from python_impl.inputs.microarrays import File, Files, Progress, read_cel_files
from python_impl.inputs.tables import Floats, read_jobs


def rma(
    cel_files: Files,
    layout: ChipLayout | File,
    *,
    n_jobs: int = -1,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Log₂ expression, arrays × probe sets, of some CEL files or of a folder of them.

    `layout` is from `read_chip_layout`, or is a file for it. `progress(done, total)` is called
    after each step.
    Raises InputError, naming the file, if one is damaged or of another chip.
    """
    arrays, n_jobs = read_cel_files(cel_files), read_jobs(n_jobs)
    layout = layout if isinstance(layout, ChipLayout) else read_chip_layout(layout)
    summary = Summary(layout.sizes, len(arrays.paths))
    work = Work(n_jobs, progress, total=len(arrays.paths) + len(summary.steps))
    ranked = map_arrays(partial(_correct, layout), arrays, layout, work)
    return arrays.label(summary.of(ranked, work), layout)


def _correct(layout: ChipLayout, _position: int, intensity: Floats) -> Ranked:
    return rank(expected_signal(at_cells(intensity, layout.pm)))
