"""The paper's analysis of a pair of cohorts, for either backend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Self

import pandas as pd

from parity.backend import Backend
from parity.report.document import count
from parity.studies.lung.designs import Dataset, Pair
from parity.studies.lung.paper import METHODS, QUANTILES, TGDR
from python_impl import InputError
from python_impl.inputs.tables import Data
from python_impl.results import KaplanMeier, RiskEvaluation

# The cut-off for every false discovery rate and p-value of the study.
LEVEL = 0.05
# A method, and the position in its pair of the cohort that it trains on.
DIRECTIONS = tuple(product(METHODS, (0, 1)))


@dataclass(frozen=True)
class Patients:
    """Scaled genes, and the rows of time, event and subtype that go with them."""

    name: str
    x: pd.DataFrame
    clinical: pd.DataFrame

    @property
    def outcome(self) -> tuple[pd.Series, pd.Series]:
        return self.clinical["time"], self.clinical["event"]

    @property
    def subtype(self) -> pd.Series:
        return self.clinical["subtype"]

    def rows(self, kept: Data) -> Self:
        return type(self)(self.name, self.x[kept], self.clinical[kept])


@dataclass(frozen=True)
class Model:
    coef: pd.DataFrame
    """Selected genes × subtypes."""
    score: Callable[[pd.DataFrame, pd.Series], pd.Series]
    tuning: str = ""


@dataclass(frozen=True)
class Judged:
    """A model's scores of one cohort."""

    risk: pd.Series
    evaluation: RiskEvaluation
    curves: dict[str, KaplanMeier]
    """Of each risk group that has patients."""
    high_risk_fares_worse: bool

    @property
    def transfers(self) -> bool:
        return self.high_risk_fares_worse and self.evaluation.stratified_logrank_p < LEVEL


@dataclass(frozen=True)
class Transfer:
    """One method trained on one cohort, and judged on it and on the other."""

    model: Model
    itself: Judged
    test: Judged


@dataclass(frozen=True)
class Analysis:
    cohorts: tuple[Patients, Patients]
    correlation: pd.Series
    """Integrative, of every common gene. `cohorts` hold the genes that pass its filter."""
    transfers: dict[tuple[str, int], Transfer]


def analyse(backend: Backend, *, pair: Pair, seed: int) -> Analysis:
    """One part of Table 1: both methods, in both directions."""
    cohorts, correlation = prepare(backend, pair)
    cohorts = filtered(backend, cohorts, correlation, QUANTILES[pair.part])
    transfers = {}
    for method, side in DIRECTIONS:
        try:
            transfers[method, side] = transfer(backend, method, cohorts, side, seed)
        except InputError as error:
            raise InputError(f"{pair.title}, {method} on {cohorts[side].name}: {error}") from error
    return Analysis(cohorts, correlation, transfers)


def prepare(backend: Backend, pair: Pair) -> tuple[tuple[Patients, Patients], pd.Series]:
    """The cohorts' common genes, each scaled within its cohort, and their correlation."""
    tables = [_expression(backend, cohort) for cohort in pair.cohorts]
    correlation = backend.integrative_correlation(*tables)
    first, second = (
        Patients(cohort.name, backend.scale_genes(table[correlation.index]), cohort.clinical)
        for cohort, table in zip(pair.cohorts, tables, strict=True)
    )
    return (first, second), correlation


def filtered(
    backend: Backend, cohorts: tuple[Patients, Patients], correlation: pd.Series, quantile: float
) -> tuple[Patients, Patients]:
    genes = correlation.index[backend.integrative_filter(correlation, quantile=quantile)]
    if genes.empty:
        raise InputError(f"No gene's integrative correlation is above its {quantile} quantile")
    first, second = (Patients(one.name, one.x[genes], one.clinical) for one in cohorts)
    return first, second


def train(backend: Backend, method: str, patients: Patients, seed: int) -> Model:
    data = patients.x, *patients.outcome
    if method != TGDR:
        fit = backend.cox_filter(*data, patients.subtype, fdr=LEVEL)
        tuning = f"FDR {LEVEL}; {count(fit.diverged.sum(), 'gene')} diverged"
        if len(fit.subtypes) > 1:
            differ = (fit.difference_adjusted_p <= LEVEL).sum()
            tuning += f"; {differ:,} with effects that differ between the subtypes"
        return Model(_selected(fit.score_coef), partial(backend.cox_filter_risk, fit), tuning)
    fit = backend.cv_cox_tgdr(*data, subtype=patients.subtype, seed=seed, n_jobs=1)
    taus, sizes = ("/".join(f"{value:g}" for value in one) for one in (fit.tau, fit.step_size))
    tuning = f"τ {taus}; {count(fit.steps, 'step')} of {sizes}" + "; at the cap" * fit.capped
    return Model(_selected(fit.coef), partial(backend.cox_tgdr_risk, fit), tuning)


def transfer(
    backend: Backend, method: str, cohorts: tuple[Patients, Patients], side: int, seed: int
) -> Transfer:
    training, test = cohorts[side], cohorts[1 - side]
    return judge_on_both(backend, train(backend, method, training, seed), training, test)


def judge_on_both(backend: Backend, model: Model, training: Patients, test: Patients) -> Transfer:
    itself = _judge(backend, model, training)
    learnt = {"training_risk": itself.risk, "training_subtype": training.subtype}
    return Transfer(model, itself, _judge(backend, model, test, **learnt))


def _expression(backend: Backend, cohort: Dataset) -> pd.DataFrame:
    values = cohort.values
    if cohort.normalisation == "voom":
        values = backend.voom(values, library_size=cohort.clinical["library_size"]).log_cpm
    elif cohort.normalisation == "quantile":
        values = backend.quantile_normalize(values)
    return backend.collapse_probes(values, cohort.symbol)


def _selected(coef: pd.DataFrame) -> pd.DataFrame:
    return coef[(coef != 0).any(axis=1)]


def _judge(backend: Backend, model: Model, patients: Patients, **learnt: pd.Series) -> Judged:
    risk = model.score(patients.x, patients.subtype)
    found = backend.evaluate_risk(*patients.outcome, risk, patients.subtype, **learnt)
    group = found.high_risk.map({True: "High risk", False: "Low risk"})
    curves = {
        name: backend.kaplan_meier(rows["time"], rows["event"])
        for name, rows in patients.clinical.groupby(group)
    }
    is_worse = False
    if found.stratified_logrank_p < 1:
        test = backend.logrank_test(*patients.outcome, group, strata=patients.subtype)
        is_worse = test.observed["High risk"] > test.expected["High risk"]
    return Judged(risk, found, curves, bool(is_worse))
