"""What the methods return. Both backends fill the same frozen records."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from python_impl.inputs.tables import Data, Floats, Integers


class ConvergenceError(ValueError):
    """The optimum was not reached, or does not exist. No partial result is returned."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    """A result from R carries the versions that made it, and any warnings that R gave."""

    versions: Mapping[str, str] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class CoxnetPath(Result):
    """Penalised Cox fits along descending penalties."""

    lambdas: Floats
    coef: Data
    """Genes × lambdas, on the original scale."""
    deviance_ratio: Floats
    """The share of the null deviance explained at each penalty."""
    kkt_violation: Floats | None = None
    """How far each fit is from optimal, as a share of its penalty. R does not report it."""


@dataclass(frozen=True, kw_only=True, eq=False)
class CVCurve(Result):
    """A cross-validation curve and the penalties that it chooses."""

    lambdas: Floats
    cv_mean: Floats
    cv_se: Floats
    lambda_min: float
    """The largest penalty with the best score."""
    lambda_1se: float
    """The largest penalty within one standard error of the best score."""
    folds: Data
    """Each sample's fold. Drawn folds are numbered from 1, as in R."""


@dataclass(frozen=True, kw_only=True, eq=False)
class CoxnetCV(CVCurve):
    """A cross-validation curve with the fit to all samples."""

    path: CoxnetPath


@dataclass(frozen=True, kw_only=True, eq=False)
class NestedCV(Result):
    """Out-of-fold predictions and their scores. Per-fold values are Series over the outer folds."""

    risk: Data
    """The linear predictor, less its mean over the samples that the fold trained on."""
    folds: Data
    inner: Mapping[Data, CVCurve]
    """By outer fold. In each curve's `folds`, the samples that were held out have 0."""
    chosen_lambda: Data
    coef: Data
    """Genes × outer folds, on the original scale. A fold selects the genes that are not zero."""
    selection_count: Data
    """For each gene, the number of outer folds that select it."""
    empty_folds: int
    """The number of outer folds that select no gene."""
    fold_correlation: Data
    """Pearson's, of time with exp(risk). NaN if the fold is empty, or if either is constant."""
    mean_correlation: float
    """Over the folds that have a correlation."""
    mean_correlation_with_zeros: float
    """Over those, and the empty folds counted as 0."""
    pooled_correlation: float
    fold_concordance: Data
    """NaN if the fold has no comparable pair."""
    pooled_concordance: float


@dataclass(frozen=True, kw_only=True, eq=False)
class SurvivalCurves(Result):
    """Samples × `time`. The curves are steps, which fall at the time of an event."""

    time: Floats
    survival: Data
    cumulative_hazard: Data


@dataclass(frozen=True, kw_only=True, eq=False)
class CoxFit(Result):
    """An unpenalised Cox model. A gene that is constant or collinear has NaN throughout."""

    coef: Data
    se: Data
    p_value: Data
    """Two-sided Wald test."""
    log_likelihood: float
    null_log_likelihood: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Voom(Result):
    """Log-CPM values with their precision weights, and the trend that gave the weights."""

    log_cpm: Data
    """Samples × genes."""
    weights: Data
    """Samples × genes."""
    library_size: Data
    mean_log_count: Floats
    """The trend's points, one for each gene that is not all zero. Empty without replication."""
    sqrt_sd: Floats
    trend_x: Floats
    """The lowess curve through those points, in ascending x."""
    trend_y: Floats


@dataclass(frozen=True, kw_only=True, eq=False)
class LogrankTest(Result):
    """Observed and expected events are Series over the sorted groups."""

    statistic: float
    p_value: float
    degrees_of_freedom: int
    observed: Data
    expected: Data


@dataclass(frozen=True, kw_only=True, eq=False)
class KaplanMeier(Result):
    """The product-limit estimate at each distinct time, with Greenwood's error."""

    time: Floats
    at_risk: Integers
    events: Integers
    censored: Integers
    survival: Floats
    se: Floats
    """Standard error of `survival`. NaN once the curve has reached 0, as are the limits."""
    lower: Floats
    """Confidence limits, symmetric on the log scale."""
    upper: Floats
    median: float
    """NaN if the curve never falls to one half."""


