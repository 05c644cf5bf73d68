"""The methods for subtypes. The subtype is a column of X, so that it follows samples into folds."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted

from python_impl.cox_filter import cox_filter
from python_impl.estimators.base import (
    RiskModel,
    SurvivalEstimator,
    as_numbers,
    check_features,
    read_y,
)
from python_impl.inputs.tables import Data, Flags, Floats, InputError
from python_impl.inputs.tgdr import STEPS, TAUS
from python_impl.tgdr import cox_tgdr_risk, fit_cox_tgdr
from python_impl.tgdr_cv import cv_cox_tgdr


class _FittedTgdr(RiskModel):
    def predict(self, X: Data) -> Floats:
        """Each sample's risk under its own subtype's coefficients."""
        x, subtype = _split(self, X, fitting=False)
        return np.asarray(cox_tgdr_risk(self.fit_, x, subtype))

    def _fit_by(self, function: Any, X: Data, y: Data) -> Self:
        x, subtype = _split(self, X, fitting=True)
        options = self.get_params()
        del options["subtype_column"]
        self.fit_ = function(x, *read_y(y), subtype=subtype, **options)
        self.coef_ = np.asarray(self.fit_.coef)
        return self


class CoxTgdr(_FittedTgdr):
    """`fit_cox_tgdr`. It learns `coef_` (genes × subtypes) and the whole result, `fit_`."""

    def __init__(
        self,
        tau: Data = 0.9,
        steps: int = 100,
        *,
        subtype_column: str | None = None,
        step_size: Data = None,
        standardize: bool = True,
        risk_sets: str = "within",
    ) -> None:
        self.tau = tau
        self.steps = steps
        self.subtype_column = subtype_column
        self.step_size = step_size
        self.standardize = standardize
        self.risk_sets = risk_sets

    def fit(self, X: Data, y: Data) -> Self:
        return self._fit_by(fit_cox_tgdr, X, y)


class CoxTgdrCV(_FittedTgdr):
    """`cv_cox_tgdr`. It learns `coef_` (genes × subtypes) and the whole result, `fit_`."""

    def __init__(
        self,
        *,
        subtype_column: str | None = None,
        taus: Data = TAUS,
        steps: int = STEPS,
        max_steps: int | None = None,
        step_size: Data = None,
        standardize: bool = True,
        risk_sets: str = "within",
        folds: Data = 5,
        seed: int = 1,
        n_jobs: int = -1,
    ) -> None:
        self.subtype_column = subtype_column
        self.taus = taus
        self.steps = steps
        self.max_steps = max_steps
        self.step_size = step_size
        self.standardize = standardize
        self.risk_sets = risk_sets
        self.folds = folds
        self.seed = seed
        self.n_jobs = n_jobs

    def fit(self, X: Data, y: Data) -> Self:
        return self._fit_by(cv_cox_tgdr, X, y)


class CoxFilter(SelectorMixin, SurvivalEstimator):
    """Keeps the genes that `cox_filter` selects in any subtype, and the subtype's column."""

    def __init__(self, fdr: float = 0.05, *, subtype_column: str | None = None) -> None:
        self.fdr = fdr
        self.subtype_column = subtype_column

    def fit(self, X: Data, y: Data) -> Self:
        x, subtype = _split(self, X, fitting=True)
        subtype = np.full(len(x), "all") if subtype is None else subtype
        self.fit_ = cox_filter(x, *read_y(y), subtype, fdr=self.fdr)
        self.support_ = np.asarray(np.any(self.fit_.selected, axis=1))
        if self.subtype_column is not None:
            self.support_ = np.insert(self.support_, X.columns.get_loc(self.subtype_column), True)
        return self

    def _get_support_mask(self) -> Flags:
        check_is_fitted(self)
        return self.support_


def _split(estimator: Any, X: Data, *, fitting: bool) -> tuple[Data, Data]:
    """The genes, and the subtypes if there are any."""
    column = estimator.subtype_column
    if column is not None and not (isinstance(X, pd.DataFrame) and column in X.columns):
        raise InputError(
            f"X must be a DataFrame with the subtype_column '{column}'. "
            "In a Pipeline, call set_output(transform='pandas')"
        )
    check_features(estimator, X, fitting=fitting)
    return (as_numbers(X), None) if column is None else (X.drop(columns=column), X[column])
