"""Check the arguments of survival curves from a Coxnet path."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from python_impl.inputs import limits
from python_impl.inputs.coxnet_predict import PathQuery, read_path_genes, read_query
from python_impl.inputs.outcome import TIE_METHODS, Outcome, read_survival_data, read_times
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Integers,
    Matrix,
    read_choice,
    require_at_most,
)
from python_impl.results import CoxnetPath


@dataclass(frozen=True)
class SurvivalProblem:
    """`x` and `outcome` leave out training samples of weight 0. `new_strata` has their codes."""

    query: PathQuery
    x: Floats
    outcome: Outcome
    new_x: Matrix
    new_offset: Floats | None
    new_strata: Integers | None
    times: Floats
    ties: str

    def label(self, values: Floats) -> Data:
        """Label new samples × times."""
        return self.new_x.samples.label(values, pd.Index(self.times, name="time"))


def read_coxnet_survival(
    path: CoxnetPath,
    x: Data,
    time: Data,
    event: Data,
    new_x: Data,
    *,
    penalty: float,
    times: Data,
    ties: str,
    new_offset: Data,
    new_strata: Data,
    **extras: Data,
) -> SurvivalProblem:
    """`extras` are the training samples' weights, offset, strata and start."""
    if not (isinstance(penalty, Real) and 0 <= penalty < np.inf):
        raise InputError(f"penalty must be one number, 0 or more, not {penalty!r}")
    query = read_query(path, penalty, "penalty")
    known = read_path_genes(query.genes, x)
    matrix, outcome = read_survival_data(known.label(known.values), time, event, **extras)
    new = read_path_genes(query.genes, new_x, "new_x")
    for name, given in [("offset", new_offset), ("strata", new_strata)]:
        if (given is None) != (extras[name] is None):
            raise InputError(f"{name} and new_{name} go together: give both or neither")
    counted = outcome.row_weights > 0
    if new_strata is not None:
        known_levels = matrix.samples.categories(extras["strata"], "strata")[1]
        codes, levels = new.samples.categories(new_strata, "new_strata")
        new_strata = known_levels.get_indexer(levels)[codes]
        unseen = ~np.isin(new_strata, outcome.subset(counted).strata)
        problem = "a stratum without training samples"
        new.samples.refuse(unseen, "new_strata", levels.to_numpy()[codes], problem)
    times = np.unique(outcome.time[outcome.event_weights > 0]) if times is None else times
    if not np.size(times):
        raise InputError("times is empty")
    curves = max(new.samples.count, 0 if outcome.strata is None else outcome.strata.max() + 1)
    what, remedy = "new samples or strata × times", "Give the times that you need"
    require_at_most(limits.RESULT_VALUES, what, curves, np.size(times), remedy=remedy)
    return SurvivalProblem(
        query=query,
        x=matrix.values[counted],
        outcome=outcome.subset(counted),
        new_x=new,
        new_offset=None if new_offset is None else new.samples.numbers(new_offset, "new_offset"),
        new_strata=new_strata,
        times=read_times(Axis("time", np.size(times)), np.atleast_1d(times), "times"),
        ties=read_choice(ties, "ties", TIE_METHODS),
    )
