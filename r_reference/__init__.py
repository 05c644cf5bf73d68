"""The same functions as `python_impl`, computed by R."""

from r_reference.bridge.live import LiveR
from r_reference.calls import RError, RUnavailableError, RWarning
from r_reference.coxnet import GlmnetControl, fit_coxnet, use_glmnet
from r_reference.coxnet_cv import cv_coxnet
from r_reference.engines import current_engine, use_engine

__all__ = [
    "GlmnetControl",
    "LiveR",
    "RError",
    "RUnavailableError",
    "RWarning",
    "current_engine",
    "cv_coxnet",
    "fit_coxnet",
    "use_engine",
    "use_glmnet",
]
