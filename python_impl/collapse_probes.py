"""Turn an array's probes into one column a gene."""

import numpy as np
import pandas as pd

from python_impl.inputs.preprocessing import Probes, read_probes
from python_impl.inputs.tables import Data, Floats, Integers
from python_impl.numerics.extended_sums import column_means
from python_impl.runtime.jit import compiled


def collapse_probes(x: Data, mapping: Data, *, rule: str = "highest_mean") -> pd.DataFrame:
    """Samples × sorted genes, from samples × probes `x`. Probes without a gene are dropped.

    `mapping` is a dict or Series from probe to gene, or a list with a gene for each column.
    "highest_mean" keeps each gene's brightest probe, the first if tied; "mean" averages them all.
    Raises InputError if no probe has a gene, or one has several.
    """
    probes = read_probes(x, mapping, rule)
    if probes.rule == "mean":
        sizes = np.bincount(probes.gene)
        by_gene = _take(probes.values, probes.columns[np.argsort(probes.gene, kind="stable")])
        return probes.label(np.add.reduceat(by_gene, np.cumsum(sizes) - sizes, axis=1) / sizes)
    return probes.label(_take(probes.values, _brightest(probes)))


def _brightest(probes: Probes) -> Integers:
    """Each gene's column. Plain sums settle all but the near ties, which are rounded as in R."""
    values, genes = probes.values, len(probes.genes)
    samples, flat = len(values), values.ravel("K")
    with np.errstate(all="ignore"):
        totals = (np.ones(samples) @ values)[probes.columns]
        # No two sums can be out of order by more than this.
        doubt = 4 * np.finfo(float).eps * samples**1.5 * max(np.sqrt(flat @ flat), 1.0)
        highest = np.full(genes, -np.inf)
        np.maximum.at(highest, probes.gene, totals)
        near = ~(totals < (highest - doubt)[probes.gene])
    columns, gene = probes.columns[near], probes.gene[near]
    brightest = np.empty(genes, np.int64)
    brightest[gene] = columns
    if (tied := np.bincount(gene)[gene] > 1).any():
        columns, gene = columns[tied], gene[tied]
        order = np.lexsort((-column_means(_take(values, columns)), gene))
        contested, first = np.unique(gene[order], return_index=True)
        brightest[contested] = columns[order[first]]
    return brightest


def _take(values: Floats, columns: Integers) -> Floats:
    if not values.flags.c_contiguous:
        return values[:, columns]
    taken = np.empty((len(values), columns.size))
    _gather(values, columns.astype(np.uint32), taken)
    return taken


@compiled
def _gather(values: Floats, columns: Integers, taken: Floats) -> None:
    """Several times faster than NumPy's `take` along rows."""
    for row in range(len(values)):
        source, target = values[row], taken[row]
        for position in range(columns.size):
            target[position] = source[columns[position]]
