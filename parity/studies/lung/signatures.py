"""The page's sections on genes: the paper's Figure 2, and its claim about AC against SCC."""

from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from parity.report.document import Block, Fold, Heading, Paragraph, Table, Text, count, number
from parity.studies.backends import Both
from parity.studies.lung import paper
from parity.studies.lung.analysis import LEVEL
from parity.studies.lung.genes import LEAST_LOG_FOLD, among_differing, enrichment
from parity.studies.lung.study import Run, Study

_MOST_NAMED = 60


def enriched(run: Run, signature: pd.Index, sets: Mapping[str, Sequence[str]]) -> pd.Index:
    found = enrichment(signature, run.candidates, sets)
    return found.index[found["adjusted_p"] <= LEVEL]


def overlap_section(study: Study) -> Iterator[Block]:
    yield Heading(2, "Figure 2: do the two signatures overlap?", "figure-2")
    yield Paragraph(
        f"These are the signatures of {paper.TGDR}, trained on each cohort of a pair. A pathway "
        f"is enriched if a one-sided hypergeometric test has a false discovery rate of at most "
        f"{LEVEL}, against the genes that passed the filter. The paper searched STRING instead."
    )
    if study.gene_sets is None:
        yield Paragraph("Pathways were not tested, because --gene-sets was not given.", "muted")
    else:
        yield Paragraph(f"The file has {count(len(study.gene_sets), 'gene set')}.")
    for pair, _ in study.pairs:
        runs = study.runs_of(pair, paper.TGDR)
        rows: list[list[Text]] = []
        if pair.part == "A" and not study.sources.synthetic:
            rows += [["Genes", "Paper", *paper.OVERLAP], ["Pathways", "Paper", "", "0", ""]]
        for backend in ("R", "Python"):
            if all(backend in run.answers.sides for run in runs):
                rows += _overlap_rows(runs, backend, study.gene_sets)
        rows.sort(key=lambda row: str(row[0]))
        first, second = (f"Only from {run.training}" for run in runs)
        yield Heading(3, pair.title)
        yield Table(["Level", "Source", first, "From both", second], rows)
        yield Fold("The genes, and the direction of their hazard", [_gene_table(runs)])


def contrast_section(study: Study) -> Iterator[Block]:
    contrast, cohort = study.contrast, study.sources.rnaseq["A"]
    steps = "TMM, voom and a moderated t" if cohort.normalisation == "voom" else "A moderated t"
    yield Heading(2, "Are prognostic genes the genes that tell AC from SCC?", "contrast")
    yield Paragraph(
        f"The paper says that they are not. {steps} compare the subtypes in the "
        f"{len(cohort.clinical):,} {'synthetic ' * study.sources.synthetic}RNA-seq patients of "
        f"part A. A gene differs if its false discovery rate is at most {LEVEL} and its change is "
        f"at least {2**LEAST_LOG_FOLD}-fold."
    )
    rows = [
        ["Genes tested", *contrast.cells(lambda one: f"{len(one.table):,}")],
        ["Genes that differ", *contrast.cells(lambda one: f"{len(one.differing):,}")],
        ["The first five", *contrast.cells(lambda one: ", ".join(one.table.index[:5]))],
        [
            "Rank correlation of a gene's |t| with its Cox-filter |z| (AC/SCC)",
            *contrast.cells(lambda one: "/".join(f"{r:.3f}" for r in one.rank_correlation)),
        ],
        *(
            _marker_row(study, gene)
            for gene in paper.MARKERS
            if gene in contrast.python.table.index
        ),
    ]
    yield Table(["", "R", "Python"], rows)
    yield Paragraph(
        "Each signature is compared with the genes that it was chosen from. The p-value is "
        "hypergeometric, for an excess. It treats genes as independent, so it is too small for a "
        "signature of correlated genes."
    )
    headers = ["Design", "Method", "Trained on", "Genes", "That differ: R", "That differ: Python"]
    yield Table(headers, [_share_row(study, run) for run in study.runs if len(run.signature)])


def _overlap_rows(
    runs: Sequence[Run], backend: str, sets: Mapping[str, Sequence[str]] | None
) -> Iterator[list[Text]]:
    genes = [run.answers.sides[backend].model.coef.index for run in runs]
    yield ["Genes", backend, *(f"{len(part):,}" for part in _venn(*genes))]
    if sets is not None:
        pathways = [enriched(run, own, sets) for run, own in zip(runs, genes, strict=True)]
        parts = _venn(*pathways)
        yield ["Pathways", backend, *(f"{len(part):,} {_named(part)}".strip() for part in parts)]


def _venn(first: pd.Index, second: pd.Index) -> list[pd.Index]:
    return [first.difference(second), first.intersection(second), second.difference(first)]


def _named(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")


def _gene_table(runs: Sequence[Run]) -> Table:
    rows = []
    for run in runs:
        for subtype, coef in run.answers.python.model.coef.items():
            largest_first = coef[coef != 0].sort_values(key=abs, ascending=False, kind="stable")
            arrows = [f"{gene} {'↑' if b > 0 else '↓'}" for gene, b in largest_first.items()]
            rows.append([run.training, subtype, _named(arrows) or "none"])
    return Table(["Trained on", "Subtype", "Python's genes, largest coefficient first"], rows)


def _marker_row(study: Study, gene: str) -> list[Text]:
    holders = sum(gene in run.signature for run in study.runs)
    ranks = study.contrast.cells(lambda one: f"{one.table.index.get_loc(gene) + 1:,}")
    return [f"Rank of {gene}, which is in {count(holders, 'signature')}", *ranks]


def _share_row(study: Study, run: Run) -> list[Text]:
    found = {
        backend: among_differing(run.answers.sides[backend].model.coef.index, run.candidates, one)
        for backend, one in study.contrast.sides.items()
        if backend in run.answers.sides
    }
    cells = Both(found["Python"], found.get("R")).cells(
        lambda one: (
            f"{one['in_signature']:.0f}, with {one['expected']:.1f} expected; "
            f"p = {number(one['p_value'])}"
        )
    )
    return [run.pair.title, run.method, run.training, f"{len(run.signature):,}", *cells]
