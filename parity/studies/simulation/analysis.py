"""Run both methods on every replicate, and measure what they select."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from time import perf_counter

import joblib
import numpy as np
import pandas as pd

import python_impl
from parity.backend import Backend
from parity.studies.backends import Backends, Both
from parity.studies.simulation.design import (
    FDR,
    FILTER,
    MARKERS,
    PAPER_REPLICATES,
    PATIENTS,
    SCENARIOS,
    TGDR,
    Pool,
    Scenario,
    draw_replicate,
)

MARKER_MEASURES = tuple(f"gene_{number}_percent" for number in range(1, len(MARKERS) + 1))
TABLE_2 = (*MARKER_MEASURES, "selected")
MEASURES = (*TABLE_2, "false_genes", "false_share_percent", "power_percent")
KEYS = ["method", "subtype"]


@dataclass(frozen=True, eq=False)
class ScenarioRun:
    """Each table has a row for each replicate, method and subtype."""

    scenario: Scenario
    python: pd.DataFrame
    first: Both[pd.DataFrame] | None
    """The first replicates under both backends, if R is there."""

    @property
    def answers(self) -> Mapping[str, pd.DataFrame]:
        return ({} if self.r is None else {"R": self.r}) | {"Python": self.python}

    @property
    def r(self) -> pd.DataFrame | None:
        return self.first.r if self.first else None


@dataclass(frozen=True, eq=False)
class Simulation:
    pool: Pool
    seed: int
    replicates: int
    r_replicates: int
    runs: list[ScenarioRun]
    seconds: float
    """By the clock, for all of Python's replicates."""
    threads: int


def simulate(
    backends: Backends, pool: Pool, seed: int, replicates: int, r_replicates: int
) -> Simulation:
    r_replicates, started = min(r_replicates, replicates), perf_counter()
    answers = [
        backends.repeat(one.name, partial(analyse, python_impl, pool, one, seed), replicates)
        for one in SCENARIOS
    ]
    seconds = perf_counter() - started
    few = {one.name: partial(_first, pool, one, seed, r_replicates) for one in SCENARIOS}
    first = backends.compare(few) if backends.engine else {}
    runs = [
        ScenarioRun(one, pd.concat(tables, ignore_index=True), first.get(one.name))
        for one, tables in zip(SCENARIOS, answers, strict=True)
    ]
    threads = joblib.effective_n_jobs(backends.n_jobs)
    return Simulation(pool, seed, replicates, r_replicates, runs, seconds, threads)


def analyse(
    backend: Backend, pool: Pool, scenario: Scenario, seed: int, number: int
) -> pd.DataFrame:
    """One replicate, with TGDR tuned over its whole default grid."""
    drawn = draw_replicate(pool, scenario, seed, number)
    data = drawn.x, drawn.time, drawn.event
    screen = backend.cox_filter(*data, drawn.subtype, fdr=FDR)
    tgdr = backend.cv_cox_tgdr(*data, subtype=drawn.subtype, seed=drawn.fold_seed, n_jobs=1)
    rows = []
    for name in PATIENTS:
        shared = {"replicate": number + 1, "subtype": name}
        shared["deaths"] = drawn.event[drawn.subtype == name].sum()
        tuning = {"tau": tgdr.tau[name], "step_size": tgdr.step_size[name], "steps": tgdr.steps}
        effects = scenario.effects[name]
        rows += [
            {"method": FILTER, **shared, **measure(screen.selected[name], effects)},
            {"method": TGDR, **shared, **measure(tgdr.coef[name] != 0, effects), **tuning}
            | {"capped": float(tgdr.capped)},
        ]
    return pd.DataFrame(rows)


def measure(selected: pd.Series, effects: tuple[float, ...]) -> dict[str, object]:
    """A false gene has no effect of its own in this subtype, though it may go with one that has."""
    markers, acts = selected.to_numpy()[: len(effects)], np.array(effects) != 0
    size, true = int(selected.sum()), int(markers[acts].sum())
    return {
        **dict(zip(MARKER_MEASURES, 100 * markers, strict=True)),
        "selected": size,
        "false_genes": size - true,
        "false_share_percent": 100 * (size - true) / max(size, 1),
        "power_percent": 100 * true / acts.sum(),
        "genes": ", ".join(selected.index[selected]),
    }


def summarise(answers: pd.DataFrame) -> pd.DataFrame:
    """Each measure's mean and Monte Carlo standard error, by method, subtype and measure."""
    long = answers.melt(KEYS, list(MEASURES), var_name="measure")
    grouped = long.groupby([*KEYS, "measure"], sort=False)["value"]
    return grouped.agg(replicates="size", mean="mean", standard_error="sem")


def published(scenario: Scenario) -> pd.DataFrame:
    """The paper's figures, laid out as by `summarise`. It gives no errors."""
    means = pd.DataFrame(dict(scenario.published), list(TABLE_2)).unstack()
    table = pd.DataFrame({"replicates": PAPER_REPLICATES, "mean": means})
    return table.rename_axis([*KEYS, "measure"])


def differing_replicates(ours: pd.DataFrame, theirs: pd.DataFrame) -> list[int]:
    """Those in which a gene list, a τ, a step size or the step count is not the same."""
    return sorted(set(ours["replicate"][ours.compare(theirs).index].tolist()))


def tables(simulation: Simulation) -> dict[str, pd.DataFrame]:
    replicates = {
        (run.scenario.number, backend): answers
        for run in simulation.runs
        for backend, answers in run.answers.items()
    }
    every = pd.concat(replicates, names=["scenario", "backend"])
    summary = pd.concat(dict(_summaries(simulation)), names=["scenario", "source"])
    return {
        "summary": summary.reset_index(),
        "replicates": every.reset_index(level=["scenario", "backend"]),
    }


def _summaries(simulation: Simulation) -> Iterator[tuple[tuple[int, str], pd.DataFrame]]:
    for run in simulation.runs:
        number = run.scenario.number
        yield (number, "paper"), published(run.scenario)
        for backend, answers in run.answers.items():
            yield (number, backend), summarise(answers)


def _first(pool: Pool, scenario: Scenario, seed: int, count: int, backend: Backend) -> pd.DataFrame:
    answers = [analyse(backend, pool, scenario, seed, number) for number in range(count)]
    return pd.concat(answers, ignore_index=True)
