"""The same functions as `python_impl`, computed by R."""

from r_reference.accuracy import prediction_accuracy
from r_reference.affymetrix_files import read_cel, read_chip_layout
from r_reference.auc import roc_auc
from r_reference.bridge.live import LiveR
from r_reference.calls import RError, RUnavailableError, RWarning
from r_reference.collapse_probes import collapse_probes
from r_reference.concordance import concordance_index
from r_reference.cox import fit_cox
from r_reference.cox_filter import cox_filter, cox_filter_risk
from r_reference.coxnet import GlmnetControl, fit_coxnet, use_glmnet
from r_reference.coxnet_cv import cv_coxnet
from r_reference.coxnet_predict import coxnet_coef, predict_coxnet
from r_reference.coxnet_survival import coxnet_survival
from r_reference.engines import current_engine, use_engine
from r_reference.evaluate_risk import evaluate_risk
from r_reference.gcrma import gcrma, gcrma_background, probe_affinities
from r_reference.integrative_correlation import integrative_correlation, integrative_filter
from r_reference.kaplan_meier import kaplan_meier
from r_reference.logrank import logrank_test
from r_reference.moderated_t import moderated_t
from r_reference.nearest_neighbor import nearest_neighbor_survival
from r_reference.nested_cv import nested_cv_coxnet
from r_reference.quantile_normalize import quantile_normalize
from r_reference.random_patient import median_patient_survival, random_patient_survival
from r_reference.rma import rma, summarize_probes
from r_reference.scale_genes import scale_genes
from r_reference.similarity import sample_similarity
from r_reference.smoothers import loess, running_median
from r_reference.tgdr import cox_tgdr_risk, fit_cox_tgdr
from r_reference.tgdr_cv import cv_cox_tgdr
from r_reference.tmm import tmm_factors
from r_reference.voom import voom

__all__ = [
    "GlmnetControl",
    "LiveR",
    "RError",
    "RUnavailableError",
    "RWarning",
    "collapse_probes",
    "concordance_index",
    "cox_filter",
    "cox_filter_risk",
    "cox_tgdr_risk",
    "coxnet_coef",
    "coxnet_survival",
    "current_engine",
    "cv_cox_tgdr",
    "cv_coxnet",
    "evaluate_risk",
    "fit_cox",
    "fit_cox_tgdr",
    "fit_coxnet",
    "gcrma",
    "gcrma_background",
    "integrative_correlation",
    "integrative_filter",
    "kaplan_meier",
    "loess",
    "logrank_test",
    "median_patient_survival",
    "moderated_t",
    "nearest_neighbor_survival",
    "nested_cv_coxnet",
    "predict_coxnet",
    "prediction_accuracy",
    "probe_affinities",
    "quantile_normalize",
    "random_patient_survival",
    "read_cel",
    "read_chip_layout",
    "rma",
    "roc_auc",
    "running_median",
    "sample_similarity",
    "scale_genes",
    "summarize_probes",
    "tmm_factors",
    "use_engine",
    "use_glmnet",
    "voom",
]
