"""The same functions as `python_impl`, computed by R."""

from r_reference.auc import roc_auc
from r_reference.bridge.live import LiveR
from r_reference.calls import RError, RUnavailableError, RWarning
from r_reference.concordance import concordance_index
from r_reference.cox import fit_cox
from r_reference.coxnet import GlmnetControl, fit_coxnet, use_glmnet
from r_reference.coxnet_cv import cv_coxnet
from r_reference.engines import current_engine, use_engine
from r_reference.kaplan_meier import kaplan_meier
from r_reference.logrank import logrank_test
from r_reference.voom import voom

__all__ = [
    "GlmnetControl",
    "LiveR",
    "RError",
    "RUnavailableError",
    "RWarning",
    "concordance_index",
    "current_engine",
    "cv_coxnet",
    "fit_cox",
    "fit_coxnet",
    "kaplan_meier",
    "logrank_test",
    "roc_auc",
    "use_engine",
    "use_glmnet",
    "voom",
]
