"""Put every contender through every job, one at a time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from rich.progress import Progress

import python_impl
from parity.audit.methods import Arguments
from parity.bench.contenders import (
    Contender,
    in_r,
    measure,
    one_blas_thread,
    ours,
    peer,
    takes_jobs,
)
from parity.bench.inputs import Inputs
from parity.bench.jobs import Job
from parity.cohorts import Cohort
from parity.comparison.judge import Judge
from parity.comparison.trial import NotRunError, SideError
from python_impl.inputs.coxnet import read_coxnet
from python_impl.inputs.tables import InputError
from r_reference import RError

OURS = "survparity"
# Built-in ports of the audit, and what each is timed on.
PEERS = {
    "adelie": ["fit_coxnet"],
    "scikit-survival": [
        *("fit_coxnet", "fit_cox", "concordance_index", "logrank_test", "kaplan_meier")
    ],
    "lifelines": ["fit_cox", "concordance_index", "logrank_test", "kaplan_meier"],
    "pylimma": ["voom", "moderated_t", "quantile_normalize"],
}
_COLUMNS = ["job", "data", "contender", "threads", "seconds", "peak_mb", "input_mb", "kkt", "note"]


@dataclass(frozen=True)
class Race:
    seed: int
    time_limit: float
    r_home: Path | None
    peers: Path | None
    """A folder with a virtual environment for each peer, under its name."""
    cohorts: Mapping[str, Cohort]
    versions: dict[str, str] = field(default_factory=dict)

    def run(self, jobs: Sequence[Job], progress: Progress) -> pd.DataFrame:
        task = progress.add_task("", total=len(jobs))
        rows: list[dict[str, Any]] = []
        for job in jobs:
            progress.update(task, description=job.title)
            with TemporaryDirectory() as scratch:
                rows += self._run_job(job, Path(scratch))
            progress.advance(task)
        return pd.DataFrame(rows, columns=_COLUMNS)

    def _run_job(self, job: Job, scratch: Path) -> Iterator[dict[str, Any]]:
        real = self.cohorts.get(job.real)
        shape = (real.summary.samples, real.summary.genes) if real else (job.samples, job.genes)
        inputs = Inputs(*shape, self.seed, scratch, job.censored, real)
        tiny = Inputs(
            min(shape[0], job.warm_up[0]), min(shape[1], job.warm_up[1]), self.seed, scratch
        )
        calls = [job.arguments(one) | dict(job.options) for one in (tiny, inputs)]
        size = sum(np.asarray(value).nbytes for value in calls[1].values() if np.ndim(value))
        for name, threads, opened in self._contenders(job):
            row = {"job": job.title, "data": inputs.title, "contender": name, "threads": threads}
            # The peers follow glmnet's grid, which they have to be given.
            given = [_with_grid(job, call) for call in calls] if name in PEERS else calls
            try:
                with one_blas_thread(), opened as contender:
                    timing = measure(contender, *given)
                    self.versions.update(contender.versions())
            except (RError, SideError, NotRunError, InputError) as error:
                yield row | {"note": str(error)}
                continue
            row |= {"seconds": timing.seconds, "peak_mb": timing.peak_bytes / 1e6}
            yield row | {"input_mb": size / 1e6 or None} | _judge(calls[1], **timing.outputs)

    def _contenders(self, job: Job) -> Iterator[tuple[str, int, AbstractContextManager[Contender]]]:
        method = job.method
        yield OURS, 1, ours(method, 1, self.time_limit)
        if takes_jobs(method) and "cv" in method:
            yield OURS, 2, ours(method, 2, self.time_limit)
        yield "R", 1, in_r(method, self.r_home, self.time_limit)
        for name in (
            name for name, methods in PEERS.items() if job.with_peers and method in methods
        ):
            python = str(self.peers / name / "bin" / "python") if self.peers else None
            yield name, 1, peer(name, method, python, self.time_limit)


def _with_grid(job: Job, arguments: Arguments) -> Arguments:
    if job.method != "fit_coxnet":
        return arguments
    return arguments | {"lambdas": python_impl.fit_coxnet(**arguments).lambdas}


def _judge(arguments: Arguments, lambdas: Any = None, coef: Any = None) -> dict[str, Any]:
    if lambdas is None:
        return {}
    violation = Judge(read_coxnet(**arguments)).score(lambdas, coef).violation
    return {"kkt": violation.max(), "note": f"{lambdas.size} penalties"}
