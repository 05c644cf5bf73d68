"""RMA from affy, and its last steps from preprocessCore."""

import re

import numpy as np
import pandas as pd

from python_impl.inputs.chip import ChipLayout
from python_impl.inputs.microarrays import (
    Arrays,
    File,
    Files,
    Progress,
    read_cel_files,
    read_probe_sets,
    warn_of_another_chip,
)
from python_impl.inputs.tables import Data, read_jobs
from r_reference.affymetrix_files import as_text, pack, read_chip_layout
from r_reference.calls import Argument, RCall, RError
from r_reference.engines import ask

AFFY = ("affy", "affyio", "preprocessCore")


def rma(
    cel_files: Files,
    layout: ChipLayout | File,
    *,
    n_jobs: int = -1,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """`affy::rma`. `n_jobs` is ignored, and the whole call is one step of `progress`."""
    arrays, _ = read_cel_files(cel_files), read_jobs(n_jobs)
    layout = layout if isinstance(layout, ChipLayout) else read_chip_layout(layout)
    return express("rma", arrays, layout, {}, AFFY, progress)


def summarize_probes(pm: Data, probe_set: Data) -> pd.DataFrame:
    """preprocessCore's `normalize.quantiles`, then `subColSummarizeMedianpolishLog`."""
    matrix, codes, names = read_probe_sets(pm, probe_set)
    arguments: dict[str, Argument] = {"pm": matrix.values.T, "probe_set": codes.astype(np.int32)}
    answer = ask(RCall("rma.R", "summarize_probes", arguments, ("preprocessCore",)))
    return pd.DataFrame(answer.values["expression"].T, matrix.samples.labels, names)


def express(
    method: str,
    arrays: Arrays,
    layout: ChipLayout,
    options: dict[str, Argument],
    packages: tuple[str, ...],
    progress: Progress | None,
) -> pd.DataFrame:
    """Run a method that takes CEL files and a layout. Its script has the method's name."""
    probes = {"pm": layout.pm, "mm": layout.mm, "set_sizes": layout.sizes}
    try:
        answer = ask(RCall(f"{method}.R", method, pack(arrays.paths) | probes | options, packages))
    except RError as error:
        # R knows the files only by number.
        named = re.sub(r"\S*file_(\d+)", lambda n: str(arrays.paths[int(n[1]) - 1]), str(error))
        # The old traceback would keep the bytes of every file alive.
        raise type(error)(named) from error.with_traceback(None)
    chip, shape = as_text(answer.values["chip"]), tuple(map(int, answer.values["shape"]))
    layout.require_fit(str(arrays.paths[0]), chip, shape)
    warn_of_another_chip(layout, chip)
    if progress:
        progress(1, 1)
    return arrays.label(answer.values["expression"].T, layout)