@dataclass(frozen=True, kw_only=True, eq=False)
class ModeratedT(Result):
    """Genes ranked by a moderated t-test, and the prior that their variances were drawn to."""

    table: Data
    """Largest |t| first: log_fc, mean_expression, t, p_value and adjusted_p, by gene."""
    residual_df: int
    prior_df: float
    """Infinite if the genes' variances differ no more than chance would make them."""
    prior_variance: float


@dataclass(frozen=True, kw_only=True, eq=False)
class CoxFilter(Result):
    """One Cox model a gene. Tables are genes × `subtypes`, which are sorted."""

    subtypes: Data
    coef: Data
    """The log hazard ratio within each subtype, on the original scale."""
    se: Data
    p_value: Data
    """Two-sided Wald test."""
    adjusted_p: Data
    """Benjamini-Hochberg within each subtype, over the genes that have not diverged."""
    selected: Data
    difference_p_value: Data
    """For each gene, the Wald test that all subtypes share a coefficient. NaN with one subtype."""
    difference_adjusted_p: Data
    diverged: Data
    """For each gene, whether it has no finite estimate. Its statistics are then NaN."""
    score_coef: Data
    """The risk score's coefficients: 0 unless selected."""
    center: Data
    """Each gene's mean, which the risk score subtracts."""


@dataclass(frozen=True, kw_only=True, eq=False)
class RiskEvaluation(Result):
    """How a risk score fares. `cut`, the AUC and `concordance` are Series over sorted subtypes."""

    high_risk: Data
    """For each sample, whether its score is above its subtype's cut."""
    cut: Data
    accuracy_ignoring_censoring: float
    """The share of all samples for which "at high risk" agrees with "had the event"."""
    auc_ignoring_censoring: Data
    """Of the score against the event flag. NaN if all or none of a subtype had the event."""
    concordance: Data
    """Harrell's C-index. NaN if a subtype has no comparable pair."""
    logrank_p: float
    """High against low risk, two-sided. It is 1 if the groups cannot be compared."""
    stratified_logrank_p: float
    """The same within subtypes, so that their own difference in survival does not count."""
    logrank_is_valid: bool
    """False on the training set, where the groups were made from the outcome that tests them."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Accuracy(Result):
    """Predicted against observed times, with Pearson's correlation and its two-sided t test."""

    mean_absolute_difference: float
    correlation: float
    p_value: float


@dataclass(frozen=True, kw_only=True, eq=False)
class NearestNeighbor(Accuracy):
    """Each sample's time as predicted by the most similar sample of another patient."""

    predicted: Data
    neighbor: Data
    """That sample's label, or without labels its position."""
    neighbor_position: Integers
    """From 0. Neighbours do not depend on the times, so these serve for any outcome."""
    similarity: Data


@dataclass(frozen=True, kw_only=True, eq=False)
class Baseline(Result):
    """Each sample's time as predicted from other patients' times alone."""

    predicted: Data
    mean_absolute_difference: float


@dataclass(frozen=True, kw_only=True, eq=False)
class RandomPatient(Baseline):
    """`predicted` is of the first repeat. `mean_absolute_difference` is the mean over all."""

    draws: Data
    """Samples × repeats: the position, from 0, of the sample drawn."""
    repeat_differences: Floats
    """The mean absolute difference of each repeat."""
    expected_difference: float
    """The exact expectation of the mean absolute difference."""


@dataclass(frozen=True, kw_only=True, eq=False)
class TgdrFit(Result):
    """A Cox TGDR model. `tau` and `step_size` are Series over the subtypes."""

    coef: Data
    """Genes × subtypes, on the original scale."""
    subtypes: Data
    """Sorted. Without subtypes there is one, "all"."""
    tau: Data
    steps: int
    step_size: Data
    center: Data
    """Each gene's training mean."""
    scale: Data
    """What each gene was divided by: its training SD, or 1 if it is constant or was not scaled."""


@dataclass(frozen=True, kw_only=True, eq=False)
class TgdrCV(TgdrFit):
    """The fit to all samples at the τ and step count that cross-validation chose."""

    cv_mean: Floats
    """The score of the chosen τ after 0, 1, 2, … updates. Lower is better."""
    curves: Floats
    """Updates × curves. `cv_mean` is the sum of the chosen curves; one ruled out is NaN."""
    candidates: Data
    """A table with a row for each subtype of each curve: curve, subtype, tau, step_size, stable,
    chosen."""
    capped: bool
    """The best score is at `max_steps`, so a better one may lie beyond."""
    folds: Data
    """Each sample's fold. Drawn folds are numbered from 1."""
