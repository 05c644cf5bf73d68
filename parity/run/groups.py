"""Survival by group: Kaplan-Meier curves with the log-rank test, and a model's risk groups."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from parity.backend import Backend
from parity.checks import kaplan_meier as curve_check
from parity.checks import logrank as logrank_check
from parity.cohorts import Cohort
from parity.comparison.evidence import Plot
from parity.comparison.trial import Case
from parity.report.document import count, number
from parity.run.findings import Findings, Scope
from parity.run.page import excerpt
from parity.run.plots import survival_plot
from python_impl.inputs.tables import InputError
from python_impl.results import KaplanMeier

NO_TEST = (
    "The risk groups were made from the outcome of these same patients, so their curves part even "
    "on noise. They are no test of the model, and no p-value is given."
)


@dataclass(frozen=True)
class RiskGroups:
    tables: dict[str, pd.DataFrame]
    plots: list[Plot]
    """Empty if all patients are in one group."""


def survival_data(cohort: Cohort) -> tuple[pd.DataFrame, pd.Series, pd.Series]:
    frames = cohort.frames
    return frames["expression"], frames["clinical"]["time"], frames["clinical"]["event"]


def genes_named(cohort: Cohort, names: list[str]) -> pd.DataFrame:
    x = cohort.frames["expression"]
    if absent := [name for name in names if name not in x.columns]:
        raise InputError(
            f"--gene {absent[0]!r} is not among the genes kept, which are named like "
            f"{x.columns[:3].tolist()}"
        )
    return x[list(dict.fromkeys(names))]


def by_sample(cohort: Cohort, **columns: pd.Series | None) -> pd.DataFrame:
    _, time, event = survival_data(cohort)
    given = {name: column for name, column in columns.items() if column is not None}
    table = pd.DataFrame({"time": time, "event": event.astype(int), **given}, time.index)
    return table.reset_index(names="sample")


def risk_groups(
    backend: Backend,
    cohort: Cohort,
    risk: pd.Series,
    is_high: pd.Series,
    title: str,
    **more: pd.Series,
) -> RiskGroups:
    """With subtypes, each has its own plot, so that their own difference does not show as risk."""
    group = pd.Series(np.where(is_high, "high risk", "low risk"), risk.index)
    subtype = cohort.subtype
    parts = [("", group)] if subtype is None else list(group.groupby(subtype))
    plots: list[Plot] = []
    curves: dict[str, KaplanMeier] = {}
    for name, part in parts:
        own = _curves(backend, cohort, f"{name}, " + part if name else part)
        curves |= own
        if len(own) > 1:
            plots.append(survival_plot(title, own))
    samples = by_sample(cohort, subtype=subtype, **more, risk=risk, group=group)
    return RiskGroups({"risk": samples, "survival_curves": _curve_table(curves)}, plots)


def training_groups(backend: Backend, cohort: Cohort, risk: pd.Series) -> RiskGroups:
    _, time, event = survival_data(cohort)
    is_high = backend.evaluate_risk(time, event, risk, cohort.subtype, cut="median").high_risk
    title = "Risk groups in the training data, split at the median: not a test"
    return risk_groups(backend, cohort, risk, is_high, title)


def kaplan_meier(backend: Backend, cohort: Cohort, gene: str | None) -> Findings:
    """By the cohort's subtypes, by one gene's median, or of all patients."""
    _, time, event = survival_data(cohort)
    group = cohort.subtype
    if gene is not None:
        values = genes_named(cohort, [gene])[gene]
        median = values.median()
        sides = f"{gene} above {number(median)}", f"{gene} up to {number(median)}"
        group = pd.Series(np.where(values > median, *sides), time.index)
    elif group is None:
        group = pd.Series("all", time.index)
    curves = _curves(backend, cohort, group)
    rows = [(name, c.at_risk[0], c.events.sum(), c.median) for name, c in curves.items()]
    groups = pd.DataFrame(rows, columns=["group", "patients", "events", "median_survival"])
    tables = {"groups": groups, "survival_curves": _curve_table(curves)}
    summary = [f"{count(len(time), 'patient')} in {count(len(curves), 'group')}."]
    if len(curves) > 1:
        test = backend.logrank_test(time, event, group)
        groups["expected_events"] = groups["group"].map(test.expected)
        fields = ("statistic", "degrees_of_freedom", "p_value")
        tables["logrank"] = pd.DataFrame([{name: getattr(test, name) for name in fields}])
        summary.append(
            f"Log-rank χ² = {number(test.statistic)} on {test.degrees_of_freedom} df, "
            f"p = {number(test.p_value)}. That holds only if the groups, or the gene, were chosen "
            "without a look at these patients' outcome."
        )
    else:
        summary.append("With one group there is nothing to test.")
    return Findings(
        title="Kaplan-Meier",
        summary=summary,
        plots=[survival_plot("Survival", curves)],
        blocks=excerpt("Groups", groups),
        tables=tables | {"samples": by_sample(cohort, group=group)},
        scope=Scope(cohort=cohort, checks=partial(_cases, group)),
    )


def _curves(backend: Backend, cohort: Cohort, group: pd.Series) -> dict[str, KaplanMeier]:
    parts = cohort.frames["clinical"].loc[group.index].groupby(group)
    return {name: backend.kaplan_meier(part["time"], part["event"]) for name, part in parts}


def _curve_table(curves: Mapping[str, KaplanMeier]) -> pd.DataFrame:
    return pd.concat(
        pd.DataFrame({"group": name, **{one: getattr(curve, one) for one in curve_check.CURVE}})
        for name, curve in curves.items()
    )


def _cases(group: pd.Series, cohort: Cohort) -> list[Case]:
    outcome = cohort.frames["clinical"][["time", "event"]]
    cases = [curve_check.case("as run", dict(list(outcome.groupby(group))))]
    if group.nunique() > 1:
        cases.append(logrank_check.case("as run", outcome, group))
    return cases
