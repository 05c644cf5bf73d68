"""Check the arguments of Cox TGDR, its cross-validation and its predictions."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from python_impl.inputs import limits
from python_impl.inputs.folds import Dealer, Folds, read_folds
from python_impl.inputs.outcome import Outcome, read_survival_data
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Integers,
    Matrix,
    as_vector,
    read_choice,
    read_count,
    read_matrix,
    read_subtypes,
    require_at_most,
)
from python_impl.results import TgdrFit

RISK_SETS = ("within", "pooled")
TAUS = tuple(tenth / 10 for tenth in range(11))
STEPS = 200
MAX_STEPS = 3200
_ONLY_SUBTYPE = "all"
_MIN_SAMPLES = 3
# Sums of squares must stay finite.
_LARGEST_VALUE = 1e100


@dataclass(frozen=True)
class TgdrProblem:
    x: Matrix
    outcome: Outcome
    subtype: Integers
    """Each sample's position in `subtypes`."""
    subtypes: Axis
    pooled: bool
    standardize: bool
    step_size: Floats | None
    """One for each subtype, if given."""

    @property
    def groups(self) -> Integers:
        """Each row holds subtypes that share risk sets. Rows are fitted apart from each other."""
        subtypes = np.arange(self.subtypes.count)
        return subtypes[None, :] if self.pooled else subtypes[:, None]


def read_tgdr(
    x: Data,
    time: Data,
    event: Data,
    subtype: Data,
    step_size: Data,
    risk_sets: str,
    standardize: bool,
) -> TgdrProblem:
    matrix, outcome = read_survival_data(x, time, event)
    if max(matrix.values.max(), -matrix.values.min()) > _LARGEST_VALUE:
        matrix.refuse(np.abs(matrix.values) > _LARGEST_VALUE, "a value too large to square")
    if subtype is None:
        subtype = np.full(matrix.samples.count, _ONLY_SUBTYPE)
    codes, levels = read_subtypes(matrix.samples, subtype)
    subtypes = Axis("subtype", len(levels), levels, "subtype")
    _require_fittable(subtypes, codes, outcome, "", "Leave it out, or merge it with another")
    if step_size is not None:
        step_size = _per_subtype(subtypes, step_size, "step_size")
        subtypes.refuse(step_size <= 0, "step_size", step_size, "a value that is not positive")
    pooled = read_choice(risk_sets, "risk_sets", RISK_SETS) == "pooled"
    return TgdrProblem(matrix, outcome, codes, subtypes, pooled, bool(standardize), step_size)


def read_tau(subtypes: Axis, tau: Data) -> Floats:
    return _shares(subtypes, _per_subtype(subtypes, tau, "tau"), "tau")


def read_steps(steps: int, argument: str = "steps", least: int = 0) -> int:
    return read_count(steps, argument, least=least, most=limits.TGDR_STEPS)


def read_step_range(steps: int, max_steps: int | None) -> tuple[int, int]:
    steps = read_steps(steps, least=1)
    if max_steps is None:
        return steps, max(steps, MAX_STEPS)
    return steps, read_steps(max_steps, "max_steps", least=steps)


def read_candidates(problem: TgdrProblem, taus: Data) -> Floats:
    """Every way to give the subtypes of one group a τ each, in rows. The largest τ come first."""
    taus = as_vector([taus] if np.isscalar(taus) else taus, "taus")
    axis = Axis("value", len(taus), source="taus")
    grid = np.unique(_shares(axis, axis.numbers(taus, "taus"), "taus"))[::-1]
    width = problem.groups.shape[1]
    if not grid.size:
        raise InputError("taus is empty")
    require_at_most(limits.TGDR_CANDIDATES, "taus", grid.size)
    if grid.size**width > limits.TGDR_CANDIDATES:
        raise InputError(
            f"pooled risk sets would need all {grid.size**width:,} combinations of taus over "
            f"{width} subtypes. Give fewer taus, so that there are at most "
            f"{limits.TGDR_CANDIDATES:,}"
        )
    return np.array(list(product(grid, repeat=width)))


