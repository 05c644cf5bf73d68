"""Turn an array's probes into one column a gene."""

import numpy as np
import pandas as pd

from python_impl.inputs.preprocessing import read_probes
from python_impl.inputs.tables import Data
from python_impl.numerics.extended_sums import column_means


def collapse_probes(x: Data, mapping: Data, *, rule: str = "highest_mean") -> pd.DataFrame:
    """Samples × sorted genes, from samples × probes `x`. Probes without a gene are dropped.

    `mapping` is a dict or Series from probe to gene, or a list with a gene for each column.
    "highest_mean" keeps each gene's brightest probe, the first if tied; "mean" averages them all.
    Raises InputError if no probe has a gene, or one has several.
    """
    probes = read_probes(x, mapping, rule)
    sizes = np.bincount(probes.gene)
    starts = np.cumsum(sizes) - sizes
    if probes.rule == "mean":
        by_gene = probes.values[:, np.argsort(probes.gene, kind="stable")]
        return probes.label(np.add.reduceat(by_gene, starts, axis=1) / sizes)
    brightest_first = np.lexsort((-column_means(probes.values), probes.gene))
    return probes.label(probes.values.take(brightest_first[starts], axis=1))
