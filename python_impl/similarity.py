"""How alike the expression profiles of samples are."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from python_impl.inputs.neighbors import read_similarity
from python_impl.inputs.tables import Data, Floats
from python_impl.numerics.hoeffding import hoeffding_row
from python_impl.numerics.ranks import TIE_END, TIE_START, rank_genes
from python_impl.runtime.parallel import map_parallel

# Tasks take rows in batches, since handing over a task costs more than a short row does.
_MOST_TASKS = 64


def sample_similarity(x: Data, *, similarity: str = "pearson", n_jobs: int = 1) -> Data:
    """The samples × samples matrix of "pearson", "spearman" or "hoeffding" (Hmisc's D).

    The diagonal is 1, as in R. `n_jobs` threads share Hoeffding's D; -1 is one a core.
    Raises InputError for a missing value, a constant profile or too few genes.
    """
    problem = read_similarity(x, similarity=similarity, n_jobs=n_jobs)
    profiles = prepare_profiles(problem.x.values, problem.similarity)
    matrix = profiles.similarity_to(profiles, problem.n_jobs)
    np.fill_diagonal(matrix, 1)
    return problem.x.samples.label(matrix, problem.x.samples.labels)


@dataclass(frozen=True)
class Profiles:
    """Samples in the form in which they are compared. No row depends on any other."""

    similarity: str
    rows: Data
    """Ranks for Hoeffding's D, and otherwise centred vectors of length 1."""

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, samples: slice) -> "Profiles":
        return replace(self, rows=self.rows[samples])

    def similarity_to(self, others: "Profiles", n_jobs: int = 1) -> Floats:
        """These samples × `others`. Against the same object, each pair is computed once."""
        if self.similarity != "hoeffding":
            products = self.rows @ others.rows.T
            return products.clip(-1, 1, out=products)
        matrix = np.zeros((len(self), len(others)))
        batches = [slice(first, None, _MOST_TASKS) for first in range(min(len(self), _MOST_TASKS))]
        blocks = map_parallel(partial(_hoeffding_rows, self, others), batches, n_jobs)
        for batch in reversed(batches):
            matrix[batch] = blocks.pop()
        if others is self:
            matrix += np.tril(matrix, -1).T
        return matrix


def _hoeffding_rows(profiles: Profiles, others: Profiles, batch: slice) -> Floats:
    rows = range(len(profiles))[batch]
    block = np.zeros((len(rows), len(others)))
    for row, values in zip(rows, block, strict=True):
        end = row + 1 if others is profiles else len(others)
        hoeffding_row(profiles.rows[row], others.rows[:end], values[:end])
    return block


def prepare_profiles(values: Floats, similarity: str) -> Profiles:
    """Of samples that `read_similarity` has passed."""
    if similarity == "pearson":
        return Profiles(similarity, unit_rows(values))
    ranks = rank_genes(values)
    if similarity == "spearman":
        return Profiles(similarity, unit_rows(ranks[:, TIE_START] + ranks[:, TIE_END]))
    return Profiles(similarity, ranks)


def unit_rows(values: Data) -> Floats:
    """A copy with each row centred and of length 1, so that correlations are dot products."""
    rows = np.array(values, dtype=np.float64, order="C")
    # A power of two loses no digit, and keeps squares from overflowing or vanishing.
    exponents = np.frexp(np.maximum(rows.max(axis=1), -rows.min(axis=1)))[1]
    rows *= np.ldexp(1.0, np.minimum(-exponents, 1023))[:, None]
    # The second pass removes the rounding of the first, which counts when the mean is large.
    for _ in range(2):
        rows -= rows.mean(axis=1, keepdims=True)
    rows /= np.sqrt(np.vecdot(rows, rows))[:, None]
    return rows
