"""Synthetic cohorts in the shape of the paper's, for a run without data."""

import numpy as np
import pandas as pd

from parity.cohorts import Cohort
from parity.cohorts.cohort import assemble
from parity.cohorts.descriptions import SurvivalRecipe, SyntheticDescription
from parity.cohorts.generate import generate_cohort
from parity.comparison.evidence import CohortSummary

_GENES, _BLOCK = 300, 5
# The prognostic genes are in the first blocks. These others are higher in SCC.
_MARKERS = slice(40, 50)
# Each cohort has these in an order of its own, so integrative correlation should drop them.
_INCONSISTENT = slice(150, None)
_TYPICAL_LOG_LEVEL = 8
# Each cohort's patients and seed.
SYNTHETIC = {"microarray": (170, 1), "rnaseq_early": (130, 2), "rnaseq_all": (250, 3)}


def synthetic_cohort(name: str) -> Cohort:
    patients, seed = SYNTHETIC[name]
    recipe = SurvivalRecipe(
        patients=patients,
        genes=_GENES,
        block_size=_BLOCK,
        correlation=0.6,
        effects=[0.9, -0.7, 0, 0],
        subtype_effects=[0, 0, 0.9, 0.7],
        censored=0.5,
    )
    summary = CohortSummary(name=name, title=f"Synthetic, in place of {name}", synthetic=True)
    drawn = generate_cohort(summary, SyntheticDescription(seed=seed, survival=recipe))
    expression, clinical = drawn.frames["expression"], drawn.frames["clinical"]
    random, is_scc = np.random.default_rng([seed, 1]), clinical["subtype"] == 1
    logs = expression.to_numpy() + _TYPICAL_LOG_LEVEL
    logs[is_scc, _MARKERS] += 1.5
    logs[:, _INCONSISTENT] = random.permutation(logs[:, _INCONSISTENT], axis=1)
    frames = {
        "expression": pd.DataFrame(logs, *expression.axes),
        "clinical": clinical.assign(subtype=np.where(is_scc, "SCC", "AC")),
    }
    if name != "microarray":
        frames["counts"] = pd.DataFrame(random.poisson(2**logs), *expression.axes)
    return assemble(summary, frames)
