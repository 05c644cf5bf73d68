"""What the paper lacks, for one cohort, and exactly what R was asked."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from parity.comparison.evidence import Plot, Series
from parity.report.document import Block, Heading, Listing, Paragraph, Plots, Table, Text, count
from parity.studies.backends import NOT_RUN
from parity.studies.gbm import paper
from parity.studies.gbm.analysis import Findings, GeneFindings
from parity.studies.gbm.conclusions import figure, p_figure
from parity.studies.gbm.grid import WHOLE, Cut, Nested
from parity.studies.gbm.inputs import ALL_GENES


def extras(found: Findings) -> Iterator[Block]:
    name = found.cohort.summary.name
    yield Heading(3, f"Other folds and random gene sets on {name}, in Python")
    yield from _draws(found)
    yield Heading(3, f"Permutations and censored patients on {name}, in Python")
    yield _by_genes(found, [_tests(found, one) for one in found.by_genes.values()])
    yield Heading(3, f"What R was asked on {name}")
    calls = [
        f"# {genes}\n{_r_call(one.coxnet.r)}"
        for genes, one in found.by_genes.items()
        if one.coxnet.r
    ]
    if calls:
        yield Paragraph(
            f"This call is made for each outer fold, with the folds of set.seed({found.seed}) and "
            "otherwise as users make it. At its default threshold glmnet stops short of the "
            "optimum, so it may choose other penalties and genes than Python. The twins of 1-NN "
            "and the baselines were written for this project on R's cor, cor.test, sample and "
            "median."
        )
        yield Listing("\n".join(calls))
    yield _by_genes(found, [_grid(one) for one in found.by_genes.values()])


def _by_genes(found: Findings, columns: list[dict[str, Text]]) -> Table:
    rows = [[measure, *(column[measure] for column in columns)] for measure in columns[0]]
    return Table(["Measure", *(genes.capitalize() for genes in found.by_genes)], rows, "cards")


def _draws(found: Findings) -> Iterator[Block]:
    rows, draws = [], len(found.draws[ALL_GENES])
    for genes, runs in found.repeats.groupby("genes", sort=False):
        score = pd.Series(found.draws[genes].mean(axis=1))
        rows.append(
            [
                genes.capitalize(),
                f"{figure(score.mean())} (SD {figure(score.std())})",
                f"{figure(score.min())} to {figure(score.max())}",
                figure(runs["mean_correlation"].mean()),
                f"{runs['empty_folds'].mean():.1f} of {paper.FOLDS}",
                figure(runs["mean_concordance"].mean()),
            ]
        )
    mean = f"Mean correlation over {count(draws, 'draw')}"
    yield Table(
        ["Genes", mean, "Range", "In folds that have one", "Empty folds", "C"], rows, "cards"
    )
    shares = np.repeat(np.linspace(0, 1, draws + 1), 2)[1:-1].tolist()
    steps = [
        Series(
            label=genes, style="line", x=np.sort(scores.mean(axis=1)).repeat(2).tolist(), y=shares
        )
        for genes, scores in found.draws.items()
    ]
    plot = Plot(
        title=f"The spread of Coxnet's score on {found.cohort.summary.name}",
        x_label="Mean correlation, with 0 where a fold has none (left is better)",
        y_label="Share of the draws that are at least as good",
        series=steps,
    )
    yield Plots([plot])


def _tests(found: Findings, one: GeneFindings) -> dict[str, Text]:
    censored = count(int((~found.cohort.everyone.event).sum()), "censored sample")
    return {
        "1-NN's error: permutation p": p_figure(one.permutation.error_p_value),
        "1-NN's correlation: permutation p": p_figure(one.permutation.correlation_p_value),
        "Coxnet's C on the deaths": _concordance(one.coxnet.python),
        f"Coxnet's C with the {censored} kept": (
            _concordance(one.with_censored) if one.with_censored else "as above"
        ),
    }


def _concordance(run: Nested) -> str:
    by_fold = run.fit.fold_concordance
    return (
        f"{figure(by_fold.mean())} (SD over folds {figure(by_fold.std())}), "
        f"pooled {figure(run.fit.pooled_concordance)}\n"
        f"{count(int((run.fit.selection_count > 0).sum()), 'gene')}, "
        f"{count(run.fit.empty_folds, 'empty fold')}"
    )


def _r_call(run: Nested) -> str:
    cut = ""
    if run.options:
        cut = f", nlambda = {run.penalties}, lambda.min.ratio = {run.options['lambda_min_ratio']!r}"
    return f'cv.glmnet(x[train, ], y[train, ], family = "cox", foldid = inner{cut})'


def _grid(one: GeneFindings) -> dict[str, Text]:
    ours, theirs = one.coxnet.python, one.coxnet.r
    both: dict[str, Text] = dict.fromkeys(("choice", "same", "gap"), NOT_RUN)
    if theirs:
        both["choice"] = f"{max(theirs.positions)} of {theirs.penalties}"
        both["same"] = f"{np.equal(ours.positions, theirs.positions).sum()} of {paper.FOLDS}"
        both["gap"] = f"{(ours.fit.risk - theirs.fit.risk).abs().max():.2g}"
    return {
        "The furthest penalty that Python chose on the whole grid": (
            f"{one.cut.furthest_choice} of {WHOLE}"
        ),
        "Python's choices and predictions on the cut grid": _cut(one.cut),
        "The furthest that R chose, of those it was given": both["choice"],
        "Folds in which R and Python chose the same penalty": both["same"],
        "The largest gap between their log relative risks": both["gap"],
    }


def _cut(cut: Cut) -> str:
    if cut.penalties == WHOLE:
        return "there was no room for a cut"
    outcome = "the same" if cut.is_harmless else "not the same, so the tables use the whole grid"
    return f"{cut.penalties} penalties: {outcome}"
