"""`voom` against limma."""

from collections.abc import Iterator

import numpy as np

from parity.comparison.evidence import Plot, Requirement
from parity.comparison.series import series
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(
    key="voom", text="voom's log-CPM, mean-variance trend and weights equal limma's."
)
_SPAN = 0.5


def cases(subject: Subject) -> Iterator[Case]:
    def run(trial: Trial) -> None:
        ours, theirs = trial.both("voom", counts, design, span=_SPAN)
        for output in ("library_size", "log_cpm", "mean_log_count", "sqrt_sd", "trend_x"):
            trial.compare("voom", output, getattr(ours, output), getattr(theirs, output))
        trial.compare("voom", "trend_y", ours.trend_y, theirs.trend_y, "relative")
        trial.compare("voom", "weights", ours.weights, theirs.weights, "relative")
        # limma warns of a redundant design column, which changes no output of voom.
        redundant = design is not None and np.linalg.matrix_rank(design) < design.shape[1]
        trial.compare_warnings(ours, theirs, "Partial NA coefficients" if redundant else "$^")
        if ours.trend_x.size and theirs.trend_x.size:
            even = np.linspace(theirs.trend_x[0], theirs.trend_x[-1], 34)
            curves = [
                series("genes", "points", ours.mean_log_count, ours.sqrt_sd),
                series("trend", "python", even, np.interp(even, ours.trend_x, ours.trend_y)),
                series("trend", "r", even, np.interp(even, theirs.trend_x, theirs.trend_y)),
            ]
            title = "Mean-variance trend, with a sample of the genes"
            trial.plots.append(
                Plot(title=title, x_label="mean log2 count", y_label="√SD", series=curves)
            )

    counts, design = subject.cohort.counts, subject.cohort.design
    if counts is not None:
        yield Case("voom", "all samples and genes", (REQUIREMENT,), run)
