"""Survival-genomics methods in Python. Samples are rows everywhere."""

from python_impl.auc import roc_auc
from python_impl.concordance import concordance_index
from python_impl.cox import fit_cox
from python_impl.coxnet import fit_coxnet
from python_impl.coxnet_cv import cv_coxnet
from python_impl.inputs.tables import InputError
from python_impl.kaplan_meier import kaplan_meier
from python_impl.logrank import logrank_test
from python_impl.results import ConvergenceError
from python_impl.voom import voom

__all__ = [
    "ConvergenceError",
    "InputError",
    "concordance_index",
    "cv_coxnet",
    "fit_cox",
    "fit_coxnet",
    "kaplan_meier",
    "logrank_test",
    "roc_auc",
    "voom",
]
