"""Turn a job's plain arguments into the call that is timed. It runs in survparity's own process."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

import pandas as pd

import python_impl

Call = Callable[[], Any]

# For a function that takes a fit: what makes it, and which of the fit's arguments it takes too.
_FITTED_BY: dict[str, tuple[str, tuple[str, ...]]] = {
    "coxnet_coef": ("fit_coxnet", ()),
    "predict_coxnet": ("fit_coxnet", ("x",)),
    "coxnet_survival": ("fit_coxnet", ("x", "time", "event")),
    "cox_tgdr_risk": ("fit_cox_tgdr", ("x", "subtype")),
    "cox_filter_risk": ("cox_filter", ("x", "subtype")),
}
_prepared: list[Call] = []


def function_call(package: ModuleType, method: str, arguments: dict[str, Any]) -> Call:
    function = getattr(package, method)
    if method not in _FITTED_BY:
        return partial(function, **arguments)
    fitter, shared = _FITTED_BY[method]
    fit = getattr(python_impl, fitter)(**arguments)
    given = {name: arguments[name] for name in shared}
    if method == "coxnet_survival":
        given |= {"new_x": given["x"], "penalty": fit.lambdas[20:30].mean()}
    elif fitter == "fit_coxnet":
        given["lambdas"] = fit.lambdas[20:30].mean()
    return partial(function, fit, **given)


def estimator_call(name: str, arguments: dict[str, Any]) -> Call:
    """`fit` on a DataFrame with named genes, and what else it takes to do the function's work."""
    options = dict(arguments)
    x = pd.DataFrame(options.pop("counts" if name == "Voom" else "x"), copy=False)
    x.columns = "gene" + x.columns.astype(str)
    outcome = {key: options.pop(key) for key in ("time", "event") if key in options}
    y = pd.DataFrame({"event": True} | outcome) if outcome else None
    design = {"design": options.pop("design")} if name == "Voom" else {}
    if "subtype" in options:
        x["subtype"], options["subtype_column"] = options.pop("subtype"), "subtype"
    if "lambdas" in options:
        options["penalty"] = options.pop("lambdas")
    model = getattr(import_module("python_impl.estimators"), name)(**options)
    if name == "NearestNeighborSurvival":
        return lambda: model.fit(x, y).predict(x)
    return partial(
        model.fit_transform if name == "QuantileNormalizer" else model.fit, x, y, **design
    )


def prepare(method: str, estimator: str, **arguments: Any) -> None:
    _prepared[:] = [
        estimator_call(estimator, arguments)
        if estimator
        else function_call(python_impl, method, arguments)
    ]


def run() -> Any:
    return _prepared[0]()
