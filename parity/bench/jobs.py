"""What is timed, at its usual size."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from parity.audit.methods import Arguments
from parity.bench.inputs import Inputs
from python_impl.inputs.tables import InputError


@dataclass(frozen=True)
class Job:
    method: str
    arguments: Callable[[Inputs], Arguments]
    samples: int
    genes: int = 1
    options: Mapping[str, Any] = field(default_factory=dict)
    censored: float = 0.3
    real: str = ""
    """The cohort of real.toml that is used in place of synthetic data, if it is there."""
    warm_up: tuple[int, int] = (60, 80)
    """The size of the call that compiles and imports."""
    with_peers: bool = True
    scales: bool = True
    """Whether it is also timed at other sizes."""

    @property
    def title(self) -> str:
        return ", ".join([self.method, *(f"{key}={value}" for key, value in self.options.items())])

    def resized(self, samples: float, genes: float) -> "Job":
        return replace(
            self,
            samples=max(round(self.samples * samples), min(self.samples, 60)),
            genes=max(round(self.genes * genes), min(self.genes, 20)) if self.genes > 1 else 1,
            real="",
        )


_GBM = Job("fit_coxnet", Inputs.survival, 153, 19_984, real="gbm", scales=False)
_WIDE = [
    _GBM,
    replace(_GBM, samples=994, genes=20_328, censored=0.6, real="lung"),
    replace(_GBM, samples=430, genes=12_042, censored=0.0, real=""),
    replace(_GBM, samples=169, genes=7_286, real="", scales=True),
]
_NEIGHBORS = Job("nearest_neighbor_survival", Inputs.neighbors, 538, 12_042)
JOBS = [
    *_WIDE,
    Job("fit_coxnet", Inputs.survival, 430, 300, scales=False),
    Job("fit_coxnet", Inputs.survival, 20_000, 200, scales=False),
    *(replace(job, options={"alpha": a}, scales=False) for a in (0.5, 0.0) for job in _WIDE),
    replace(_GBM, method="cv_coxnet"),
    Job("cv_coxnet", Inputs.survival, 169, 7_286),
    Job("nested_cv_coxnet", Inputs.survival, 169, 7_286, scales=False),
    Job("nested_cv_coxnet", Inputs.survival, 417, 281, censored=0.0, scales=False),
    Job("fit_cox", Inputs.survival, 1_000, 20),
    Job("fit_cox_tgdr", Inputs.subtypes, 169, 7_286, {"tau": 0.9, "steps": 200}),
    Job("cv_cox_tgdr", Inputs.subtypes, 169, 7_286, scales=False),
    Job("cox_filter", Inputs.subtypes, 169, 7_286),
    _NEIGHBORS,
    replace(_NEIGHBORS, options={"similarity": "spearman"}),
    Job("sample_similarity", Inputs.matrix, 5, 12_042, {"similarity": "hoeffding"}, scales=False),
    Job("random_patient_survival", Inputs.times, 538),
    Job("median_patient_survival", Inputs.times, 538),
    Job("voom", Inputs.counts, 977, 20_000),
    Job("moderated_t", Inputs.weighted, 977, 20_000),
    Job("tmm_factors", Inputs.libraries, 977, 20_000),
    Job("quantile_normalize", Inputs.matrix, 181, 54_675),
    Job("collapse_probes", Inputs.probes, 181, 54_675),
    Job("scale_genes", Inputs.matrix, 181, 16_363),
    Job("integrative_correlation", Inputs.studies, 294, 16_363),
    Job("rma", Inputs.arrays, 6, 204_800, warm_up=(2, 20_000), scales=False),
    Job("gcrma", Inputs.arrays, 6, 204_800, warm_up=(2, 20_000), scales=False),
    Job("concordance_index", Inputs.risks, 1_000),
    Job("logrank_test", Inputs.groups, 1_000),
    Job("kaplan_meier", Inputs.outcome, 1_000),
    Job("roc_auc", Inputs.scores, 1_000),
    Job("evaluate_risk", Inputs.risks, 1_000),
    # Some peers compare every pair, which at this size would take hours.
    Job("concordance_index", Inputs.risks, 1_000_000, with_peers=False, scales=False),
    Job("logrank_test", Inputs.groups, 1_000_000, with_peers=False, scales=False),
]
# By how much the samples and the genes are multiplied.
SIZES = {"small": (0.1, 0.1), "usual": (1, 1), "more-samples": (10, 1), "more-genes": (1, 10)}


def choose_jobs(methods: Sequence[str], sizes: Sequence[str]) -> list[Job]:
    known = list(dict.fromkeys(job.method for job in JOBS))
    if unknown := [method for method in methods if method not in known]:
        raise InputError(f"'{unknown[0]}' has no benchmark. Choose from {', '.join(known)}")
    jobs = [job for size in dict.fromkeys(sizes) for job in _jobs_at(size)]
    if chosen := [job for job in jobs if job.method in (methods or known)]:
        return sorted(chosen, key=lambda job: known.index(job.method))
    raise InputError(f"{methods[0]} is not timed at that size")


def _jobs_at(size: str) -> list[Job]:
    if size == "usual":
        return JOBS
    resized = ((job, job.resized(*SIZES[size])) for job in JOBS if job.scales)
    return [new for old, new in resized if (new.samples, new.genes) != (old.samples, old.genes)]
