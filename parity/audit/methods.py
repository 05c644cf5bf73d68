"""The methods that can be audited, and how each of their outputs is compared."""

import inspect
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

import python_impl
from parity.audit.worker import read_outputs
from parity.comparison.compare import Scale
from python_impl.inputs.tables import Floats

# Plain arrays and scalars, under the names that `python_impl` gives them.
Arguments: TypeAlias = dict[str, Any]
Outputs: TypeAlias = dict[str, Floats]

# The methods that see only the order of one argument, and that argument.
RANKED = {"concordance_index": "risk", "roc_auc": "score"}
GRID_KEYWORDS = ("n_lambdas", "lambda_min_ratio")


@dataclass(frozen=True)
class Output:
    tolerance: str
    axes: str = ""
    """A letter for each axis: s for samples, g for genes, l for penalties, and - for another."""
    scale: Scale = "mixed"


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    outputs: Mapping[str, Output]
    """A bare array stands for the first."""

    @cached_property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        own = dict(inspect.signature(getattr(python_impl, self.name)).parameters)
        if own.pop("options", None):
            own = own | dict(inspect.signature(python_impl.fit_coxnet).parameters)
        own.pop("n_jobs", None)
        return own

    @cached_property
    def data(self) -> list[str]:
        """The arguments that every port must take, in order."""
        return [
            name
            for name, one in self._parameters.items()
            if one.default is one.empty and one.kind != one.KEYWORD_ONLY
        ]

    @cached_property
    def defaults(self) -> Arguments:
        return {
            name: one.default
            for name, one in self._parameters.items()
            if one.default is not one.empty
        }

    @property
    def keywords(self) -> list[str]:
        return [name for name in self._parameters if name not in self.data]

    @property
    def uses_glmnet(self) -> bool:
        return "lambdas" in self.defaults

    @property
    def form(self) -> str:
        """The signature and the outputs, for a message."""
        keywords = [
            f"{name}={self.defaults[name]!r}" if name in self.defaults else name
            for name in self.keywords
        ]
        parameters = ", ".join([*self.data, *(["*", *keywords] if keywords else [])])
        return f"def {self.name}({parameters}) -> any of {', '.join(self.outputs)}"

    def is_default(self, keyword: str, value: Any) -> bool:
        return keyword in self.defaults and np.array_equal(value, self.defaults[keyword])

    def result(self, arguments: Arguments) -> Any:
        """From `python_impl`, which stands in for R in experiments and in the search."""
        serial = {"n_jobs": 1} if "folds" in arguments or "outer_folds" in arguments else {}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return getattr(python_impl, self.name)(**arguments, **serial)

    def read(self, result: Any) -> Outputs:
        return read_outputs(result, list(self.outputs))

    def compute(self, arguments: Arguments) -> Outputs:
        return self.read(self.result(arguments))


def _each(tolerance: str, axes: str, names: str, scale: Scale = "mixed") -> dict[str, Output]:
    return dict.fromkeys(names.split(), Output(tolerance, axes, scale))


_OUTPUTS = {
    "fit_coxnet": _each("coefficient", "gl", "coef")
    | _each("grid", "l", "lambdas", "relative")
    | _each("deviance", "l", "deviance_ratio"),
    "cv_coxnet": _each("deviance", "l", "cv_mean cv_se")
    | _each("grid", "l", "lambdas", "relative")
    | _each("grid", "", "lambda_min lambda_1se", "relative"),
    "nested_cv_coxnet": _each("risk", "s", "risk")
    | _each("grid", "-", "chosen_lambda", "relative")
    | _each("exact", "s", "folds", "absolute"),
    "fit_cox": _each("cox", "g", "coef se")
    | _each("cox", "g", "p_value", "log")
    | _each("cox", "", "log_likelihood null_log_likelihood"),
    "fit_cox_tgdr": _each("tgdr", "g-", "coef"),
    "cv_cox_tgdr": _each("tgdr", "g-", "coef")
    | _each("tgdr", "-", "cv_mean tau")
    | _each("exact", "", "steps", "absolute"),
    "cox_filter": _each("cox_filter", "g-", "p_value adjusted_p", "log")
    | _each("cox_filter", "g-", "coef se")
    | _each("exact", "g-", "selected", "absolute"),
    "nearest_neighbor_survival": _each("metric", "s", "predicted similarity")
    | _each("metric", "", "mean_absolute_difference correlation"),
    "random_patient_survival": _each("exact", "s", "predicted")
    | _each("metric", "", "expected_difference"),
    "median_patient_survival": _each("metric", "s", "predicted")
    | _each("metric", "", "mean_absolute_difference"),
    "sample_similarity": _each("metric", "ss", "similarity"),
    "voom": _each("voom", "sg", "log_cpm") | _each("voom", "sg", "weights", "relative"),
    "moderated_t": _each("moderated_t", "g", "t log_fc mean_expression")
    | _each("moderated_t", "g", "p_value adjusted_p", "log")
    | _each("moderated_t", "", "prior_df prior_variance", "relative"),
    "tmm_factors": _each("preprocessing", "s", "factors"),
    "quantile_normalize": _each("preprocessing", "sg", "normalized"),
    "scale_genes": _each("preprocessing", "sg", "scaled"),
    "integrative_correlation": _each("integrative_correlation", "g", "correlation", "absolute"),
    "logrank_test": _each("metric", "", "statistic degrees_of_freedom")
    | _each("metric", "", "p_value", "log")
    | _each("metric", "-", "observed expected"),
    "kaplan_meier": _each("metric", "-", "survival time at_risk events se lower upper")
    | _each("metric", "", "median"),
    "concordance_index": _each("metric", "", "concordance"),
    "roc_auc": _each("metric", "", "auc"),
}
METHODS = {name: Method(name, outputs) for name, outputs in _OUTPUTS.items()}
