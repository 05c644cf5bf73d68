"""Coxnet at one penalty, which is given or chosen by cross-validation."""

from dataclasses import replace
from typing import Self

import numpy as np

from python_impl.coxnet import fit_coxnet
from python_impl.coxnet_cv import cv_coxnet
from python_impl.coxnet_predict import predict_coxnet
from python_impl.coxnet_survival import coxnet_survival
from python_impl.estimators.base import RiskModel, by_position, read_x, read_y
from python_impl.inputs.nested_cv import CHOICES
from python_impl.inputs.tables import Data, Floats, InputError, read_choice
from python_impl.results import CoxnetPath, SurvivalCurves


class _FittedCoxnet(RiskModel):
    def predict(self, X: Data) -> Floats:
        """The linear predictor."""
        x = read_x(self, X, fitting=False)
        return np.asarray(predict_coxnet(self.path_, x, lambdas=self.penalty_))

    def predict_survival(self, X: Data, times: Data = None) -> SurvivalCurves:
        """Survival curves as from `coxnet_survival`, with a row for each row of X."""
        risk = self.predict(X)
        # The baseline hazard needs only the risk of each training sample, not its genes.
        on_risk = replace(self.path_, coef=np.ones((1, self.path_.lambdas.size)))
        known_risk, time, event, weights = self._training
        return coxnet_survival(
            on_risk,
            known_risk,
            time,
            event,
            risk,
            penalty=self.penalty_,
            times=times,
            weights=weights,
        )

    def _keep(self, path: CoxnetPath, penalty: float, x: Data, y: Data, weights: Data) -> Self:
        self.path_, self.penalty_ = path, penalty
        self.coef_ = np.asarray(path.coef)[:, path.lambdas == penalty][:, 0]
        risk = np.asarray(predict_coxnet(path, x, lambdas=penalty))
        time, event = map(by_position, read_y(y))
        self._training = risk, time, event, weights
        return self


class Coxnet(_FittedCoxnet):
    """`fit_coxnet` at the one λ that is `penalty`. It learns `coef_`."""

    def __init__(
        self,
        penalty: float = 0.1,
        *,
        alpha: float = 1.0,
        ties: str = "breslow",
        standardize: bool = True,
        penalty_factor: Data = None,
    ) -> None:
        self.penalty = penalty
        self.alpha = alpha
        self.ties = ties
        self.standardize = standardize
        self.penalty_factor = penalty_factor

    def fit(self, X: Data, y: Data, sample_weight: Data = None) -> Self:
        x, weights, options = (
            read_x(self, X, fitting=True),
            by_position(sample_weight),
            self.get_params(),
        )
        if np.ndim(penalty := options.pop("penalty")):
            raise InputError("penalty must be one number. For a path, use CoxnetCV or fit_coxnet")
        path = fit_coxnet(x, *read_y(y), lambdas=penalty, weights=weights, **options)
        return self._keep(path, path.lambdas[0], x, y, weights)


class CoxnetCV(_FittedCoxnet):
    """`cv_coxnet`, at the penalty that it chooses. It learns `coef_`, `penalty_` and `cv_`."""

    def __init__(
        self,
        *,
        alpha: float = 1.0,
        choose: str = "min",
        folds: Data = 10,
        seed: int = 1,
        measure: str = "deviance",
        convention: str = "current",
        lambdas: Data = None,
        n_lambdas: int = 100,
        lambda_min_ratio: float | None = None,
        ties: str = "breslow",
        standardize: bool = True,
        penalty_factor: Data = None,
        n_jobs: int = -1,
    ) -> None:
        self.alpha = alpha
        self.choose = choose
        self.folds = folds
        self.seed = seed
        self.measure = measure
        self.convention = convention
        self.lambdas = lambdas
        self.n_lambdas = n_lambdas
        self.lambda_min_ratio = lambda_min_ratio
        self.ties = ties
        self.standardize = standardize
        self.penalty_factor = penalty_factor
        self.n_jobs = n_jobs

    def fit(self, X: Data, y: Data, sample_weight: Data = None, patient: Data = None) -> Self:
        x, weights, options = (
            read_x(self, X, fitting=True),
            by_position(sample_weight),
            self.get_params(),
        )
        choose = read_choice(options.pop("choose"), "choose", CHOICES)
        self.cv_ = cv_coxnet(
            x, *read_y(y), weights=weights, patient=by_position(patient), **options
        )
        penalty = self.cv_.lambda_min if choose == "min" else self.cv_.lambda_1se
        return self._keep(self.cv_.path, penalty, x, y, weights)
