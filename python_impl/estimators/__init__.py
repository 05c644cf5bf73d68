"""The methods as scikit-learn estimators."""

from python_impl.estimators.coxnet import Coxnet, CoxnetCV
from python_impl.estimators.nearest_neighbor import NearestNeighborSurvival
from python_impl.estimators.subtypes import CoxFilter, CoxTgdr, CoxTgdrCV
from python_impl.estimators.transformers import QuantileNormalizer, Voom

__all__ = [
    "CoxFilter",
    "CoxTgdr",
    "CoxTgdrCV",
    "Coxnet",
    "CoxnetCV",
    "NearestNeighborSurvival",
    "QuantileNormalizer",
    "Voom",
]