def read_balanced_folds(problem: TgdrProblem, folds: Data, deal: Dealer) -> Folds:
    """Take a label for each sample, or deal out each subtype's deaths and censorings in turn."""

    def deal_evenly(samples: int, count: int) -> Integers:
        shuffled = deal(samples, samples)
        order = np.lexsort((shuffled, problem.outcome.event, problem.subtype))
        return np.argsort(order) % count

    samples = problem.x.samples
    split = read_folds(samples, folds, np.arange(samples.count), deal_evenly)
    for fold, name in enumerate(split.levels):
        kept = split.codes != fold
        _require_fittable(
            problem.subtypes,
            problem.subtype[kept],
            problem.outcome.subset(kept),
            f" outside fold {name}",
            "Leave the subtype out, or use other folds",
        )
    return split


def require_room_for_search(
    problem: TgdrProblem, candidates: Floats, folds: Folds, steps: int
) -> None:
    paths = len(problem.groups) * len(candidates) * folds.count
    what = "paths (taus × subtypes × folds) × max_steps"
    require_at_most(limits.RESULT_VALUES, what, paths, steps)


def read_new_samples(fit: TgdrFit, x: Data, subtype: Data) -> tuple[Matrix, Integers, Integers]:
    """The new samples, the genes of `fit` that their columns hold, and each one's subtype."""
    if not isinstance(fit, TgdrFit):
        raise InputError(f"fit must be the result of a TGDR fit, not a {type(fit).__name__}")
    coef, subtypes, genes = fit.coef, fit.subtypes, np.arange(len(fit.coef))
    if isinstance(coef, pd.DataFrame) and isinstance(x, pd.DataFrame):
        signature = coef.index[(coef != 0).any(axis=1)]
        if len(absent := signature[~signature.isin(x.columns)]):
            raise InputError(f"x lacks gene '{absent[0]}' of the signature ({len(absent)} in all)")
        # An empty signature reads no gene, and scores 0.
        matrix = read_matrix(x[signature] if len(signature) else pd.Series(0.0, x.index))
        genes = coef.index.get_indexer(signature) if len(signature) else genes[:1]
    else:
        matrix = read_matrix(x)
        if matrix.genes.count != genes.size:
            raise InputError(f"x has {matrix.genes.count} genes, but the fit has {genes.size}")
    known = ", ".join(map(str, subtypes))
    if subtype is None:
        if len(subtypes) > 1:
            raise InputError(f"subtype is required, since the fit has several: {known}")
        subtype = subtypes[0]
    if np.isscalar(subtype):
        subtype = np.full(matrix.samples.count, subtype)
    codes, levels = matrix.samples.categories(subtype, "subtype")
    columns = subtypes.get_indexer(levels)[codes]
    problem = f"a value that the fit does not know (it knows {known})"
    matrix.samples.refuse(columns < 0, "subtype", levels.to_numpy()[codes], problem)
    return matrix, genes, columns


def _per_subtype(subtypes: Axis, values: Data, argument: str) -> Floats:
    if np.isscalar(values):
        values = [values] * subtypes.count
    return subtypes.numbers(pd.Series(values) if isinstance(values, Mapping) else values, argument)


def _shares(axis: Axis, values: Floats, argument: str) -> Floats:
    axis.refuse((values < 0) | (values > 1), argument, values, "a value outside 0 to 1")
    return values


def _require_fittable(
    subtypes: Axis, codes: Integers, outcome: Outcome, where: str, remedy: str
) -> None:
    sizes = np.bincount(codes, minlength=subtypes.count)
    events = np.bincount(codes, outcome.event, subtypes.count)
    if sizes.min() < _MIN_SAMPLES:
        raise InputError(
            f"{subtypes.name(int(sizes.argmin()))} has too few samples{where}: {sizes.min()}, "
            f"where a fit needs {_MIN_SAMPLES}. {remedy}"
        )
    if not events.all():
        raise InputError(f"{subtypes.name(int(events.argmin()))} has no events{where}. {remedy}")
