"""The lung study's page."""

from collections.abc import Iterator

from parity.report.document import Block, Fold, Heading, Paragraph, Plots, Table, count
from parity.studies.backends import Both
from parity.studies.lung import paper
from parity.studies.lung.analysis import LEVEL, Analysis, Patients
from parity.studies.lung.designs import Pair
from parity.studies.lung.findings import findings_section, permutation_p
from parity.studies.lung.signatures import contrast_section, overlap_section
from parity.studies.lung.study import Study
from parity.studies.lung.table_1 import (
    NOT_VALID,
    survival_plots,
    table_1,
    tuning_table,
    variant_table,
)

_OUR_CHOICES = (
    (
        "Genes",
        "A gene is its brightest probe or identifier. Integrative correlation leaves out a gene's "
        "correlation with itself, and genes strictly above the quantile are kept. Each cohort is "
        "scaled on its own. The filter sees the test cohort's expression, as in the paper. None of "
        "this uses an outcome, so it is not repeated within folds.",
    ),
    (
        paper.TGDR,
        "Risk sets lie within a subtype. Each subtype's τ, from 0 to 1 by tenths, and one step "
        "count are chosen by 5-fold cross-validation, which may choose no step and so no gene. "
        "The step of 0.01 is halved until the likelihood never falls.",
    ),
    (
        paper.FILTER,
        "One Cox model a gene with a subtype interaction, Wald tests, and a false discovery rate "
        f"of {LEVEL} within each subtype. The score sums the genes' marginal coefficients.",
    ),
    ("Risk groups", "High risk is a score above the subtype's mean in the training set."),
    (
        "Accuracy and AUC",
        "They compare the risk group and the score with whether a patient was seen to die, and so "
        "ignore censoring. The C-index and the log-rank test stratified by subtype are additions.",
    ),
)


def title(study: Study) -> str:
    data = ", on synthetic data" if study.sources.synthetic else ""
    return f"Subtype-specific prognostic genes in lung cancer{data}"


def compose(study: Study) -> Iterator[Block]:
    yield Paragraph(
        f"The analysis of {paper.CITATION}. "
        "AC is adenocarcinoma and SCC is squamous cell carcinoma."
    )
    yield from findings_section(study)
    yield Heading(2, "Table 1: train on one cohort, test on the other", "table-1")
    yield Paragraph(
        "R and Python each do the whole analysis, from normalisation on. Cross-validation (CV) and "
        f"{count(len(study.runs[0].permuted), 'permutation')} of the outcomes within subtype "
        "repeat all the tuning and selection, in Python only. Cross-validation gives the folds' "
        "mean gene counts, and each permuted figure is that column's own percentile of the scores "
        "on the training set. An empty signature puts everyone at low risk. A row of random genes "
        "gives each column's median over lists of the signature's size, drawn from the same "
        "candidates and weighted by their own Cox coefficients in the training set."
    )
    yield Paragraph(
        f"{NOT_VALID} Not a valid test: the outcomes that are tested also made the groups. In "
        "cross-validation they made the other folds' groups."
    )
    for pair, both in study.pairs:
        yield from _pair_section(study, pair, both)
    yield from _sensitivity_section(study)
    yield from overlap_section(study)
    yield from contrast_section(study)
    yield Heading(2, "Choices that are ours", "choices")
    yield Paragraph("The paper leaves these open, so they must not be taken for its own.")
    yield Table(["Step", "Choice"], _OUR_CHOICES)


def _pair_section(study: Study, pair: Pair, both: Both[Analysis]) -> Iterator[Block]:
    is_real, cohorts = not study.sources.synthetic, both.python.cohorts
    yield Heading(3, pair.title)
    yield Paragraph(
        f"Here {' and '.join(map(_describe, cohorts))}. Of {len(both.python.correlation):,} common "
        f"genes, {cohorts[0].x.shape[1]:,} are above the {paper.QUANTILES[pair.part]} quantile of "
        "integrative correlation." + f" {paper.DATA[pair.part]}" * is_real
    )
    used = [study.sources.rnaseq[pair.part], *([] if all(pair.rnaseq) else pair.cohorts[:1])]
    yield Paragraph(f"Data: {'; '.join(one.title for one in used)}.", "muted")
    for method in paper.METHODS:
        runs = study.runs_of(pair, method)
        yield Heading(4, method)
        yield table_1(runs, with_paper=is_real)
        chances = ", ".join(f"{permutation_p(run):.2g} on {run.training}" for run in runs)
        yield Paragraph(f"Permutation p, of the stratified test on itself: {chances}.", "muted")
    runs = [run for run in study.runs if run.pair is pair]
    if plots := [plot for run in runs for plot in survival_plots(run)]:
        yield Fold("Kaplan-Meier curves", [Plots(plots)], is_open=pair.part == "A")
    yield Fold("Tuning (AC/SCC), and tests of a difference between subtypes", [tuning_table(runs)])


def _describe(cohort: Patients) -> str:
    sizes = ", ".join(
        f"{size:,} {name}" for name, size in cohort.subtype.groupby(cohort.subtype).size().items()
    )
    deaths = count(int(cohort.clinical["event"].sum()), "death")
    return f"{cohort.name} has {count(len(cohort.x), 'patient')} ({sizes}; {deaths})"


def _sensitivity_section(study: Study) -> Iterator[Block]:
    yield Heading(2, "Other cut-offs, and fewer censored patients", "sensitivity")
    yield Paragraph(
        "Part B again, in Python only: at each cut-off of integrative correlation, and at "
        f"{paper.QUANTILES['B']} with a random half of the censored RNA-seq patients left out. The "
        "paper prints no figures for these runs."
    )
    for design, variants in study.variants.items():
        for method in paper.METHODS:
            table = variant_table(variants, method)
            yield Fold(f"{design}, {method}", [table], is_open=method == paper.TGDR)
