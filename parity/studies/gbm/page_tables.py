"""The paper's Tables 1 to 3 and Figure 1 for one cohort, beside R's and Python's."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from parity.comparison.evidence import Plot, Series
from parity.report.document import Block, Fold, Heading, Paragraph, Plots, Span, Table, Text, count
from parity.studies.gbm import paper
from parity.studies.gbm.analysis import Findings
from parity.studies.gbm.conclusions import figure, p_figure, time_figure
from parity.studies.gbm.gene_sets import annotate, members
from parity.studies.gbm.grid import Nested
from parity.studies.gbm.inputs import ALL_GENES, GENE_SET
from parity.studies.gbm.tables import NAMED_IN_PAPER, Annotation, histogram, ranked_genes

_SIDES = ["Paper", "R", "Python"]
_NOT_GIVEN = Span("not given", "muted")
_SIMILARITIES = {"pearson": "Pearson", "spearman": "Spearman", "hoeffding": "Hoeffding's D"}
_COXNET_IN_PAPER = {
    ALL_GENES: (paper.GENOME_CORRELATION, paper.GENOME_SELECTED, paper.GENOME_SIZE),
    GENE_SET: (paper.SET_CORRELATION, paper.SET_SELECTED, paper.SET_SIZE),
}
_SETS_BY_A_GENE = 3
_SETS_IN_A_TABLE = 15


def papers_tables(found: Findings, annotation: Annotation) -> Iterator[Block]:
    name, unit = found.cohort.summary.name, found.cohort.unit
    yield Heading(3, f"Table 1 on {name}: mean absolute difference, in {unit}")
    yield Table(["Predictor", "Paper (days)", *_SIDES[1:]], list(_table_1(found)), "cards")
    yield Paragraph("R is not asked for Hoeffding's D, which takes it hours on a genome.", "key")
    yield Plots([_figure_1(found)])
    yield Heading(3, f"Table 2 on {name}: correlation with survival time")
    yield Table(["Measure", *_SIDES], list(_table_2(found)), "cards")
    yield Paragraph(_cautions(found), "key")
    yield Heading(3, f"Table 3 on {name}: the genes that are selected most often")
    for genes in reversed(found.by_genes):
        blocks = list(_table_3(found, genes, annotation))
        is_papers = genes == GENE_SET or len(found.by_genes) == 1
        yield Fold(Span(f"From {_label(found, genes)}", "strong"), blocks, is_papers)
    if rows := list(_papers_genes(found)):
        headers = ["Pathway, in the paper", "R", "Python", "Not among the set's genes here"]
        summary = Span("The paper's top genes, with the folds that select them here", "strong")
        yield Fold(summary, [Table(headers, rows, "cards")])


def _label(found: Findings, genes: str) -> str:
    size = len(found.cohort.genes[genes])
    return f"all {size:,} genes" if genes == ALL_GENES else f"the set's {size:,} genes"


def _table_1(found: Findings) -> Iterator[list[Text]]:
    for genes, one in found.by_genes.items():
        for similarity, both in one.neighbors.items():
            given = str(paper.NEIGHBOR_ERROR) if similarity == "pearson" else "no better"
            yield [
                f"1-NN by {_SIMILARITIES[similarity]}, {_label(found, genes)}",
                given if genes == ALL_GENES else _NOT_GIVEN,
                *both.cells(lambda result: time_figure(result.mean_absolute_difference)),
            ]
    yield [
        f"Random patient, mean of {paper.RANDOM_REPEATS} repeats",
        str(paper.RANDOM_ERROR),
        *found.random.cells(lambda result: time_figure(result.mean_absolute_difference)),
    ]
    exact = found.random.cells(lambda result: time_figure(result.expected_difference))
    yield ["Random patient, exact expectation", _NOT_GIVEN, *exact]
    median = found.median.cells(lambda result: time_figure(result.mean_absolute_difference))
    yield ["The median of the other patients", _NOT_GIVEN, *median]


def _figure_1(found: Findings) -> Plot:
    bins, label = histogram(found), f"1-NN by Pearson, {_label(found, ALL_GENES)}"
    corners = bins[["from", "from", "to", "to"]].to_numpy().ravel()
    heights = np.outer(bins["samples_python"], [0, 1, 1, 0]).ravel()
    series = [Series(label=label, style="python", x=corners.tolist(), y=heights.tolist())]
    if bins["samples_r"].notna().all():
        middles = bins[["from", "to"]].mean(axis=1).tolist()
        series.append(Series(label=label, style="r", x=middles, y=bins["samples_r"].tolist()))
    return Plot(
        title=f"Figure 1 on {found.cohort.summary.name}: the errors of 1-NN",
        x_label=f"Absolute difference between observed and predicted time, in {found.cohort.unit}",
        y_label="Samples",
        series=series,
    )


def _table_2(found: Findings) -> Iterator[list[Text]]:
    in_paper = f"{paper.NEIGHBOR_CORRELATION} (p = {paper.NEIGHBOR_P_VALUE})"
    for genes, one in found.by_genes.items():
        yield [
            Span(f"1-NN, {_label(found, genes)}", "strong"),
            in_paper if genes == ALL_GENES else _NOT_GIVEN,
            *one.neighbors["pearson"].cells(
                lambda result: f"{figure(result.correlation)} (p = {p_figure(result.p_value)})"
            ),
        ]
    for genes, one in found.by_genes.items():
        correlation, selected, size = _COXNET_IN_PAPER[genes]
        yield [
            Span(f"Coxnet, {_label(found, genes)}", "strong"),
            f"{figure(correlation, 2)} on {size:,} genes",
            *one.coxnet.cells(lambda run: figure(run.fit.mean_correlation)),
        ]
        details: dict[str, Callable[[Nested], Text]] = {
            "Folds that select no gene": lambda run: f"{run.fit.empty_folds} of {paper.FOLDS}",
            "With those folds as 0": lambda run: figure(run.fit.mean_correlation_with_zeros),
            "Pooled over the folds": lambda run: figure(run.fit.pooled_correlation),
        }
        if any(map(_undefined_folds, one.coxnet.sides.values())):
            details["Other folds with no correlation, left out"] = lambda run: str(
                _undefined_folds(run)
            )
        for measure, show in details.items():
            yield [f"\u2003{measure}", _NOT_GIVEN, *one.coxnet.cells(show)]
        counts = one.coxnet.cells(lambda run: str(len(_selected(run))))
        yield ["\u2003Genes selected in any fold", str(selected), *counts]
        if named := members(found.cohort.genes[genes], NAMED_IN_PAPER[genes]):
            yield [
                f"\u2003Of the {len(named)} here that the paper names",
                f"names {len(NAMED_IN_PAPER[genes])}",
                *one.coxnet.cells(partial(_overlap, named)),
            ]


def _cautions(found: Findings) -> str:
    """Table 2 is computed as the paper's was, and can mislead in the same two ways."""
    permuted = found.by_genes[ALL_GENES].permutation.correlation_p_value
    draws = found.draws[ALL_GENES]
    return (
        "1-NN's p is cor.test's, which takes the pairs as independent although samples share "
        f"neighbours. On all genes the one-sided permutation p is {p_figure(permuted)}. Coxnet's "
        "figures are of one draw of the folds, and the first leaves out folds that have no "
        f"correlation. With those as 0, all genes average {figure(draws.mean())} over "
        f"{count(len(draws), 'other draw')}."
    )


