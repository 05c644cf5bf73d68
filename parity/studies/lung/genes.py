"""What a signature shares with gene sets, and with the genes that tell AC from SCC."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import hypergeom

from parity.backend import Backend
from parity.studies.lung.analysis import LEVEL
from parity.studies.lung.designs import SUBTYPES, Dataset
from python_impl.numerics.fdr import benjamini_hochberg

# With hundreds of patients most genes differ a little, so the size of the difference counts too.
LEAST_LOG_FOLD = 1


@dataclass(frozen=True)
class Contrast:
    table: pd.DataFrame
    """`moderated_t`'s ranked genes, of SCC against AC."""
    rank_correlation: pd.Series
    """For each subtype, Spearman's between the genes' |t| and their Cox-filter |z|."""

    @property
    def differing(self) -> pd.Index:
        table = self.table
        return table.index[
            (table["adjusted_p"] <= LEVEL) & (table["log_fc"].abs() >= LEAST_LOG_FOLD)
        ]


def contrast_subtypes(backend: Backend, *, cohort: Dataset) -> Contrast:
    clinical = cohort.clinical
    design = pd.DataFrame({"intercept": 1.0, "SCC": 1.0 * (clinical["subtype"] == SUBTYPES[1])})
    x, weights = backend.collapse_probes(cohort.values, cohort.symbol), None
    if cohort.normalisation == "voom":
        transformed = backend.voom(x, design, library_size=x.sum(axis=1) * backend.tmm_factors(x))
        x, weights = transformed.log_cpm, transformed.weights
    table = backend.moderated_t(x, design, weights=weights).table
    fit = backend.cox_filter(x, clinical["time"], clinical["event"], clinical["subtype"])
    return Contrast(table, (fit.coef / fit.se).abs().corrwith(table["t"].abs(), method="spearman"))


def enrichment(
    signature: pd.Index, candidates: pd.Index, sets: Mapping[str, Sequence[str]]
) -> pd.DataFrame:
    """One-sided hypergeometric tests, against the `candidates` that `signature` was chosen from.

    A set with no candidate is not tested.
    """
    pool = set(candidates)
    chosen = pool.intersection(signature)
    members = {name: found for name, genes in sets.items() if (found := pool.intersection(genes))}
    sizes = np.array([len(genes) for genes in members.values()], dtype=int)
    shared = np.array([len(genes & chosen) for genes in members.values()], dtype=int)
    p_value = hypergeom.sf(shared - 1, len(pool), sizes, len(chosen))
    columns = {
        "candidates": sizes,
        "in_signature": shared,
        "expected": sizes * len(chosen) / max(len(pool), 1),
        "p_value": p_value,
        "adjusted_p": benjamini_hochberg(p_value),
    }
    return pd.DataFrame(columns, pd.Index(list(members), name="set"))


def among_differing(signature: pd.Index, candidates: pd.Index, contrast: Contrast) -> pd.Series:
    """`enrichment`'s row for the genes that differ between the subtypes."""
    tested = candidates.intersection(contrast.table.index)
    found = enrichment(signature, tested, {"differing": contrast.differing})
    if found.empty:
        return pd.Series({"in_signature": 0, "expected": 0.0, "p_value": 1.0})
    return found.iloc[0]
