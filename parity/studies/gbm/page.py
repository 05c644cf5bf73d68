"""Compose the study's page: the answers first, and then each cohort's evidence."""

from collections.abc import Iterator, Sequence

from parity.report.document import Block, Heading, Paragraph, Span, Table, Text, count
from parity.studies.gbm import conclusions, grid, paper
from parity.studies.gbm.agreement import agreement
from parity.studies.gbm.analysis import Findings
from parity.studies.gbm.gene_sets import GeneSet
from parity.studies.gbm.inputs import ALL_GENES, GENE_SET
from parity.studies.gbm.page_extras import extras
from parity.studies.gbm.page_tables import papers_tables
from parity.studies.gbm.permutation import PERMUTATIONS
from parity.studies.gbm.tables import Annotation

TITLE = "Glioblastoma survival: the paper, R and Python"

_METHODS = {
    "1-NN": "A sample's time is predicted by that of the most similar sample of another patient. "
    "The error is the mean absolute difference.",
    "Deaths only": "As in the paper, censored patients are left out. That selects on the outcome: "
    "long survivors are the likeliest to be missing, so the errors and correlations describe "
    "those who died during follow-up, and not new patients.",
    "Permutation test": f"Times are dealt to other patients {PERMUTATIONS:,} times, and the "
    f"neighbours are kept. It is one-sided, and p ≤ {conclusions.LEVEL} counts as beyond chance.",
    "Coxnet": f"The lasso, in {paper.FOLDS} × {paper.FOLDS} nested folds that keep a patient's "
    "samples together, at lambda.min. The score is the mean over the outer folds of the "
    "correlation of time with relative risk, so the more negative the better. A fold that selects "
    "no gene, or gives all its samples one risk, has no correlation: the draws count it as 0.",
    "Draws": "Each draw has new folds, which all lists of genes share, and a new random set. "
    f"Coxnet gets a yes or no only if {conclusions.CONSISTENT_PERCENT}% of at least "
    f"{conclusions.LEAST_DRAWS} draws say so, and the interval "
    "bears them out. The draws share their patients, so they show only the noise of the folds. "
    "The interval, from the corrected resampled t-test on the folds' differences, allows roughly "
    "for that of recruiting the patients too. No answer is adjusted for the number of questions.",
    "Penalties": f"Python first fits all of glmnet's {grid.WHOLE} penalties. The grid is then cut "
    f"{grid.MARGIN} past the furthest that any fold chose. The paper's tables use the cut grid "
    "only if Python's choices and predictions on it are the same. The added runs always start "
    f"from it. A run in which a fold chooses one of the last {grid.NEAR} is repeated with more.",
}


def compose(
    studied: Sequence[Findings],
    gene_set: GeneSet | None,
    annotation: Annotation,
    annotation_source: str,
) -> Iterator[Block]:
    yield Paragraph(
        f"The analysis of {paper.CITATION}, with the tests that it lacks. The paper's numbers come "
        f"from {paper.DATA}. R's and Python's come from the cohorts below, so they should match "
        "each other, and need not match the paper's."
    )
    yield from agreement(studied)
    yield Table(
        ["Cohort", "Deaths", "All genes", "In the gene set"], list(map(_cohort, studied)), "cards"
    )
    yield Heading(2, "Answers", "answers")
    answers = [conclusions.conclude(found) for found in studied]
    rows: list[list[Text]] = [
        [row[0].question, row[0].in_paper, *(Span(one.answer, "strong") for one in row)]
        for row in zip(*answers, strict=True)
    ]
    names = [found.cohort.summary.name for found in studied]
    yield Table(["Question", "Paper", *names], rows, "cards")
    caveat = (
        f". All genes are those that a cohort has; the paper's were {paper.GENOME_SIZE:,}, and a "
        "subset is no test of the whole genome."
    )
    if any("TCGA" in found.cohort.summary.title for found in studied):
        caveat += (
            " TCGA's glioblastoma cohorts share patients with each other and with the paper, so "
            "finding the paper's figures or genes in them is no independent replication."
        )
    rules = Span("Methods", anchor="methods")
    yield Paragraph(["From Python's numbers, by the rules under ", rules, caveat], "key")
    for found, concluded in zip(studied, answers, strict=True):
        summary = found.cohort.summary
        yield Heading(2, f"{summary.name}: {summary.title}", f"cohort-{summary.name}")
        rows = [[one.question, Span(one.answer, "strong"), one.evidence] for one in concluded]
        yield Table(["Question", "Answer", "Evidence"], rows, "cards")
        yield from papers_tables(found, annotation)
        yield from extras(found)
    yield Heading(2, "Methods", "methods")
    methods = dict(_METHODS)
    if gene_set:
        size = count(len(gene_set.genes), "gene")
        methods["Gene set"] = f"{gene_set.name}, {size}. {gene_set.source}"
    if annotation:
        methods["Annotation"] = f"{count(len(annotation), 'set')}. {annotation_source}"
    for topic, text in methods.items():
        yield Paragraph([Span(f"{topic}.", "strong"), f" {text}"])


def _cohort(found: Findings) -> list[Text]:
    cohort, summary = found.cohort, found.cohort.summary
    return [
        [Span(summary.name, anchor=f"cohort-{summary.name}"), f"\n{summary.title}"],
        f"{len(cohort.deaths.time):,} of {count(summary.samples, 'sample')}",
        f"{len(cohort.genes[ALL_GENES]):,}",
        cohort.why_no_set or f"{len(cohort.genes[GENE_SET]):,}",
    ]
