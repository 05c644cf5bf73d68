"""Time a whole command, from the start of its process to the end, on files as users have them."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from parity.audit.methods import Arguments, Outputs
from parity.bench.measure import Contender
from parity.comparison.trial import SideError
from parity.report.pages import write_matrix

# The commands that are about R, or need no data, and so have no rival.
ALONE = [
    ("--help",),
    ("doctor",),
    ("check", "--reference", "recorded"),
    ("check", "--no-cache", "--method", "fit_coxnet"),
    ("audit", "python_impl:fit_cox", "--no-cache"),
]
_MATRICES = ("x", "counts", "a", "b")
_CLINICAL = ("time", "event", "subtype", "group")
_DECIMALS = 4


@contextmanager
def command(words: Sequence[str], limit: float) -> Iterator[Contender]:
    def attempt(folder: str) -> tuple[float, Outputs]:
        program = [sys.executable, "-c", "from parity.cli import app; app()", *words]
        began = time.perf_counter()
        try:
            done = subprocess.run(
                program, cwd=folder, capture_output=True, text=True, timeout=limit
            )
        except subprocess.TimeoutExpired:
            raise SideError(f"Stopped at the time limit of {limit:g} s") from None
        if done.returncode:
            raise SideError(f"Exit {done.returncode}. {done.stderr.strip()[-300:]}")
        return time.perf_counter() - began, {}

    with TemporaryDirectory() as folder:
        yield Contender(lambda _: partial(attempt, folder))


def write_inputs(arguments: Arguments, folder: Path) -> list[str]:
    """Write a function's arguments as text files, and return the options that name them."""
    if "cel_files" in arguments:
        return ["--cel", arguments["cel_files"], "--layout", arguments["layout"]]
    words = []
    for name in (name for name in _MATRICES if name in arguments):
        matrix = _with_samples(pd.DataFrame(arguments[name].round(_DECIMALS), copy=False))
        write_matrix(folder / f"{name}.tsv", matrix.add_prefix("gene"))
        words += ["--expression", str(folder / f"{name}.tsv")]
    columns = {name: arguments[name] for name in _CLINICAL if name in arguments}
    if "design" in arguments:
        columns["arm"] = np.where(arguments["design"][:, -1] > 0, "treated", "control")
    if columns:
        clinical = pd.DataFrame(({"event": True} if "time" in columns else {}) | columns)
        _with_samples(clinical).to_csv(folder / "clinical.tsv", sep="\t", index_label="sample")
        words += ["--clinical", str(folder / "clinical.tsv")]
    return words


def _with_samples(table: pd.DataFrame) -> pd.DataFrame:
    return table.add_prefix("sample", axis="index")
