"""The log-rank test from survival."""

import numpy as np
import pandas as pd

from python_impl.inputs.metrics import read_logrank
from python_impl.inputs.tables import Data
from python_impl.results import LogrankTest
from r_reference.calls import RCall
from r_reference.engines import ask
from r_reference.outcome import outcome_arguments


def logrank_test(time: Data, event: Data, group: Data, *, strata: Data = None) -> LogrankTest:
    """`survdiff`, with observed and expected events summed over strata."""
    problem = read_logrank(time, event, group, strata=strata)
    arguments = {"group": problem.group.astype(np.int32), **outcome_arguments(problem.outcome)}
    answer = ask(RCall("logrank.R", "logrank_test", arguments, ("survival",)))
    values = answer.values
    return LogrankTest(
        statistic=values["statistic"].item(),
        p_value=values["p_value"].item(),
        degrees_of_freedom=int(values["degrees_of_freedom"].item()),
        observed=pd.Series(values["observed"], index=problem.levels),
        expected=pd.Series(values["expected"], index=problem.levels),
        versions=answer.versions,
        warnings=answer.warnings,
    )
