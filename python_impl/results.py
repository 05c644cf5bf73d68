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
class CoxnetCV(Result):
    """A cross-validation curve, the penalties that it chooses, and the fit to all samples."""

    lambdas: Floats
    cv_mean: Floats
    cv_se: Floats
    lambda_min: float
    """The largest penalty with the best score."""
    lambda_1se: float
    """The largest penalty within one standard error of the best score."""
    folds: Data
    """Each sample's fold. Drawn folds are numbered from 1, as in R."""
    path: CoxnetPath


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
