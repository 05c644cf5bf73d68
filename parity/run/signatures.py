"""Gene signatures for each subtype, by TGDR and by the Cox filter."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from parity.backend import Backend
from parity.cohorts import CheckSettings, Cohort
from parity.cohorts.omissions import Omissions
from parity.comparison.evidence import Plot
from parity.report.document import count
from parity.run.findings import Findings, Scope
from parity.run.groups import NO_TEST, survival_data, training_groups
from parity.run.page import excerpt
from parity.run.plots import MOST_LINES, line, upright, volcano_plot

_QUICK_TGDR, _QUICK_FILTER = 40_000, 300_000
_EMPTY = "No gene is selected, so there are no risk groups."


def tgdr(backend: Backend, cohort: Cohort, **search: Any) -> Findings:
    x, time, event = survival_data(cohort)
    fit = backend.cv_cox_tgdr(x, time, event, subtype=cohort.subtype, **search)
    table = _by_subtype(coef=fit.coef, coef_per_sd=fit.coef.mul(x.std(), axis=0))
    table = table[table["coef"] != 0]
    table = table.sort_values("coef_per_sd", key=np.abs, ascending=False, kind="stable")
    tuning = {"genes": (fit.coef != 0).sum(), "tau": fit.tau, "step_size": fit.step_size}
    chosen = pd.DataFrame(tuning).assign(steps=fit.steps).reset_index(names="subtype")
    groups = training_groups(backend, cohort, backend.cox_tgdr_risk(fit, x, cohort.subtype))
    steps = np.arange(fit.cv_mean.size)
    plot = Plot(
        title="Cross-validation at the chosen τ",
        x_label="steps",
        y_label="score: lower is better",
        series=[line("score", steps, fit.cv_mean), upright("chosen", fit.steps, fit.cv_mean)],
    )
    sizes = [
        f"{count(c.genes, 'gene')} in {c.subtype} (τ = {c.tau:g})" for c in chosen.itertuples()
    ]
    return Findings(
        title="Cox TGDR",
        summary=[
            f"After {count(fit.steps, 'step')}: {'; '.join(sizes)}.",
            *["The best score is at the last step tried: raise --max-steps."] * fit.capped,
            NO_TEST if len(table) else _EMPTY,
        ],
        plots=[plot, *groups.plots],
        blocks=[*excerpt("Tuning", chosen), *excerpt("Selected genes", table)],
        tables={
            "coefficients": table,
            "tuning": chosen,
            "cv": pd.DataFrame({"steps": steps, "score": fit.cv_mean}),
            **groups.tables,
        },
        scope=Scope(
            cohort=cohort,
            checks=["fit_cox_tgdr", "cv_cox_tgdr"],
            settings=CheckSettings(thorough=True),
            quick_values=_QUICK_TGDR,
            genes_first=table["gene"].unique().tolist(),
        ),
    )


def cox_filter(backend: Backend, cohort: Cohort, fdr: float) -> Findings:
    """Without subtypes, all patients are one."""
    if cohort.subtype is None:
        summary = cohort.summary.model_copy(update={"subtypes": ["all"]})
        clinical = cohort.frames["clinical"].assign(subtype=0.0)
        cohort = replace(cohort, summary=summary, clinical=clinical)
    x, time, event = survival_data(cohort)
    fit = backend.cox_filter(x, time, event, cohort.subtype, fdr=fdr)
    columns = {name: getattr(fit, name) for name in ("coef", "se", "p_value", "adjusted_p")}
    table = _by_subtype(**columns, selected=fit.selected).sort_values("p_value", kind="stable")
    groups = training_groups(backend, cohort, backend.cox_filter_risk(fit, x, cohort.subtype))
    tables = {"genes": table, **groups.tables}
    if len(fit.subtypes) > 1:
        tests = {"p_value": fit.difference_p_value, "adjusted_p": fit.difference_adjusted_p}
        differences = pd.DataFrame(tests).sort_values("p_value", kind="stable")
        tables["subtype_differences"] = differences.reset_index(names="gene")
    omissions = Omissions()
    omissions.note(x.columns[fit.diverged], "gene", "with no finite estimate, given as NA")
    sizes = [f"{count(size, 'gene')} in {name}" for name, size in fit.selected.sum().items()]
    per_sd = fit.coef.iloc[:, :MOST_LINES].mul(x.std(), axis=0)
    volcanoes = [
        volcano_plot(f"Genes in {name}", "log hazard ratio per SD", effect, fit.p_value[name])
        for name, effect in per_sd.items()
    ]
    return Findings(
        title="Cox filter",
        summary=[
            f"At a false discovery rate of {fdr:g}, of {x.shape[1]:,} tested: {'; '.join(sizes)}.",
            NO_TEST if table["selected"].any() else _EMPTY,
        ],
        plots=volcanoes + groups.plots,
        blocks=excerpt("Genes by p-value", table),
        tables=tables,
        left_out=omissions.lines,
        scope=Scope(
            cohort=cohort,
            checks=["cox_filter"],
            quick_values=_QUICK_FILTER,
            genes_first=table["gene"].unique().tolist(),
        ),
    )


def _by_subtype(**tables: pd.DataFrame) -> pd.DataFrame:
    """A row for each gene and subtype, from tables of genes × subtypes."""
    first = next(iter(tables.values()))
    rows = pd.MultiIndex.from_product(first.axes, names=["gene", "subtype"])
    columns = {name: table.to_numpy().ravel() for name, table in tables.items()}
    return pd.DataFrame(columns, rows).reset_index()
