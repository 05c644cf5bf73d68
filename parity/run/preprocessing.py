"""voom with its ranked genes, TMM, quantile normalisation and integrative correlation."""

from functools import partial

import numpy as np
import pandas as pd

from parity.backend import Backend
from parity.checks import integrative_correlation as correlation_check
from parity.checks import moderated_t as ranking_check
from parity.checks import quantile_normalize as quantile_check
from parity.checks import tmm as tmm_check
from parity.checks import voom as voom_check
from parity.cohorts import CheckSettings, Cohort
from parity.cohorts.omissions import Omissions
from parity.comparison.evidence import Plot
from parity.comparison.subject import Subject
from parity.comparison.trial import Case
from parity.report.document import count, number
from parity.run.checking import with_frames
from parity.run.findings import Findings, Scope
from parity.run.page import excerpt
from parity.run.plots import MOST_LINES, cloud, distribution_plot, line, upright, volcano_plot

_QUICK_VALUES = 1_000_000
# R's time and memory grow with the square of the genes.
_QUICK_CORRELATED_GENES = 1500
_FDR = 0.05


def voom(backend: Backend, cohort: Cohort, use_tmm: bool, min_count: float) -> Findings:
    counts, design = cohort.frames["counts"], cohort.frames["design"]
    omissions = Omissions()
    means = counts.to_numpy().mean(axis=0)
    is_low = means < min_count
    if is_low.any():
        counts = omissions.drop_genes(counts, is_low, f"with a mean count below {min_count:g}")
        cohort = with_frames(cohort, omissions.lines, counts=counts)
    sizes = _libraries(backend, counts)["effective_size"] if use_tmm else None
    fit = backend.voom(counts, design, library_size=sizes)
    summary = [
        f"Log-CPM and weights of {count(counts.shape[1], 'gene')} in {count(len(counts), 'sample')}"
        f", with library sizes {'scaled by TMM' if use_tmm else 'as counted'}."
    ]
    if faint := int((means[~is_low] < 1).sum()):
        summary.append(
            f"Kept, as limma keeps them: {count(faint, 'gene')} with a mean count below 1. Their "
            "values mostly follow the library size, and --min-count leaves them out."
        )
    samples = pd.concat([fit.library_size.rename("library_size"), design], axis=1)
    tables, plots, blocks = {"samples": samples.reset_index(names="sample")}, [], []
    if fit.trend_x.size:
        even = np.linspace(fit.trend_x[0], fit.trend_x[-1], 100)
        trend = [
            cloud("genes", fit.mean_log_count, fit.sqrt_sd),
            line("trend", even, np.interp(even, fit.trend_x, fit.trend_y)),
        ]
        title = "Mean-variance trend"
        plots.append(Plot(title=title, x_label="mean log2 count", y_label="√SD", series=trend))
    ranked = {
        name: backend.moderated_t(fit, design, coef=name).table for name in design.columns[1:]
    }
    for name, table in list(ranked.items())[:MOST_LINES]:
        found = count((table["adjusted_p"] < _FDR).sum(), "gene")
        summary.append(f"{name}, against the baseline: {found} at adjusted p < {_FDR}.")
        plots.append(volcano_plot(name, "log2 fold change", table["log_fc"], table["p_value"]))
        blocks += excerpt(f"Ranked genes for {name}", table.reset_index(names="gene"))
    if ranked:
        tables["genes"] = pd.concat(ranked).reset_index(names=["contrast", "gene"])
    else:
        summary.append("With two or more groups in --design COLUMN, genes are also ranked.")
    return Findings(
        title="voom",
        summary=summary,
        plots=plots,
        blocks=blocks,
        tables=tables,
        matrices={"log_cpm": fit.log_cpm, "weights": fit.weights},
        left_out=omissions.lines,
        scope=Scope(
            cohort=cohort,
            checks=partial(_voom_cases, bool(ranked), use_tmm),
            quick_values=_QUICK_VALUES,
        ),
    )


