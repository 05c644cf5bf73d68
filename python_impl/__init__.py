"""Survival-genomics methods in Python. Samples are rows everywhere."""

from python_impl.accuracy import prediction_accuracy
from python_impl.affymetrix.affinity import probe_affinities
from python_impl.affymetrix.cel import read_cel
from python_impl.affymetrix.gcrma import gcrma
from python_impl.affymetrix.gcrma_background import gcrma_background
from python_impl.affymetrix.layout import read_chip_layout
from python_impl.affymetrix.rma import rma
from python_impl.affymetrix.summarize import summarize_probes
from python_impl.auc import roc_auc
from python_impl.collapse_probes import collapse_probes
from python_impl.concordance import concordance_index
from python_impl.cox import fit_cox
from python_impl.cox_filter import cox_filter, cox_filter_risk
from python_impl.coxnet import fit_coxnet
from python_impl.coxnet_cv import cv_coxnet
from python_impl.coxnet_predict import coxnet_coef, predict_coxnet
from python_impl.coxnet_survival import coxnet_survival
from python_impl.evaluate_risk import evaluate_risk
from python_impl.inputs.tables import InputError
from python_impl.integrative_correlation import integrative_correlation, integrative_filter
from python_impl.kaplan_meier import kaplan_meier
from python_impl.loess import loess
from python_impl.logrank import logrank_test
from python_impl.moderated_t import moderated_t
from python_impl.nearest_neighbor import nearest_neighbor_survival
from python_impl.nested_cv import nested_cv_coxnet
from python_impl.quantile_normalize import quantile_normalize
from python_impl.random_patient import median_patient_survival, random_patient_survival
from python_impl.results import ConvergenceError
from python_impl.running_median import running_median
from python_impl.scale_genes import scale_genes
from python_impl.similarity import sample_similarity
from python_impl.tgdr import cox_tgdr_risk, fit_cox_tgdr
from python_impl.tgdr_cv import cv_cox_tgdr
from python_impl.tmm import tmm_factors
from python_impl.voom import voom

__all__ = [
    "ConvergenceError",
    "InputError",
    "collapse_probes",
    "concordance_index",
    "cox_filter",
    "cox_filter_risk",
    "cox_tgdr_risk",
    "coxnet_coef",
    "coxnet_survival",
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
    "voom",
]
