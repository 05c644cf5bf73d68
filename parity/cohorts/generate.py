"""Seeded synthetic cohorts. Values are rounded, so that a recording of them stays small."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from parity.cohorts.cohort import Cohort, assemble
from parity.cohorts.descriptions import CountRecipe, SurvivalRecipe, SyntheticDescription
from parity.comparison.evidence import CohortSummary
from python_impl.inputs.tables import Data, Floats

DECIMALS = 3
MEAN_DAYS = 500
# From 256 upwards, rounding swallows the nudge by which glmnet 4.1 puts censorings after deaths.
FIRST_VISIT_DAY = 256
SILENT_GENES = 10
FIRST_SUBTYPE_SHARE = 0.7


def generate_cohort(summary: CohortSummary, description: SyntheticDescription) -> Cohort:
    random = np.random.default_rng(description.seed)
    frames: dict[str, pd.DataFrame] = {}
    if description.survival:
        frames |= _survival_frames(description.survival, random)
    if description.counts:
        frames |= _count_frames(description.counts, random)
    return assemble(summary, frames)


def _survival_frames(recipe: SurvivalRecipe, random: Generator) -> dict[str, pd.DataFrame]:
    blocks = np.arange(recipe.genes) // recipe.block_size
    shared, own = random.standard_normal((2, recipe.patients, recipe.genes))
    x = np.sqrt(recipe.correlation) * shared[:, blocks] + np.sqrt(1 - recipe.correlation) * own
    x = x if "unrounded" in recipe.features else x.round(DECIMALS)
    causal = recipe.block_size * np.arange(len(recipe.effects))
    risk = x[:, causal] @ recipe.effects
    is_first = np.arange(recipe.patients) < FIRST_SUBTYPE_SHARE * recipe.patients
    if recipe.subtype_effects:
        risk = np.where(is_first, risk, x[:, causal] @ recipe.subtype_effects)
    clinical = _outcome(recipe, risk, random)
    if recipe.subtype_effects:
        clinical["subtype"] = np.where(is_first, "A", "B")
    expression = pd.DataFrame(x, clinical.index, _names("G", recipe.genes))
    if "degenerate" in recipe.features:
        expression = _degenerate(expression, clinical)
    if "start" in recipe.features:
        clinical = _intervals(clinical, random)
        drift = random.normal(0, 0.2, (len(clinical), recipe.genes))
        values = (x[clinical["patient"]] + drift).round(DECIMALS)
        expression = pd.DataFrame(values, clinical.index, expression.columns)
    return {"expression": expression, "clinical": clinical}


def _outcome(recipe: SurvivalRecipe, risk: Floats, random: Generator) -> pd.DataFrame:
    size = recipe.patients
    drawn = {
        "weights": random.uniform(0.3, 3, size).round(DECIMALS),
        "offset": random.normal(0, 0.5, size).round(DECIMALS),
        "strata": random.integers(0, 3, size),
    }
    extras: dict[str, Data] = {
        name: values for name, values in drawn.items() if name in recipe.features
    }
    chance = 1 if "separable" in recipe.features else random.exponential(size=size)
    hazard = np.exp(risk + extras.get("offset", 0)) * (1 + extras.get("strata", 0))
    death = MEAN_DAYS * chance / hazard
    # Censoring is independent of risk, on the scale that gives the share asked for.
    follow_up = random.exponential(size=size)
    reach = np.quantile(death / follow_up, 1 - recipe.censored)
    event = death / follow_up <= reach
    days = np.where(event, death, reach * follow_up)
    if recipe.visit_days:
        days = FIRST_VISIT_DAY + recipe.visit_days * (days // recipe.visit_days)
    else:
        days = (1 + days).round(DECIMALS)
    columns = {"time": days / recipe.days_per_unit, "event": event, **extras}
    return pd.DataFrame(columns, _names("P", size))


def _degenerate(expression: pd.DataFrame, clinical: pd.DataFrame) -> pd.DataFrame:
    """Replace the last genes with awkward ones, and rescale two genes that have effects."""
    first, second, third, fourth = expression.columns[:4]
    # An early death makes the lasso select the pair; the very first would have no finite fit.
    early_death = clinical["time"][clinical["event"]].nsmallest(2).index[-1]
    lone = expression.index == early_death
    awkward = {
        "ZERO": 0.0,
        "CONSTANT": 0.1,
        f"{first}_COPY": expression[first],
        f"{second}_NEGATED": (-2.5 * expression[second]).round(DECIMALS + 1),
        "LONE_A": 0.7 * lone,
        "LONE_B": 2.3 * lone,
    }
    rescaled = {
        third: (expression[third] * 100).round(DECIMALS - 2),
        fourth: (expression[fourth] / 100).round(DECIMALS + 2),
    }
    return expression.iloc[:, : -len(awkward)].assign(**rescaled, **awkward)


def _intervals(clinical: pd.DataFrame, random: Generator) -> pd.DataFrame:
    """Cut each follow-up into up to three rows, at other patients' times. Some enter late."""
    times = np.unique(clinical["time"])
    rows = {}
    for patient, (name, row) in enumerate(clinical.iterrows()):
        cuts = random.permutation(times[times < row["time"]])[: random.integers(3)]
        edges = [0, *np.sort(cuts), row["time"]]
        enters_late = cuts.size > 0 and random.random() < 0.3
        for part in range(1 + enters_late, len(edges)):
            rows[f"{name}_{part}"] = {
                **row,
                "start": edges[part - 1],
                "time": edges[part],
                "event": row["event"] and part == len(edges) - 1,
                "patient": patient,
            }
    return pd.DataFrame.from_dict(rows, orient="index")


def _count_frames(recipe: CountRecipe, random: Generator) -> dict[str, pd.DataFrame]:
    design = pd.DataFrame({"intercept": 1.0}, _names("S", recipe.samples))
    if "groups" in recipe.features:
        design["group"] = (np.arange(recipe.samples) % 2).astype(float)
        design["covariate"] = random.standard_normal(recipe.samples).round(DECIMALS)
    shape = (design.shape[1], recipe.genes)
    coefficients = random.standard_normal(shape) * (random.random(shape) < 0.2)
    coefficients[0] = random.normal(np.log(recipe.median_count), 2, recipe.genes)
    depth = random.lognormal(0, 0.5, (recipe.samples, 1))
    mean = depth * np.exp(design.to_numpy() @ coefficients)
    counts = random.poisson(random.gamma(1 / recipe.dispersion, mean * recipe.dispersion))
    counts[:, random.choice(recipe.genes, SILENT_GENES, replace=False)] = 0
    if "fractional" in recipe.features:
        counts = (counts * random.uniform(0.3, 1, counts.shape)).round(2)
    return {
        "counts": pd.DataFrame(counts, design.index, _names("G", recipe.genes)),
        "design": design,
    }


def _names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number:03}" for number in range(1, count + 1)]
