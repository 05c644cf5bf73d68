"""A ranked gene table from limma."""

import numpy as np

from python_impl.inputs.moderated_t import read_linear_model
from python_impl.inputs.tables import Data
from python_impl.results import ModeratedT
from r_reference.calls import Argument, RCall
from r_reference.engines import ask

_STATISTICS = ("log_fc", "mean_expression", "t", "p_value", "adjusted_p")


def moderated_t(
    expression: Data, design: Data, *, coef: int | str = -1, weights: Data = None
) -> ModeratedT:
    """`lmFit`, `eBayes` and `topTable`, sorted by t."""
    problem = read_linear_model(expression, design, coef=coef, weights=weights)
    arguments: dict[str, Argument] = {
        "expression": problem.expression.values.T,
        "design": problem.design,
        "weights": None if problem.weights is None else problem.weights.T,
        "coef": problem.tested + 1,
    }
    answer = ask(RCall("moderated_t.R", "moderated_t", arguments, ("limma",)))
    values = answer.values
    problem.require_estimable(values["estimable"].item())
    order = values["order"].astype(np.int64) - 1
    return ModeratedT(
        table=problem.rank_genes(order, **{name: values[name] for name in _STATISTICS}),
        residual_df=int(values["residual_df"].item()),
        prior_df=values["prior_df"].item(),
        prior_variance=values["prior_variance"].item(),
        versions=answer.versions,
        warnings=answer.warnings,
    )
