"""The study's numbers at full precision, each row with its cohort."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from parity.report.plots import round_step
from parity.studies.gbm import paper
from parity.studies.gbm.analysis import Findings, scores
from parity.studies.gbm.gene_sets import annotate, members
from parity.studies.gbm.inputs import ALL_GENES, GENE_SET

Annotation = Mapping[str, Sequence[str]]
NAMED_IN_PAPER = {ALL_GENES: paper.GENOME_GENES, GENE_SET: paper.SET_GENES}
_MOST_BINS = 40


def all_tables(studied: Sequence[Findings], annotation: Annotation) -> dict[str, pd.DataFrame]:
    makers: dict[str, Callable[[Findings], pd.DataFrame]] = {
        "nearest_neighbor": lambda found: pd.DataFrame(_predictors(found)),
        "coxnet": lambda found: pd.DataFrame(_coxnet(found)),
        "genes": lambda found: pd.concat(
            [ranked_genes(found, genes, annotation) for genes in found.by_genes]
        ),
        "histogram": histogram,
        "folds": lambda found: pd.concat(_folds(found)),
        "repeats": _repeats,
    }
    names = [found.cohort.summary.name for found in studied]
    return {
        title: pd.concat(map(make, studied), keys=names, names=["cohort"]).reset_index("cohort")
        for title, make in makers.items()
    }


def _predictors(found: Findings) -> Iterator[dict[str, object]]:
    for genes, one in found.by_genes.items():
        for similarity, both in one.neighbors.items():
            for side, result in both.sides.items():
                tested = (
                    vars(one.permutation) if (similarity, side) == ("pearson", "Python") else {}
                )
                yield {
                    "predictor": f"{similarity} 1-NN",
                    "genes": genes,
                    "backend": side,
                    "mean_absolute_difference": result.mean_absolute_difference,
                    "correlation": result.correlation,
                    "p_value": result.p_value,
                    **{f"permutation_{name}": value for name, value in tested.items()},
                }
    baselines = [
        *(("random patient", s, r.mean_absolute_difference) for s, r in found.random.sides.items()),
        *(
            ("random patient, exact", s, r.expected_difference)
            for s, r in found.random.sides.items()
        ),
        *(("median", s, r.mean_absolute_difference) for s, r in found.median.sides.items()),
    ]
    for predictor, side, error in baselines:
        yield {"predictor": predictor, "backend": side, "mean_absolute_difference": error}


def _coxnet(found: Findings) -> Iterator[dict[str, object]]:
    for genes, one in found.by_genes.items():
        for side, run in one.coxnet.sides.items():
            yield {"genes": genes, "patients": "deaths", "backend": side, **scores(run)}
        if one.with_censored:
            # A censored time is no survival time, so a correlation with it means nothing.
            valid = {k: v for k, v in scores(one.with_censored).items() if "correlation" not in k}
            yield {"genes": genes, "patients": "all", "backend": "Python", **valid}


def _repeats(found: Findings) -> pd.DataFrame:
    by_draw = np.column_stack([folds.mean(axis=1) for folds in found.draws.values()])
    return found.repeats.assign(score=by_draw.ravel())


def _folds(found: Findings) -> Iterator[pd.DataFrame]:
    for genes, one in found.by_genes.items():
        for side, run in one.coxnet.sides.items():
            columns = {
                "genes": genes,
                "backend": side,
                "fold": run.fit.chosen_lambda.index,
                "lambda": run.fit.chosen_lambda,
                "position": run.positions,
                "genes_selected": (run.fit.coef != 0).sum(),
                "correlation": run.fit.fold_correlation,
                "concordance": run.fit.fold_concordance,
            }
            yield pd.DataFrame(columns)


def ranked_genes(found: Findings, genes: str, annotation: Annotation) -> pd.DataFrame:
    """The genes that either side selects: by Python's folds, and then by the size of the effect.

    The others are left out, since with them the table would publish the gene set.
    """
    both = found.by_genes[genes].coxnet
    ours = both.python.fit
    theirs = both.r.fit.selection_count if both.r else ours.selection_count * np.nan
    used = ours.selection_count.index[(ours.selection_count > 0) | (theirs > 0)]
    effect = ours.coef.loc[used].mean(axis=1) * found.cohort.deaths.x[used].std()
    sets = annotate(used, annotation)
    table = pd.DataFrame(
        {
            "genes": genes,
            "gene": used,
            "folds_r": theirs[used].astype("Int64"),
            "folds_python": ours.selection_count[used],
            "effect_per_sd": effect,
            "named_in_paper": used.isin(members(used, NAMED_IN_PAPER[genes])),
            "annotation": ["; ".join(sets[gene]) for gene in used],
        }
    )
    keys = ["folds_python", "effect_per_sd", "folds_r"]
    table = table.sort_values(keys, key=abs, ascending=False).reset_index(drop=True)
    table.insert(1, "rank", table.index + 1)
    return table


def histogram(found: Findings) -> pd.DataFrame:
    """Figure 1: 1-NN's absolute differences on all genes. A bin holds its lower edge."""
    both, time = found.by_genes[ALL_GENES].neighbors["pearson"], found.cohort.deaths.time
    errors = {side: (result.predicted - time).abs() for side, result in both.sides.items()}
    largest = max(error.max() for error in errors.values()) or 1.0
    width = round_step(largest / _MOST_BINS)
    edges = width * np.arange(largest // width + 2)
    counts = {side: np.histogram(error, edges)[0] for side, error in errors.items()}
    return pd.DataFrame(
        {
            "from": edges[:-1],
            "to": edges[1:],
            "samples_r": pd.array(counts.get("R", [None] * (edges.size - 1)), dtype="Int64"),
            "samples_python": counts["Python"],
        }
    )
