"""Put every contender through every job, one at a time."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from rich.progress import Progress

import python_impl
from parity.audit.methods import Arguments
from parity.bench.commands import command, write_inputs
from parity.bench.contenders import (
    in_r,
    library_peer,
    one_blas_thread,
    ours,
    peer,
    takes_jobs,
    uncompiled,
)
from parity.bench.inputs import Inputs
from parity.bench.jobs import Job
from parity.bench.measure import Contender, measure
from parity.cohorts import Cohort
from parity.comparison.judge import Judge
from parity.comparison.trial import NotRunError, SideError
from python_impl.inputs.coxnet import read_coxnet
from python_impl.inputs.tables import InputError
from r_reference import RError

OURS = "survparity"
# What each peer is timed on: through library_peers.py, or else through its port in the audit.
_LIBRARIES = {
    "scikit-learn": ["roc_auc", "scale_genes", "nearest_neighbor_survival"],
    "scipy": ["running_median", "prediction_accuracy"],
}
PEERS = _LIBRARIES | {
    "adelie": ["fit_coxnet"],
    "scikit-survival": [
        *("fit_coxnet", "fit_cox", "concordance_index", "logrank_test", "kaplan_meier")
    ],
    "lifelines": ["fit_cox", "concordance_index", "logrank_test", "kaplan_meier"],
    "pylimma": ["voom", "moderated_t", "quantile_normalize"],
}
# Away from the usual size, a rival is stopped once it is known to take this many times as long.
ENOUGH = 10
# Of a limit, what may go on starting a process and handing it the data.
_TRANSFER_SECONDS = 8
_COLUMNS = [
    *("job", "usual", "size", "data", "interface", "called", "contender", "threads"),
    *("seconds", "at_least", "peak_mb", "input_mb", "kkt", "note"),
]

Row = dict[str, Any]
Opener = Callable[[float], AbstractContextManager[Contender]]


@dataclass(frozen=True)
class Race:
    seed: int
    time_limit: float
    r_home: Path | None
    peers: Path | None
    """A folder with a virtual environment for each peer, under its name."""
    cohorts: Mapping[str, Cohort]
    versions: dict[str, str] = field(default_factory=dict)

    def run(
        self, jobs: Sequence[tuple[Job, str]], commands: Sequence[Sequence[str]], progress: Progress
    ) -> pd.DataFrame:
        """`jobs` come with a size. `commands` are timed as they are, with no rival."""
        task = progress.add_task("", total=len(jobs) + len(commands))
        rows: list[Row] = []
        for job, size in jobs:
            progress.update(task, description=f"{job.title} ({size})")
            with TemporaryDirectory() as scratch:
                rows += self._run_job(job, size, Path(scratch))
            progress.advance(task)
        for words in commands:
            row = {"interface": "alone", "called": shlex.join(words), "contender": OURS}
            rows.append(row | self._time(partial(command, words), self.time_limit, [{}, {}]))
            progress.advance(task)
        return pd.DataFrame(rows, columns=_COLUMNS)

    def _run_job(self, job: Job, size: str, scratch: Path) -> Iterator[Row]:
        usual, inputs = (self._inputs(job, one, scratch) for one in ("usual", size))
        samples, genes = map(min, job.shape(size), job.least)
        tiny = Inputs(samples, genes, self.seed, scratch)
        calls = [job.arguments(one) | dict(job.options) for one in (tiny, inputs)]
        common = {"job": job.title, "usual": usual.title, "size": size, "data": inputs.title}
        own: dict[str, float] = {}
        for row, opener in self._entries(job, size, calls[1], scratch):
            limit, is_ours = self.time_limit, row["contender"] == OURS
            if size != "usual" and not is_ours:
                limit = min(limit, _TRANSFER_SECONDS + ENOUGH * own[row["interface"]])
            # The peers follow glmnet's grid, which they have to be given.
            given = [_with_grid(job, one) for one in calls] if row["contender"] in PEERS else calls
            result = self._time(opener, limit, given)
            own.setdefault(row["interface"], result.get("seconds", limit))
            yield common | {"threads": 1} | row | result

    def _inputs(self, job: Job, size: str, scratch: Path) -> Inputs:
        real = self.cohorts.get(job.real)
        shape = (real.summary.samples, real.summary.genes) if real else job.shape(size)
        return Inputs(*shape, self.seed, scratch, job.censored, real)

    def _time(self, opener: Opener, limit: float, calls: Sequence[Arguments]) -> Row:
        try:
            with one_blas_thread(), opener(limit) as contender:
                timing = measure(contender, *calls)
                self.versions.update(contender.versions())
        except (RError, SideError, NotRunError, InputError) as error:
            overran = "time limit" in str(error) and limit > _TRANSFER_SECONDS
            return {"note": str(error), "at_least": limit - _TRANSFER_SECONDS if overran else None}
        size = sum(np.asarray(value).nbytes for value in calls[1].values() if np.ndim(value))
        memory = {"peak_mb": timing.peak_bytes / 1e6, "input_mb": size / 1e6 or None}
        return {"seconds": timing.seconds} | memory | _judge(calls[1], **timing.outputs)

    def _entries(
        self, job: Job, size: str, arguments: Arguments, scratch: Path
    ) -> Iterator[tuple[Row, Opener]]:
        method = job.method
        row = {"interface": "function", "called": job.title, "contender": OURS}
        yield row, partial(ours, method)
        if size == "usual" and takes_jobs(method) and "cv" in method:
            yield row | {"threads": 2}, partial(ours, method, threads=2)
        if size == "small":
            yield row | {"interface": "first call"}, partial(uncompiled, method)
        yield row | {"contender": "R"}, partial(in_r, method, r_home=self.r_home)
        for name in (name for name in PEERS if job.with_peers and method in PEERS[name]):
            yield row | {"contender": name}, self._peer(method, name)
        if job.estimator:
            row |= {"interface": "estimator", "called": job.estimator}
            yield row, partial(ours, method, estimator=job.estimator)
        if job.command:
            row |= {"interface": "command", "called": f"run {job.command}"}
            words = ["run", *job.command.split(), *write_inputs(arguments, scratch)]
            words += ["--parity", "off", "--jobs", "1"]
            yield row, partial(command, words)
        if job.command and size == "usual":
            r = [
                "--backend",
                "r",
                *(["--r-home", str(self.r_home.resolve())] if self.r_home else []),
            ]
            yield row | {"contender": "R"}, partial(command, words + r)

    def _peer(self, method: str, name: str) -> Opener:
        if name in _LIBRARIES:
            return partial(library_peer, method, name=name)
        python = str(self.peers / name / "bin" / "python") if self.peers else None
        return partial(peer, method, name=name, python=python)


def _with_grid(job: Job, arguments: Arguments) -> Arguments:
    if job.method != "fit_coxnet":
        return arguments
    return arguments | {"lambdas": python_impl.fit_coxnet(**arguments).lambdas}


def _judge(arguments: Arguments, lambdas: Any = None, coef: Any = None) -> Row:
    if lambdas is None:
        return {}
    violation = Judge(read_coxnet(**arguments)).score(lambdas, coef).violation
    return {"kkt": violation.max(), "note": f"Penalties: {lambdas.size}"}
