"""What the scores are worth, and the paper's sensitivity runs. Python only."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

import python_impl
from parity.studies.lung.analysis import (
    DIRECTIONS,
    Model,
    Patients,
    Transfer,
    filtered,
    judge_on_both,
    prepare,
    train,
    transfer,
)
from parity.studies.lung.designs import Dataset, Pair
from parity.studies.lung.paper import QUANTILES, SWEEP
from python_impl import InputError, cox_filter, evaluate_risk
from python_impl.results import RiskEvaluation

FOLDS = 5


@dataclass(frozen=True)
class Variant:
    """Part B again, with one thing changed."""

    change: str
    names: tuple[str, str]
    sizes: tuple[int, int]
    genes: int
    transfers: dict[tuple[str, int], Transfer]
    is_in_table_1: bool


def figures(coef: pd.DataFrame, found: RiskEvaluation) -> dict[str, float]:
    """A row of Table 1. A figure of one subtype has that subtype's name after its own."""
    by_subtype = {
        "genes": (coef != 0).sum(),
        "auc_ignoring_censoring": found.auc_ignoring_censoring,
        "concordance": found.concordance,
    }
    return {
        "genes": len(coef),
        "accuracy_ignoring_censoring": found.accuracy_ignoring_censoring,
        "logrank_p": found.logrank_p,
        "stratified_logrank_p": found.stratified_logrank_p,
    } | {f"{name}_{s}": value for name, one in by_subtype.items() for s, value in one.items()}


def cross_validated(method: str, patients: Patients, seed: int) -> dict[str, float] | str:
    """Tune, select and cut without each fold in turn. A text says why that cannot be done."""
    shuffled = patients.clinical.sample(frac=1, random_state=np.random.default_rng(seed))
    order = shuffled.sort_values(["subtype", "event"], kind="stable").index
    fold = pd.Series(np.arange(len(order)) % FOLDS, order)[patients.x.index]
    above_cut, rows = [], []
    for number in fold.unique():
        training, held_out = patients.rows(fold != number), patients.rows(fold == number)
        try:
            model = train(python_impl, method, training, seed)
        except InputError as error:
            return str(error)
        own = _on_itself(model, training)
        above_cut.append(model.score(held_out.x, held_out.subtype) - held_out.subtype.map(own.cut))
        rows.append(figures(model.coef, own))
    risk, subtype = pd.concat(above_cut), patients.subtype
    pooled = evaluate_risk(
        *patients.outcome, risk, subtype, training_risk=0 * risk, training_subtype=subtype
    )
    return figures(model.coef, pooled) | pd.DataFrame(rows).filter(like="genes").mean().to_dict()


def permuted(method: str, patients: Patients, seed: int, number: int) -> dict[str, float]:
    """Train and judge on the same patients, with outcomes shuffled within each subtype."""
    random, source = np.random.default_rng([seed, number]), np.arange(len(patients.x))
    for members in patients.clinical.groupby("subtype").indices.values():
        source[members] = random.permutation(members)
    shuffled = replace(patients, clinical=patients.clinical.iloc[source].set_axis(patients.x.index))
    model = train(python_impl, method, shuffled, seed)
    return figures(model.coef, _on_itself(model, shuffled))


def random_genes(
    signature: pd.DataFrame, training: Patients, test: Patients, seed: int, draws: int
) -> pd.DataFrame:
    """Judge on `test` as many random genes as `signature` has in each subtype, `draws` times.

    Each is weighted by its own Cox coefficient in `training`. Where much of the transcriptome goes
    with survival such lists hold too, and a signature that holds says little of its own genes.
    """
    if signature.empty:
        return pd.DataFrame()
    marginal = cox_filter(training.x, *training.outcome, training.subtype).coef.fillna(0)
    random, sizes, rows = np.random.default_rng(seed), (signature != 0).sum(), []
    for _ in range(draws):
        drawn = {name: random.permutation(len(marginal)) < size for name, size in sizes.items()}
        coef = marginal * pd.DataFrame(drawn, marginal.index)
        coef = coef[coef.any(axis=1)]
        judged = judge_on_both(python_impl, Model(coef, partial(_score, coef)), training, test).test
        rows.append(figures(coef, judged.evaluation) | {"holds": float(judged.transfers)})
    return pd.DataFrame(rows)


def variants(pair: Pair, seed: int) -> list[Variant]:
    """Each cut-off of the sweep, and then half of the censored RNA-seq patients left out."""
    prepared = prepare(python_impl, pair)
    found = [
        _variant(
            f"Cut-off {quantile}",
            filtered(python_impl, *prepared, quantile),
            seed,
            is_in_table_1=quantile == QUANTILES[pair.part],
        )
        for quantile in SWEEP
    ]
    first, second = (
        drop_half_the_censored(cohort, seed) if is_rnaseq else cohort
        for cohort, is_rnaseq in zip(pair.cohorts, pair.rnaseq, strict=True)
    )
    prepared = prepare(python_impl, replace(pair, cohorts=(first, second)))
    cohorts = filtered(python_impl, *prepared, QUANTILES[pair.part])
    return [*found, _variant("Half the censored dropped", cohorts, seed)]


def drop_half_the_censored(cohort: Dataset, seed: int) -> Dataset:
    censored = cohort.clinical[cohort.clinical["event"] == 0]
    dropped = censored.sample(len(censored) // 2, random_state=np.random.default_rng(seed))
    return cohort.patients(~cohort.clinical.index.isin(dropped.index))


def _variant(
    change: str, cohorts: tuple[Patients, Patients], seed: int, is_in_table_1: bool = False
) -> Variant:
    first, second = cohorts
    transfers = {(m, side): transfer(python_impl, m, cohorts, side, seed) for m, side in DIRECTIONS}
    sizes = len(first.x), len(second.x)
    return Variant(
        change, (first.name, second.name), sizes, first.x.shape[1], transfers, is_in_table_1
    )


def _score(coef: pd.DataFrame, x: pd.DataFrame, subtype: pd.Series) -> pd.Series:
    scores = (x[coef.index] @ coef).to_numpy()
    return pd.Series(scores[np.arange(len(x)), coef.columns.get_indexer(subtype)], x.index)


def _on_itself(model: Model, patients: Patients) -> RiskEvaluation:
    risk = model.score(patients.x, patients.subtype)
    return evaluate_risk(*patients.outcome, risk, patients.subtype)