def tmm(backend: Backend, cohort: Cohort) -> Findings:
    table = _libraries(backend, cohort.frames["counts"])
    factor = table["factor"]
    plot = Plot(
        title="TMM factors",
        x_label="library size, in millions",
        y_label="factor",
        series=[cloud("samples", table["library_size"] / 1e6, factor)],
    )
    table = table.reset_index(names="sample")
    return Findings(
        title="TMM normalisation",
        summary=[
            f"The factors of {count(len(table), 'sample')} run from {number(factor.min())} "
            f"({factor.idxmin()}) to {number(factor.max())} ({factor.idxmax()})."
        ],
        plots=[plot],
        blocks=excerpt("Samples", table),
        tables={"factors": table},
        scope=Scope(cohort=cohort, checks=_tmm_cases, quick_values=_QUICK_VALUES),
    )


def quantile_normalize(backend: Backend, cohort: Cohort) -> Findings:
    x = cohort.frames["expression"]
    normalised = backend.quantile_normalize(x)
    return Findings(
        title="Quantile normalisation",
        summary=[
            f"{count(len(x), 'sample')} now share one distribution of {count(x.shape[1], 'gene')}.",
            "The values are logarithms.",
        ],
        plots=[distribution_plot("Before", x), distribution_plot("After", normalised)],
        matrices={"expression": normalised},
        scope=Scope(cohort=cohort, checks=_quantile_cases, quick_values=_QUICK_VALUES),
    )


def integrative_correlation(backend: Backend, a: Cohort, b: Cohort, quantile: float) -> Findings:
    first, second = a.frames["expression"], b.frames["expression"]
    correlation = backend.integrative_correlation(first, second)
    kept = backend.integrative_filter(correlation, quantile=quantile)
    omissions = Omissions()
    for cohort in (a, b):
        alone = cohort.frames["expression"].columns.difference(correlation.index)
        omissions.note(alone, "gene", f"only in {cohort.summary.title}")
    omissions.note(
        correlation.index[correlation.isna()], "gene", "constant in a study, given as NA"
    )
    table = pd.DataFrame({"correlation": correlation, "kept": kept})
    table = table.sort_values("correlation", ascending=False, kind="stable").reset_index(
        names="gene"
    )
    cut = correlation.quantile(quantile)
    heights, edges = np.histogram(correlation.dropna(), 40, (-1, 1 + 1e-9))
    outline = line("genes", np.repeat(edges, 2), [0, *np.repeat(heights, 2), 0])
    plot = Plot(
        title="Agreement between the studies",
        x_label="integrative correlation",
        y_label="genes",
        series=[outline, upright("cut-off", cut, heights)],
    )
    hashes = a.summary.hashes | b.summary.hashes
    title = f"{a.summary.title}, against {b.summary.title}"
    both = Cohort(a.summary.model_copy(update={"hashes": hashes, "title": title}))
    return Findings(
        title="Integrative correlation",
        summary=[
            f"{kept.sum():,} of {count(len(table), 'common gene')} are above the {quantile:g} "
            f"quantile, which is {number(cut)}."
        ],
        plots=[plot],
        blocks=excerpt("Genes", table),
        tables={"genes": table},
        left_out=omissions.lines,
        scope=Scope(
            cohort=with_frames(both, omissions.lines, expression=first[correlation.index]),
            checks=partial(_correlation_cases, second),
            quick_values=_QUICK_CORRELATED_GENES * len(first),
        ),
    )


def _libraries(backend: Backend, counts: pd.DataFrame) -> pd.DataFrame:
    sizes, factor = counts.to_numpy().sum(axis=1), backend.tmm_factors(counts)
    return pd.DataFrame({"library_size": sizes, "factor": factor, "effective_size": sizes * factor})


def _tmm_cases(cohort: Cohort) -> list[Case]:
    return [tmm_check.case("all samples", cohort.frames["counts"])]


def _voom_cases(is_ranked: bool, use_tmm: bool, cohort: Cohort) -> list[Case]:
    subject = Subject(cohort, CheckSettings())
    return [
        *voom_check.cases(subject),
        *(ranking_check.cases(subject) if is_ranked else ()),
        *(_tmm_cases(cohort) if use_tmm else ()),
    ]


def _quantile_cases(cohort: Cohort) -> list[Case]:
    return [quantile_check.case("all samples", cohort.frames["expression"])]


def _correlation_cases(second: pd.DataFrame, cohort: Cohort) -> list[Case]:
    first = cohort.frames["expression"]
    return [correlation_check.case("the two studies", first, second[first.columns])]
