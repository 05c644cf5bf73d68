"""What is timed, at its usual size."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from parity.audit.methods import Arguments
from parity.bench.inputs import Inputs
from python_impl.inputs.tables import InputError

# By how much the samples and the genes are multiplied.
SIZES = {"small": (0.1, 0.1), "usual": (1, 1), "more-samples": (10, 1), "more-genes": (1, 10)}


@dataclass(frozen=True)
class Job:
    method: str
    arguments: Callable[[Inputs], Arguments]
    samples: int
    genes: int = 1
    options: Mapping[str, Any] = field(default_factory=dict)
    estimator: str = ""
    command: str = ""
    """What follows `survparity run` to do the same work."""
    censored: float = 0.3
    real: str = ""
    """The cohort of real.toml that is used in place of synthetic data, if it is there."""
    least: tuple[int, int] = (60, 80)
    """The size of the call that compiles and imports. No small size is below it."""
    with_peers: bool = True
    scales: bool = True
    """Whether it is also timed at other sizes."""

    @property
    def title(self) -> str:
        return ", ".join([self.method, *(f"{key}={value}" for key, value in self.options.items())])

    def shape(self, size: str) -> tuple[int, int]:
        """An axis of length 1 is one that the function does not have."""
        samples, genes = (
            max(round(usual * factor), min(usual, least)) if usual > 1 else 1
            for usual, factor, least in zip(
                (self.samples, self.genes), SIZES[size], self.least, strict=True
            )
        )
        return samples, genes

    def sizes(self, wanted: Sequence[str]) -> list[str]:
        return [
            size
            for size in SIZES
            if size in wanted
            and (size == "usual" or (self.scales and self.shape(size) != self.shape("usual")))
        ]


_fixed = partial(Job, scales=False)
_on_chips = partial(Job, least=(2, 20_000))
_WIDE = [
    _fixed("fit_coxnet", Inputs.survival, 153, 19_984, real="gbm"),
    _fixed("fit_coxnet", Inputs.survival, 994, 20_328, censored=0.6, real="lung"),
    _fixed("fit_coxnet", Inputs.survival, 430, 12_042, censored=0.0),
    Job("fit_coxnet", Inputs.survival, 169, 7_286),
]
_TGDR = {"tau": 0.9, "steps": 200}
_SPEARMAN = {"similarity": "spearman"}
# Under any other convention than the installed glmnet's, R's twin is not `cv.glmnet`.
_AS_GLMNET: dict[str, Any] = {"convention": "4.1-6"}
JOBS = [
    *_WIDE,
    _fixed("fit_coxnet", Inputs.survival, 430, 300),
    _fixed("fit_coxnet", Inputs.survival, 20_000, 200),
    *(replace(job, options={"alpha": a}, scales=False) for a in (0.5, 0.0) for job in _WIDE),
    Job("fit_coxnet", Inputs.survival, 169, 7_286, {"lambdas": 0.1}, "Coxnet", with_peers=False),
    _fixed("cv_coxnet", Inputs.survival, 153, 19_984, _AS_GLMNET, real="gbm"),
    Job(
        "cv_coxnet", Inputs.survival, 169, 7_286, _AS_GLMNET, estimator="CoxnetCV", command="coxnet"
    ),
    _fixed("nested_cv_coxnet", Inputs.survival, 169, 7_286, _AS_GLMNET),
    _fixed("nested_cv_coxnet", Inputs.survival, 417, 281, _AS_GLMNET, censored=0.0),
    Job(
        "nested_cv_coxnet",
        Inputs.survival,
        100,
        2_000,
        _AS_GLMNET | {"outer_folds": 3, "inner_folds": 3},
        command="nested-cv --outer-folds 3 --inner-folds 3",
    ),
    Job("coxnet_coef", Inputs.survival, 169, 7_286),
    Job("predict_coxnet", Inputs.survival, 169, 7_286),
    Job("coxnet_survival", Inputs.survival, 169, 7_286),
    Job("fit_cox", Inputs.survival, 1_000, 20, command="cox", least=(200, 20)),
    Job("fit_cox_tgdr", Inputs.subtypes, 169, 7_286, _TGDR, "CoxTgdr"),
    Job(
        "cv_cox_tgdr",
        Inputs.subtypes,
        169,
        7_286,
        estimator="CoxTgdrCV",
        command="tgdr --subtype subtype",
    ),
    Job("cox_tgdr_risk", Inputs.subtypes, 169, 7_286, _TGDR),
    Job("cox_filter", Inputs.subtypes, 169, 7_286, {}, "CoxFilter", "cox-filter --subtype subtype"),
    Job("cox_filter_risk", Inputs.subtypes, 169, 7_286),
    Job(
        "nearest_neighbor_survival",
        Inputs.neighbors,
        538,
        12_042,
        estimator="NearestNeighborSurvival",
        command="nearest-neighbor",
    ),
    _fixed("nearest_neighbor_survival", Inputs.neighbors, 538, 12_042, _SPEARMAN, with_peers=False),
    Job("sample_similarity", Inputs.matrix, 5, 12_042, {"similarity": "hoeffding"}),
    Job("random_patient_survival", Inputs.times, 538),
    Job("median_patient_survival", Inputs.times, 538),
    Job("prediction_accuracy", Inputs.predictions, 538),
    _fixed("voom", Inputs.counts, 977, 20_000),
    Job("voom", Inputs.counts, 150, 20_000, estimator="Voom", command="voom --design arm"),
    _fixed("moderated_t", Inputs.weighted, 977, 20_000, with_peers=False),
    Job("moderated_t", Inputs.weighted, 150, 20_000),
    Job("tmm_factors", Inputs.libraries, 150, 20_000, command="tmm"),
    Job(
        "quantile_normalize",
        Inputs.matrix,
        181,
        54_675,
        estimator="QuantileNormalizer",
        command="quantile-normalize",
    ),
    Job("collapse_probes", Inputs.probes, 181, 54_675),
    Job("scale_genes", Inputs.matrix, 181, 16_363),
    Job("integrative_correlation", Inputs.studies, 294, 16_363, command="integrative-correlation"),
    Job("integrative_filter", Inputs.correlations, 1, 16_363),
    _on_chips("rma", Inputs.arrays, 6, 204_800, command="rma"),
    _on_chips("gcrma", Inputs.arrays, 6, 204_800, command="gcrma"),
    _on_chips("gcrma_background", Inputs.probe_pairs, 6, 204_800),
    _on_chips("summarize_probes", Inputs.probe_sets, 6, 204_800),
    _on_chips("probe_affinities", Inputs.sequences, 1, 204_800),
    _on_chips("read_cel", Inputs.cel_file, 1, 204_800),
    _on_chips("read_chip_layout", Inputs.layout_file, 1, 204_800),
    Job("loess", Inputs.scatter, 1, 5_000),
    Job("running_median", Inputs.series, 1, 204_800),
    Job("concordance_index", Inputs.risks, 1_000),
    Job("logrank_test", Inputs.groups, 1_000, command="kaplan-meier --group group"),
    Job("kaplan_meier", Inputs.outcome, 1_000),
    Job("roc_auc", Inputs.scores, 1_000),
    Job("evaluate_risk", Inputs.risks, 1_000),
    # Some peers compare every pair, which at this size would take hours.
    _fixed("concordance_index", Inputs.risks, 1_000_000, with_peers=False),
    _fixed("logrank_test", Inputs.groups, 1_000_000, with_peers=False),
]


def choose_jobs(methods: Sequence[str], sizes: Sequence[str]) -> list[tuple[Job, str]]:
    known = list(dict.fromkeys(job.method for job in JOBS))
    if unknown := [method for method in methods if method not in known]:
        raise InputError(f"'{unknown[0]}' has no benchmark. Choose from {', '.join(known)}")
    jobs = [job for method in known for job in JOBS if job.method == method]
    jobs = [job for job in jobs if job.method in (methods or known)]
    if chosen := [(job, size) for job in jobs for size in job.sizes(sizes)]:
        return chosen
    raise InputError(f"{methods[0]} is not timed at that size")
