"""scikit-learn's conventions for X and y, and the score that the survival models share."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from python_impl.concordance import concordance_index
from python_impl.inputs.tables import Data, InputError


class SurvivalEstimator(BaseEstimator):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class RiskModel(SurvivalEstimator):
    """`predict` gives a risk: higher means an earlier event."""

    def score(self, X: Data, y: Data) -> float:
        """Harrell's C-index."""
        return concordance_index(*read_y(y), self.predict(X))


def read_x(estimator: BaseEstimator, X: Data, *, fitting: bool, least_genes: int = 1) -> Data:
    check_features(estimator, X, fitting=fitting)
    if estimator.n_features_in_ < least_genes:
        raise InputError(f"X has {estimator.n_features_in_} feature(s), but needs {least_genes}")
    return as_numbers(X)


def check_features(estimator: BaseEstimator, X: Data, *, fitting: bool) -> None:
    """Learn the names and number of the columns, or hold `X` to them."""
    if not fitting:
        check_is_fitted(estimator)
    table = X if isinstance(X, pd.DataFrame) else as_numbers(X)
    validate_data(estimator, table, reset=fitting, skip_check_array=True)
    if fitting and len(table) == 1:
        raise InputError("X has 1 sample, from which nothing can be learnt")


def as_numbers(X: Data) -> Data:
    """A DataFrame stays one, and missing values stay in, so that errors can name the culprit."""
    return X if isinstance(X, pd.DataFrame) else check_array(X, ensure_all_finite=False)


def read_y(y: Data) -> tuple[Data, Data]:
    """Time and event, which follow the rows of X by position, as everywhere in scikit-learn."""
    if isinstance(y, pd.DataFrame) and {"time", "event"} <= set(y.columns):
        return y["time"].to_numpy(), y["event"].to_numpy()
    fields = y.dtype.names if isinstance(y, np.ndarray) else None
    flags = [name for name in fields or () if y.dtype[name].kind == "b"]
    if not (fields and len(fields) == 2 and len(flags) == 1):
        raise InputError(
            "y should be a 1d array of records with one boolean event and one time, as from "
            "scikit-survival's Surv.from_arrays, or a DataFrame with the columns time and event"
        )
    return y[next(name for name in fields if name not in flags)], y[flags[0]]


def by_position(values: Data) -> Data:
    return None if values is None else np.array(values)
