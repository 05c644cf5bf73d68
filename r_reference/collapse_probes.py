"""One column a gene, in base R written for this project."""

import numpy as np
import pandas as pd

from python_impl.inputs.preprocessing import read_probes
from python_impl.inputs.tables import Data
from r_reference.calls import Argument, RCall
from r_reference.engines import ask


def collapse_probes(x: Data, mapping: Data, *, rule: str = "highest_mean") -> pd.DataFrame:
    """Choose probes by `colMeans` and `which.max`, or average them by `rowsum`."""
    probes = read_probes(x, mapping, rule)
    arguments: dict[str, Argument] = {
        "x": probes.values[:, probes.columns],
        "gene": probes.gene.astype(np.int32),
        "rule": probes.rule,
    }
    answer = ask(RCall("collapse_probes.R", "collapse_probes", arguments, ()))
    return probes.label(answer.values["x"])
