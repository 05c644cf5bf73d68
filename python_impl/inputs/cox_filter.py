"""Check the arguments of the Cox filter and of its risk score."""

from dataclasses import dataclass, replace
from numbers import Real

import numpy as np
import pandas as pd

from python_impl.inputs import limits
from python_impl.inputs.outcome import Outcome, read_survival_data
from python_impl.inputs.preprocessing import take_genes
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Integers,
    Matrix,
    read_matrix,
    read_samples,
    read_subtypes,
    require_at_most,
)
from python_impl.results import CoxFilter

# A subtype has a level and a slope of its own, which any two samples would fit exactly.
MIN_SAMPLES = 3


@dataclass(frozen=True)
class FilterProblem:
    """`subtype` holds each sample's position, from 0, in the sorted `levels`."""

    x: Matrix
    outcome: Outcome
    subtype: Integers
    levels: pd.Index
    fdr: float

    def label(self, values: Data) -> Data:
        """Label a result with a value for each gene, or a genes × subtypes one."""
        return self.x.genes.label(values, self.levels)

    def refusal_to_refit(self, subtype: int, genes: int) -> str:
        events = self.outcome.event[self.subtype == subtype].sum()
        return (
            f"The joint refit diverges in subtype '{self.levels[subtype]}', which has {genes} "
            f"selected genes and {events} events. Use a smaller fdr, or refit=False"
        )


@dataclass(frozen=True)
class ScoreProblem:
    """Only the genes that some subtype's score uses. `coef` is those genes × subtypes."""

    samples: Axis
    x: Floats
    center: Floats
    coef: Floats
    subtype: Integers


def read_cox_filter(x: Data, time: Data, event: Data, subtype: Data, fdr: float) -> FilterProblem:
    matrix, outcome = read_survival_data(x, time, event)
    if isinstance(fdr, bool) or not (isinstance(fdr, Real) and 0 < fdr <= 1):
        raise InputError(f"fdr must be above 0 and at most 1, such as 0.05, not {fdr!r}")
    codes, levels = read_subtypes(matrix.samples, subtype)
    # Each gene's model has a level and a slope for each subtype, and their covariances.
    terms = 2 * len(levels)
    what = "genes × terms × terms, at two terms a subtype"
    require_at_most(limits.RESULT_VALUES, what, matrix.genes.count, terms, terms)
    for code, level in enumerate(levels):
        members = codes == code
        if members.sum() < MIN_SAMPLES:
            raise InputError(
                f"subtype '{level}' has too few samples: {members.sum()}, where a model needs "
                f"{MIN_SAMPLES}. Leave it out, or merge it with another"
            )
        if not outcome.event[members].any():
            raise InputError(
                f"subtype '{level}' has no events: all its {members.sum()} samples are censored. "
                "Leave it out, or merge it with another"
            )
    _require_overlap(outcome, codes, levels)
    return FilterProblem(matrix, outcome, codes, levels, float(fdr))


def read_score(fit: CoxFilter, x: Data, subtype: Data) -> ScoreProblem:
    if not isinstance(fit, CoxFilter):
        raise InputError(f"fit must be the result of cox_filter, not a {type(fit).__name__}")
    matrix = read_matrix(x)
    samples = matrix.samples
    if samples.labels is None and isinstance(subtype, pd.Series):
        samples.align(subtype, "subtype")
        samples = read_samples(subtype=subtype)
    codes, levels = samples.categories(subtype, "subtype")
    columns = fit.subtypes.get_indexer(levels)[codes]
    known = ", ".join(map(str, fit.subtypes))
    problem = f"an unknown subtype (the fit has {known})"
    samples.refuse(columns < 0, "subtype", levels.to_numpy()[codes], problem)

    coef = np.asarray(fit.score_coef)
    used = coef[:, np.unique(columns)].any(axis=1)
    genes = Axis("gene", len(coef), getattr(fit.score_coef, "index", None), "the signature")
    if genes.labels is None or matrix.genes.labels is None:
        values = take_genes(matrix, replace(genes, source="the fit"))[:, used]
    else:
        values = take_genes(matrix, replace(genes, count=used.sum(), labels=genes.labels[used]))
    return ScoreProblem(samples, values, np.asarray(fit.center)[used], coef[used], columns)


def _require_overlap(outcome: Outcome, codes: Integers, levels: pd.Index) -> None:
    """Subtypes that never meet in a risk set have no finite hazard ratio, whatever the gene."""
    first_event = pd.Series(outcome.time[outcome.event]).groupby(codes[outcome.event]).min()
    for code, time in first_event.items():
        earlier = first_event.index[first_event < time]
        if len(earlier) and outcome.time[np.isin(codes, earlier)].max() < time:
            raise InputError(
                f"subtype '{levels[code]}' has its first event after the last sample of subtype "
                f"'{levels[earlier[0]]}' has left, so they cannot share a baseline hazard. "
                "Check the time units, or filter each subtype alone"
            )
