"""Normalisation that learns only from the training samples."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin

from python_impl.estimators.base import by_position, read_x
from python_impl.inputs.preprocessing import read_arrays, read_libraries
from python_impl.inputs.tables import Data, Floats
from python_impl.quantile_normalize import ascending, mean_quantiles, replace_by_quantiles
from python_impl.voom import log_counts_per_million, voom


class Voom(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Counts to voom's log-CPM. `weights_` and the whole result, `fit_`, come from training."""

    def __init__(self, span: float = 0.5) -> None:
        self.span = span

    def fit(self, X: Data, y: Data = None, design: Data = None) -> Self:
        self.fit_ = voom(
            read_x(self, X, fitting=True, least_genes=2), by_position(design), span=self.span
        )
        self.weights_ = np.asarray(self.fit_.weights)
        return self

    def transform(self, X: Data) -> Floats:
        return log_counts_per_million(read_libraries(read_x(self, X, fitting=False)).values)[0]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags


class QuantileNormalizer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Gives every sample the training samples' mean quantiles, `target_`."""

    def fit(self, X: Data, y: Data = None) -> Self:
        table = np.ascontiguousarray(
            read_arrays(read_x(self, X, fitting=True, least_genes=2)).values
        )
        self.target_ = mean_quantiles(table, map(ascending, table))
        return self

    def transform(self, X: Data) -> Floats:
        table = np.array(read_arrays(read_x(self, X, fitting=False)).values, order="C")
        replace_by_quantiles(table, map(ascending, table), self.target_)
        return table

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
