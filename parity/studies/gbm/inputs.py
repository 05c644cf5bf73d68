"""Load the study's cohorts, and refuse any that it cannot use before the long work starts."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from parity.cohorts import Cohort, CohortSpec, real_specs
from parity.cohorts.catalogue import USER_FILE
from parity.cohorts.descriptions import SurvivalRecipe, SyntheticDescription
from parity.cohorts.generate import generate_cohort
from parity.comparison.evidence import CohortSummary
from parity.studies.gbm import paper
from parity.studies.gbm.gene_sets import GeneSet, members
from python_impl.inputs.tables import InputError

ALL_GENES = "all genes"
GENE_SET = "gene set"
# A correlation within an outer fold needs three patients, and Hoeffding's D five genes.
LEAST_DEATHS = 3 * paper.FOLDS
LEAST_GENES = 5

_BUILT_IN = Path(__file__).with_name("cohorts.toml")
_SYNTHETIC = SyntheticDescription(
    seed=2013, survival=SurvivalRecipe(patients=150, genes=400, block_size=5, correlation=0.5)
)
_SYNTHETIC_SET_SIZE = 40


@dataclass(frozen=True, eq=False)
class Samples:
    x: pd.DataFrame
    time: pd.Series
    event: pd.Series
    patient: pd.Series

    def on(self, genes: Sequence[str]) -> "Samples":
        x = self.x if len(genes) == self.x.shape[1] else self.x[list(genes)]
        return Samples(x, self.time, self.event, self.patient)


@dataclass(frozen=True, eq=False)
class StudyCohort:
    summary: CohortSummary
    everyone: Samples
    deaths: Samples
    genes: dict[str, list[str]]
    """Under ALL_GENES, and under GENE_SET unless there is a `why_no_set`."""
    why_no_set: str
    unit: str


def load_cohorts(
    data: Path | None, names: Sequence[str], gene_set: GeneSet | None
) -> tuple[list[StudyCohort], GeneSet | None]:
    """The cohorts and their gene set. Without `data`, a synthetic one with a set of its own."""
    if data is None:
        if names:
            raise InputError("--cohort needs --data")
        cohort, own_set = _synthetic()
        return [prepare(cohort, gene_set or own_set, "days")], gene_set or own_set
    is_own = (data / USER_FILE).exists()
    unit = "the cohort's unit of time" if is_own else "days"
    return [prepare(spec.load(), gene_set, unit) for spec in _specs(data, is_own, names)], gene_set


def _specs(data: Path, is_own: bool, names: Sequence[str]) -> list[CohortSpec]:
    specs = [spec for spec in real_specs(data, built_in=_BUILT_IN) if spec.has_survival]
    if not specs:
        raise InputError(f"{data / USER_FILE} describes no cohort with survival times")
    if not is_own:
        # Cohorts share a survival table, which is no sign that each of them is there.
        described = tomllib.loads(_BUILT_IN.read_text("utf-8"))
        there = [spec for spec in specs if (data / described[spec.name]["expression"]).exists()]
        specs = there or specs
    known = [spec.name for spec in specs]
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"There is no cohort '{unknown[0]}'. Choose from {', '.join(known)}")
    return [spec for spec in specs if not names or spec.name in names]


def _synthetic() -> tuple[Cohort, GeneSet]:
    title = "Synthetic patients and genes, of which four affect survival"
    summary = CohortSummary(name="synthetic", title=title, synthetic=True)
    cohort = generate_cohort(summary, _SYNTHETIC)
    genes = cohort.frames["expression"].columns[:_SYNTHETIC_SET_SIZE].tolist()
    return cohort, GeneSet(
        "SYNTHETIC", genes, "The first genes, with the four that affect survival."
    )


def prepare(cohort: Cohort, gene_set: GeneSet | None, unit: str) -> StudyCohort:
    name, x, clinical = cohort.summary.name, cohort.frames["expression"], cohort.frames["clinical"]
    patient = clinical.get("patient", pd.Series(np.arange(len(x)), x.index))
    died = clinical["event"] == 1
    everyone = Samples(x, clinical["time"], died, patient)
    deaths = Samples(x[died], clinical["time"][died], died[died], patient[died])
    if deaths.patient.nunique() < LEAST_DEATHS:
        raise InputError(
            f"Cohort '{name}' has {deaths.patient.nunique()} patients who died. The study needs "
            f"{LEAST_DEATHS}, for a correlation in each of {paper.FOLDS} folds"
        )
    if deaths.time.nunique() == 1:
        raise InputError(f"Cohort '{name}' has the same time for every death")
    if x.shape[1] < LEAST_GENES:
        raise InputError(f"Cohort '{name}' has {x.shape[1]} genes. The study needs {LEAST_GENES}")
    genes, why_no_set = {ALL_GENES: x.columns.tolist()}, "No gene set was given."
    if gene_set:
        found = members(x.columns, gene_set.genes)
        if len(found) >= LEAST_GENES:
            genes[GENE_SET], why_no_set = found, ""
        else:
            why_no_set = (
                f"Cohort '{name}' has {len(found)} of the genes of {gene_set.name}, and the study "
                f"needs {LEAST_GENES}. The cohort names its genes like '{x.columns[-1]}'."
            )
            if gene_set.asked_for:
                raise InputError(f"{why_no_set} The set names them like '{gene_set.genes[0]}'")
    return StudyCohort(cohort.summary, everyone, deaths, genes, why_no_set, unit)
