"""The two scenarios, what the paper reports of them, and how one replicate is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.optimize import brentq
from scipy.special import expit

from parity.comparison.evidence import CohortSummary
from python_impl.inputs.tables import Flags, Floats

MARKERS = ("CERCAM", "ITGA5", "MTHFD1L", "PLOD1")
PATIENTS = {"AC": 127, "SCC": 42}
OTHER_GENES = 96
PAPER_REPLICATES = 50
CENSORED = 0.3
FDR = 0.05
FILTER, TGDR = METHODS = ("Cox-filter", "Cox-TGDR-specific")


@dataclass(frozen=True)
class Scenario:
    number: int
    title: str
    effects: Mapping[str, tuple[float, ...]]
    """By subtype, each marker's log hazard ratio per SD. They are ours: the paper gives none."""
    published: Mapping[tuple[str, str], tuple[float, ...]]
    """By method and subtype: the % of replicates that select each marker, and the mean size."""

    @property
    def name(self) -> str:
        return f"Simulation {self.number}"


SCENARIOS = (
    Scenario(
        1,
        "mutually exclusive markers for each subtype",
        effects={"AC": (0, 0, 0.8, 0.6), "SCC": (1.0, 0.2, 0, 0)},
        published={
            (FILTER, "AC"): (0, 0, 100, 100, 9.76),
            (FILTER, "SCC"): (100, 0, 0, 0, 7.72),
            (TGDR, "AC"): (100, 0, 100, 100, 3.4),
            (TGDR, "SCC"): (98, 0, 14, 26, 3.82),
        },
    ),
    Scenario(
        2,
        "no subtype-specific prognostic genes",
        effects=dict.fromkeys(PATIENTS, (0.8, 0.7, 0.6, 0.2)),
        published={
            (FILTER, "AC"): (100, 100, 100, 100, 24.48),
            (FILTER, "SCC"): (100, 100, 100, 100, 31.33),
            (TGDR, "AC"): (100, 100, 100, 0, 3.54),
            (TGDR, "SCC"): (100, 100, 98, 0, 4.14),
        },
    ),
)


@dataclass(frozen=True, eq=False)
class Pool:
    """The expression values that replicates are drawn from."""

    expression: pd.DataFrame
    """Samples × genes, with the markers first."""
    subtype: pd.Series
    """Each sample's key in `PATIENTS`."""
    summary: CohortSummary


@dataclass(frozen=True, eq=False)
class Replicate:
    x: pd.DataFrame
    """Standardised, with the markers first."""
    time: Floats
    event: Flags
    subtype: pd.Series
    fold_seed: int


def draw_replicate(pool: Pool, scenario: Scenario, seed: int, number: int) -> Replicate:
    """Each has a stream of its own, so it is the same however many are drawn, and by whom."""
    random = np.random.default_rng([seed, scenario.number, number])
    rows = np.concatenate(
        [
            random.choice(np.flatnonzero(pool.subtype == name), count, replace=False)
            for name, count in PATIENTS.items()
        ]
    )
    markers = len(MARKERS)
    others = random.choice(pool.expression.shape[1] - markers, OTHER_GENES, replace=False)
    x = pool.expression.iloc[rows, np.r_[:markers, markers + others]]
    # A gene that is constant among the patients drawn stays so, and is never selected.
    x = (x - x.mean()) / x.std().where(x.max() > x.min(), np.inf)
    subtype = pool.subtype.iloc[rows]
    effects = np.array([scenario.effects[name] for name in subtype])
    time, event = _draw_survival((x.to_numpy()[:, :markers] * effects).sum(axis=1), random)
    return Replicate(x, time, event, subtype, int(random.integers(2**30)))


def _draw_survival(log_hazard: Floats, random: Generator) -> tuple[Floats, Flags]:
    # Of two exponential times, each comes first with a chance in proportion to its rate.
    log_rate = brentq(
        lambda at: expit(at - log_hazard).mean() - CENSORED,
        log_hazard.min() - 10,
        log_hazard.max() + 10,
    )
    death = random.exponential(np.exp(-log_hazard))
    follow_up = random.exponential(np.exp(-log_rate), death.size)
    return np.minimum(death, follow_up), death <= follow_up
