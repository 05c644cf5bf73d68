"""Expression from Affymetrix's CEL files, by GCRMA or RMA."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from rich.progress import Progress

from parity.backend import Backend
from parity.checks import gcrma as gcrma_check
from parity.checks import rma as rma_check
from parity.cohorts import Cohort
from parity.cohorts.digest import hash_file
from parity.cohorts.user_files import NAME
from parity.comparison.evidence import CohortSummary
from parity.comparison.trial import Case, Trial
from parity.report.document import count
from parity.run.findings import Findings, Scope
from parity.run.plots import distribution_plot
from python_impl import read_chip_layout
from python_impl.inputs.chip import ChipLayout
from python_impl.inputs.microarrays import AFFINITY_DRAWS, read_cel_files
from r_reference import RUnavailableError

_QUICK_ARRAYS = 6
_CHECKS = {"gcrma": (gcrma_check.REQUIREMENT, "gcrma_real"), "rma": (rma_check.REQUIREMENT, "rma")}


@dataclass(frozen=True)
class Arrays:
    paths: list[Path]
    layout: ChipLayout
    summary: CohortSummary


def find_arrays(cel: Sequence[Path], layout: Path, sequences: Path | None) -> Arrays:
    found = read_cel_files([path for given in cel for path in read_cel_files(given).paths])
    chip = read_chip_layout(layout, sequences=sequences)
    files = [*found.paths, layout, *filter(None, [sequences])]
    summary = CohortSummary(
        name=NAME,
        title=f"{count(len(found.paths), 'CEL file')} with {layout.name}",
        synthetic=False,
        samples=len(found.paths),
        genes=chip.sizes.size,
        hashes={str(path): hash_file(path) for path in files},
    )
    return Arrays(found.paths, chip, summary)


def express(
    backend: Backend, method: str, arrays: Arrays, bar: Progress, **options: Any
) -> Findings:
    task = bar.add_task("Correcting and summarising the arrays", total=None)

    def advance(_done: int, total: int) -> None:
        bar.update(task, total=total)
        bar.advance(task)

    x = getattr(backend, method)(arrays.paths, arrays.layout, progress=advance, **options)
    quick = _quick_arrays(method, arrays.layout)
    rest = f"{count(len(x) - quick, 'array')} after the first {quick}"
    first = arrays.summary.model_copy(update={"samples": quick, "left_out": [rest]})
    return Findings(
        title=method.upper(),
        summary=[
            f"Log2 expression of {count(x.shape[1], 'probe set')} on {count(len(x), 'array')}."
        ],
        plots=[distribution_plot("Expression of each array", x)],
        matrices={"expression": x},
        scope=Scope(
            cohort=Cohort(arrays.summary),
            checks=partial(_cases, method, arrays, options),
            fewer_samples=Cohort(first) if len(x) > quick else None,
        ),
    )


def _quick_arrays(method: str, layout: ChipLayout) -> int:
    """A small chip needs more of them for GCRMA's draw."""
    needed = -(-AFFINITY_DRAWS // int(layout.has_sequence.sum())) if method == "gcrma" else 0
    return max(_QUICK_ARRAYS, needed)


def _cases(method: str, arrays: Arrays, options: dict[str, Any], cohort: Cohort) -> list[Case]:
    requirement, tolerance = _CHECKS[method]

    def run(trial: Trial) -> None:
        if method == "gcrma" and cohort.summary.samples == 1:
            raise RUnavailableError("R's gcrma cannot process a single array.")
        if (package := "affy" if method == "rma" else method) not in trial.versions():
            raise RUnavailableError(f"R lacks the package {package}.")
        both = trial.both(method, arrays.paths[: cohort.summary.samples], arrays.layout, **options)
        trial.compare(tolerance, "expression", *both, "absolute")

    return [Case(method, "from CEL files", (requirement,), run)]
