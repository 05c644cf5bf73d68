"""Survival as that of the most similar training sample."""

from typing import Self

import numpy as np

from python_impl.concordance import concordance_index
from python_impl.estimators.base import SurvivalEstimator, read_x, read_y
from python_impl.inputs.neighbors import read_profiles
from python_impl.inputs.outcome import read_survival_data
from python_impl.inputs.tables import Data, Floats
from python_impl.nearest_neighbor import find_neighbors
from python_impl.similarity import Profiles, prepare_profiles


class NearestNeighborSurvival(SurvivalEstimator):
    """Predicts a time. Only samples with an event serve as neighbours, since others have none."""

    def __init__(self, similarity: str = "pearson", *, n_jobs: int = 1) -> None:
        self.similarity = similarity
        self.n_jobs = n_jobs

    def fit(self, X: Data, y: Data) -> Self:
        matrix, outcome = read_survival_data(
            read_x(self, X, fitting=True, least_genes=2), *read_y(y)
        )
        self.profiles_ = self._profiles(matrix.label(matrix.values)[outcome.event])
        self.times_ = outcome.time[outcome.event]
        return self

    def predict(self, X: Data) -> Floats:
        queries = self._profiles(read_x(self, X, fitting=False))
        return self.times_[find_neighbors(queries, self.profiles_, n_jobs=self.n_jobs)[0]]

    def score(self, X: Data, y: Data) -> float:
        """Harrell's C-index."""
        return concordance_index(*read_y(y), np.negative(self.predict(X)))

    def _profiles(self, x: Data) -> Profiles:
        problem = read_profiles(x, similarity=self.similarity, n_jobs=self.n_jobs)
        return prepare_profiles(problem.x.values, problem.similarity)
