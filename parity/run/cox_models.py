"""The Cox model of a few genes, Coxnet, and Coxnet's nested cross-validation."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from parity.backend import Backend
from parity.cohorts import CheckSettings, Cohort
from parity.cohorts.omissions import Omissions
from parity.cohorts.settings import Model
from parity.comparison.evidence import Plot
from parity.report.document import count, number
from parity.run.findings import Findings, Scope
from parity.run.groups import NO_TEST, genes_named, risk_groups, survival_data, training_groups
from parity.run.page import excerpt
from parity.run.plots import MOST_LINES, cv_plot, legible, line, penalty_plot, upright
from python_impl.inputs.tables import InputError
from python_impl.results import CoxnetCV, CVCurve

_QUICK_VALUES = 40_000
_NESTED_PENALTIES = 15


def cox(backend: Backend, cohort: Cohort, genes: list[str], ties: str) -> Findings:
    x, time, event = survival_data(cohort)
    x = genes_named(cohort, genes) if genes else x
    if x.shape[1] >= event.sum():
        raise InputError(
            f"A Cox model without a penalty cannot bear {count(x.shape[1], 'gene')} on "
            f"{count(int(event.sum()), 'event')}. Name a few with --gene NAME, or run coxnet, or "
            "cox-filter for one model a gene"
        )
    fit = backend.fit_cox(x, time, event, ties=ties)
    margin = ndtri(0.975) * fit.se
    with np.errstate(over="ignore"):
        columns = {
            "coef": fit.coef,
            "se": fit.se,
            "hazard_ratio": np.exp(fit.coef),
            "lower_95": np.exp(fit.coef - margin),
            "upper_95": np.exp(fit.coef + margin),
            "p_value": fit.p_value,
        }
    table = pd.DataFrame(columns).reset_index(names="gene")
    omissions = Omissions()
    omissions.note(x.columns[fit.coef.isna()], "gene", "collinear with earlier ones")
    groups = training_groups(backend, cohort, (x - x.mean()) @ fit.coef.fillna(0))
    ratio = 2 * (fit.log_likelihood - fit.null_log_likelihood)
    return Findings(
        title="Cox model",
        summary=[
            f"{count(x.shape[1], 'gene')}, with {ties.title()} ties. Likelihood ratio χ² = "
            f"{number(ratio)} on {fit.coef.count()} df. Hazard ratios are per unit of log "
            "expression.",
            NO_TEST,
        ],
        plots=groups.plots,
        blocks=excerpt("Coefficients", table),
        tables={"coefficients": table, **groups.tables},
        left_out=omissions.lines,
        scope=Scope(
            cohort=cohort, checks=["fit_cox"], settings=CheckSettings(cox_genes=list(x.columns))
        ),
    )


def coxnet(backend: Backend, cohort: Cohort, model: Model, choose: str, **split: Any) -> Findings:
    """`split` has the keywords of cross-validation."""
    x, time, event = survival_data(cohort)
    fit = backend.cv_coxnet(x, time, event, alpha=model.alpha, ties=model.ties, **split)
    penalty = getattr(fit, f"lambda_{choose}")
    coef, sd = backend.coxnet_coef(fit.path, penalty), x.std()
    table = pd.DataFrame({"coef": coef, "coef_per_sd": coef * sd})[coef != 0]
    table = table.sort_values("coef_per_sd", key=np.abs, ascending=False, kind="stable")
    table = table.reset_index(names="gene")
    groups = training_groups(backend, cohort, backend.predict_coxnet(fit.path, x, lambdas=penalty))
    sizes = pd.Series((fit.path.coef != 0).sum().to_numpy(), fit.path.lambdas)
    curve = _curve_table(fit).assign(genes=sizes.reindex(fit.lambdas).to_numpy())
    chosen = {f"lambda_{choose}": penalty}
    return Findings(
        title=f"Coxnet: {model.name}",
        summary=[
            f"{len(table):,} of {count(x.shape[1], 'gene')} selected at lambda_{choose}. By "
            f"{split['folds']}-fold {split['measure']}, lambda_min = {number(fit.lambda_min)} and "
            f"lambda_1se = {number(fit.lambda_1se)}.",
            f"{NO_TEST} nested-cv tells how well the model predicts."
            if len(table)
            else "Cross-validation prefers the model without genes, so there are no risk groups.",
        ],
        plots=[
            _path_plot(fit, sd, table["gene"], chosen),
            cv_plot(fit, split["measure"], chosen),
            *groups.plots,
        ],
        blocks=excerpt("Selected genes", table),
        tables={"coefficients": table, "cv": curve, "path": _nonzero(fit.path.coef, "lambda")}
        | groups.tables,
        scope=Scope(
            cohort=cohort,
            checks=["fit_coxnet", "cv_coxnet"],
            settings=CheckSettings(models=[model], folds=split["folds"]),
            quick_values=_QUICK_VALUES,
            genes_first=table["gene"].tolist(),
        ),
    )


def nested_cv(backend: Backend, cohort: Cohort, model: Model, **split: Any) -> Findings:
    x, time, event = survival_data(cohort)
    fit = backend.nested_cv_coxnet(x, time, event, alpha=model.alpha, ties=model.ties, **split)
    columns = {
        "lambda": fit.chosen_lambda,
        "genes": (fit.coef != 0).sum(),
        "concordance": fit.fold_concordance,
        "correlation": fit.fold_correlation,
    }
    folds = pd.DataFrame(columns).reset_index(names="fold")
    counts = fit.selection_count[fit.selection_count > 0]
    genes = pd.DataFrame(
        {"folds_selecting": counts, "mean_coef": fit.coef.mean(axis=1)[counts.index]}
    )
    genes = genes.sort_values("folds_selecting", ascending=False, kind="stable")
    genes = genes.reset_index(names="gene")
    title = "Held-out risk groups, split at each fold's training mean"
    groups = risk_groups(backend, cohort, fit.risk, fit.risk > 0, title, fold=fit.folds)
    inner = list(fit.inner.items())
    lines = [
        line(f"fold {fold}", curve.lambdas[legible(curve)], curve.cv_mean[legible(curve)])
        for fold, curve in inner[:MOST_LINES]
    ]
    return Findings(
        title=f"Nested cross-validation of Coxnet: {model.name}",
        summary=[
            f"Held-out C-index {fit.fold_concordance.mean():.3f} on average over "
            f"{count(fit.fold_concordance.count(), 'outer fold')}, and "
            f"{fit.pooled_concordance:.3f} pooled; 0.5 is chance.",
            f"{count(len(genes), 'gene')} selected in some fold. Folds that select none: "
            f"{fit.empty_folds}.",
            "Each patient's risk comes from a model that never saw them. The folds share training "
            "data, so the log-rank test's usual p-value would not hold, and none is given.",
        ],
        plots=[*groups.plots, penalty_plot("Inner cross-validation", split["measure"], lines)],
        blocks=[*excerpt("Outer folds", folds), *excerpt("Genes", genes)],
        tables={
            "folds": folds,
            "genes": genes,
            "coefficients": _nonzero(fit.coef, "fold"),
            "cv": pd.concat(_curve_table(curve, fold=fold) for fold, curve in inner),
            **groups.tables,
        },
        scope=Scope(
            cohort=cohort,
            checks=["nested_cv_coxnet"],
            settings=CheckSettings(models=[model], nested_penalties=_NESTED_PENALTIES),
            quick_values=_QUICK_VALUES,
            genes_first=genes["gene"].tolist(),
        ),
    )


def _curve_table(curve: CVCurve, **first: object) -> pd.DataFrame:
    columns = {"lambda": curve.lambdas, "cv_mean": curve.cv_mean, "cv_se": curve.cv_se}
    return pd.DataFrame(first | columns)


def _nonzero(coef: pd.DataFrame, across: str) -> pd.DataFrame:
    values = coef.to_numpy().T
    fits, genes = np.nonzero(values)
    return pd.DataFrame(
        {across: coef.columns[fits], "gene": coef.index[genes], "coef": values[fits, genes]}
    )


def _path_plot(fit: CoxnetCV, sd: pd.Series, selected: pd.Series, chosen: dict[str, float]) -> Plot:
    """The selected genes, and then those that enter first."""
    coef = fit.path.coef[fit.path.coef.any(axis=1)]
    entering = (coef == 0).sum(axis=1).sort_values(kind="stable").index
    drawn = list(dict.fromkeys([*selected, *entering]))[:MOST_LINES]
    scaled = coef.loc[drawn].mul(sd[drawn], axis=0)
    lines = [line(gene, fit.path.lambdas, row) for gene, row in scaled.iterrows()]
    heights = [0, *scaled.to_numpy().ravel()]
    marks = [upright(label, penalty, heights) for label, penalty in chosen.items()]
    title = f"Coefficient path: {len(drawn)} of the {len(coef):,} genes that enter it"
    return penalty_plot(title, "coefficient per SD", lines + marks)
