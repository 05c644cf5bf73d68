"""The numbers behind the page, in full."""

from collections.abc import Iterator

import pandas as pd

from parity.studies.lung.genes import enrichment
from parity.studies.lung.study import Run, Study
from parity.studies.lung.table_1 import Row, rows_on_itself, rows_on_test, variant_rows


def all_tables(study: Study) -> dict[str, pd.DataFrame]:
    runs, contrast = study.runs, study.contrast.python
    tables = {
        "table_1": pd.DataFrame(
            _keys(run) | _record(row)
            for run in runs
            for row in [*rows_on_itself(run), *rows_on_test(run)]
            if not isinstance(row.figures, str)
        ),
        "permutations": pd.concat(_keyed(run, run.permuted) for run in runs),
        "random_genes": pd.concat(_keyed(run, run.random_genes) for run in runs),
        "sensitivity": pd.DataFrame(
            {"design": design, "change": variant.change, "method": method}
            | {"trained_on": variant.names[side], "candidates": variant.genes}
            | _record(row)
            for design, variants in study.variants.items()
            for variant, method, side, row in variant_rows(variants)
        ),
        "signatures": pd.DataFrame(
            [row for run in runs for row in _coefficients(run)],
            columns=[*_keys(runs[0]), "source", "subtype", "gene", "coef_per_sd"],
        ),
        "differing_genes": contrast.table.loc[contrast.differing].reset_index(names="gene"),
    }
    if (sets := study.gene_sets) is not None:
        tables["enrichment"] = pd.concat(
            _keyed(run, enrichment(run.signature, run.candidates, sets).reset_index())
            for run in runs
        )
    return tables


def _keys(run: Run) -> dict[str, object]:
    pair = run.pair
    return {
        "design": pair.design,
        "part": pair.part,
        "method": run.method,
        "trained_on": run.training,
    }


def _keyed(run: Run, table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(_keys(run), table.index).join(table)


def _record(row: Row) -> dict[str, object]:
    assert not isinstance(row.figures, str)
    facts = {"judged_on": row.judged_on, "source": row.source}
    return {**facts, "logrank_is_valid": row.logrank_is_valid, **row.figures}


def _coefficients(run: Run) -> Iterator[list[object]]:
    for source, found in run.answers.sides.items():
        for (subtype, gene), coef in found.model.coef.unstack().items():
            if coef:
                yield [*_keys(run).values(), source, subtype, gene, coef]
