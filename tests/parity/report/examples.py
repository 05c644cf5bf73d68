"""Made-up evidence for reports."""

from datetime import UTC, datetime
from hashlib import sha256

import numpy as np

from parity.comparison.evidence import (
    Call,
    Check,
    CohortSummary,
    Coverage,
    Explanation,
    GeneLists,
    Measurement,
    Plot,
    Report,
    Requirement,
    Script,
    Series,
    Standing,
    Verdict,
)
from parity.comparison.tolerances import TOLERANCES

LOOSE = Explanation(
    key="loose",
    title="glmnet's default stops short of the optimum",
    cause="By default glmnet stops when its steps become small, well before the optimum.",
    evidence="R violates the conditions by 0.31 of λ, and Python's objective is lower throughout.",
)


def measured(worst, **changes):
    fields = {"tolerance": "coefficient", "output": "coefficients", "limit": 1e-5, "compared": 4000}
    return Measurement(worst=worst, **fields | changes)


def checked(verdict=Verdict.AGREE, **changes):
    fields = {"method": "fit_coxnet", "cohort": "wide", "case": "lasso", "standing": Standing.LIVE}
    summary = "Python and R give the same answer, to within 3.1e-7."
    return Check(verdict=verdict, **fields | {"summary": summary} | changes)


def reported(*checks, **changes):
    fields = {
        "created": datetime(2026, 1, 2, 3, 4, tzinfo=UTC),
        "command": "survparity check --data data",
        "reference": "live",
        "python_versions": {"Python": "3.11.2", "numpy": "2.4.6"},
        "r_versions": {"R": "4.2.2", "BLAS": "libblas.so.3", "glmnet": "4.1-6", "limma": "3.54.1"},
        "cohorts": [CohortSummary(name="wide", title="More genes than samples", synthetic=True)],
        "tolerances": list(TOLERANCES.values()),
        "requirements": [Requirement(key=f"R{n}", text="Coxnet gives R's path.") for n in range(9)],
        "scripts": {"coxnet.R": Script(sha256="ab" * 32, source="f <- function(x) {\n  x$a\n}")},
        "seconds": 84.0,
    }
    return Report(checks=list(checks), **fields | changes)


def plotted(*series, **changes):
    fields = {"title": "Coefficient paths", "x_label": "λ", "y_label": "Coefficient"}
    return Plot(series=list(series), **fields | changes)


def line(label, style, x, y):
    x, y = ([float(f"{value:.4g}") for value in values] for values in (x, y))
    return Series(label=label, style=style, x=x, y=y)


def example_plots(method, rng):
    x = np.geomspace(0.3, 0.003, 100)
    depth = np.linspace(0, 1, 100)
    if method == "fit_coxnet":
        paths = [rng.normal() * np.maximum(depth - n / 25, 0) ** 0.7 for n in range(12)]
        series = [line(f"GENE{n}", "python", x, y) for n, y in enumerate(paths)]
        series += [line(f"GENE{n}", "r", x[:50], y[:50]) for n, y in enumerate(paths)]
        kkt = plotted(
            line("Python", "python", x, 10 ** rng.normal(-10, 1, 100)),
            line("R's default", "r", x, 10 ** rng.normal(-2, 0.3, 100)),
            line("Limit", "limit", x[[0, -1]], [1e-6, 1e-6]),
            title="Distance from the optimum",
            y_label="KKT violation",
            x_scale="reversed log",
            y_scale="log",
        )
        return [plotted(*series, x_scale="reversed log"), kkt]
    y = 1 + (depth - 0.4) ** 2
    if method in ("cv_coxnet", "kaplan_meier"):
        curves = [line("Deviance", "python", x, y), line("Deviance", "r", x[:50], y[:50])]
        return [plotted(*curves, title="CV curve", y_label="Deviance", x_scale="reversed log")]
    if method != "voom":
        return []
    cloud = line("Genes", "points", rng.beta(3, 3, 1500), rng.normal(1.1, 0.2, 1500))
    trends = [line("Trend", "python", depth, y), line("Trend", "r", depth[::3], y[::3])]
    return [plotted(cloud, *trends, title="Mean-variance trend", x_label="Mean", y_label="√SD")]


def example_check(method, cohort, case, plots, rng):
    text = f"{method}(x=<200×1000 3fa91c02>, time=<200 77b0c1de>, event=<200 0c9d11aa>, alpha=1)"
    keys = rng.choice(list(TOLERANCES), 4, replace=False)
    measurements = [
        measured(limit * rng.random() / 9, tolerance=key, output=key, limit=limit, where="GENE7")
        for key in keys.tolist()
        for limit in [TOLERANCES[key].limit]
    ]
    fields = {
        "requirements": [f"R{len(method) % 8}"],
        "calls": [
            Call(side="python", text=text, seconds=0.02),
            Call(side="r", text=text, seconds=1.3, script="coxnet.R"),
        ],
    }
    if "matched" in case:
        fields["coverage"] = Coverage(matched=50, judge_only=50)
        fields["genes"] = GeneLists(penalties=50, penalties_differing=0, duplicates=[["G1", "G2"]])
    if "users" in case:
        measurements.append(measured(rng.random() / 9, explained_by="loose", where="λ = 0.01"))
        names = [f"GENE{n}" for n in range(20)]
        fields["genes"] = GeneLists(penalties=100, penalties_differing=48, only_r=names)
        fields |= {"verdict": Verdict.EXPLAINED, "explanations": [LOOSE]}
    return checked(
        method=method, cohort=cohort, case=case, measurements=measurements, plots=plots, **fields
    )


def full_size_report():
    """Made-up figures in the shape of a whole run: 16 cohorts, 262 checks and 70 plots."""
    rng = np.random.default_rng(0)
    real = ["tcga_gbm", "tcga_luad", "tcga_lusc", "gse50081"]
    names = "wide tall blocks ties_days ties_years censored duplicates separable small noise counts"
    cohorts = [
        CohortSummary(
            name=name,
            title="A made-up cohort",
            synthetic=name not in real,
            samples=200,
            genes=1000,
            events=120,
            left_out=["3 samples without a survival time"],
            hashes={"input": sha256(name.encode()).hexdigest()},
        )
        for name in [*names.split(), "counts_zeros", *real]
    ]
    metrics = ["fit_cox", "logrank_test", "kaplan_meier", "concordance_index", "roc_auc"]
    cases = {
        "fit_coxnet": ["lasso, matched", "lasso, optimality", "lasso, as users call R"],
        "cv_coxnet": ["lasso, matched", "lasso, folds", "lasso, as users call R"],
        "voom": ["default"],
        **{method: ["default", "tied"] for method in metrics},
    }
    checks = [
        example_check(method, cohort.name, case, [] if n else example_plots(method, rng), rng)
        for cohort in cohorts
        for method in cases
        for n, case in enumerate(cases[method])
        if method != "voom" or not cohort.synthetic or "counts" in cohort.name
    ]
    return reported(*checks, cohorts=cohorts)