def _undefined_folds(run: Nested) -> int:
    """Such as one whose only gene is seen in none of its held-out samples."""
    return int(run.fit.fold_correlation.isna().sum()) - run.fit.empty_folds


def _selected(run: Nested) -> pd.Index:
    return run.fit.selection_count.index[run.fit.selection_count > 0]


def _overlap(named: list[str], run: Nested) -> str:
    selected = _selected(run)
    by_chance = len(named) * len(selected) / len(run.fit.selection_count)
    return f"{selected.isin(named).sum()} (by chance {by_chance:.2f})"


def _table_3(found: Findings, genes: str, annotation: Annotation) -> Iterator[Block]:
    ranked, both = ranked_genes(found, genes, {}), found.by_genes[genes].coxnet
    if ranked.empty:
        yield Paragraph("No fold selects any gene.")
        return
    top = ranked.head(paper.TOP_GENES)
    sets, pathways = annotate(top["gene"], annotation), annotate(top["gene"], paper.TABLE_3)
    headers = ["Gene", "Paper", "Folds in R", "Folds in Python", "Log hazard ratio per SD"]
    rows: list[list[Text]] = [
        [
            f"{row.rank}. {row.gene}",
            ", ".join(pathways[row.gene]) or ("named" if row.named_in_paper else ""),
            Span(both.r_absence, "muted") if both.r is None else str(row.folds_r),
            str(row.folds_python),
            figure(row.effect_per_sd),
            *([_first_sets(sets[row.gene])] if annotation else []),
        ]
        for row in top.itertuples()
    ]
    yield Table([*headers, *(["Annotation"] if annotation else [])], rows, "cards")
    yield Paragraph(
        f"{len(top)} of {count(len(ranked), 'selected gene')}; genes.tsv has them all. The log "
        "hazard ratio is Python's mean over the folds, and its size settles ties in rank.",
        "key",
    )
    holding = Counter(name for names in sets.values() for name in names)
    order = sorted(holding, key=lambda name: (-holding[name], len(annotation[name]), name))
    grouped = [
        [name, ", ".join(gene for gene in sets if name in sets[gene])]
        for name in order[:_SETS_IN_A_TABLE]
    ]
    yield Table(["The sets that hold most of these genes", "Genes"], grouped, "cards")


def _first_sets(names: list[str]) -> str:
    more = len(names) - _SETS_BY_A_GENE
    return "\n".join(names[:_SETS_BY_A_GENE]) + (f"\nand {more:,} more" if more > 0 else "")


def _papers_genes(found: Findings) -> Iterator[list[Text]]:
    available = found.cohort.genes.get(GENE_SET, [])
    if not members(available, paper.SET_GENES):
        return
    for pathway, genes in paper.TABLE_3.items():
        present = members(available, genes)
        absent = [gene for gene in genes if not members(present, [gene])]
        cells = found.by_genes[GENE_SET].coxnet.cells(partial(_with_folds, present))
        yield [pathway, *cells, ", ".join(absent)]


def _with_folds(genes: list[str], run: Nested) -> str:
    return ", ".join(f"{gene}\xa0({run.fit.selection_count[gene]})" for gene in genes)
