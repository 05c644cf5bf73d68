"""The paper's Table 1 beside R's and Python's, with Kaplan-Meier plots and the sensitivity runs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from parity.comparison.evidence import Plot, Series
from parity.comparison.series import series, survival_steps
from parity.report.document import Block, Span, Table, Text, number
from parity.studies.lung import paper
from parity.studies.lung.analysis import Judged, Transfer
from parity.studies.lung.designs import SUBTYPES
from parity.studies.lung.scrutiny import FOLDS, Variant, figures
from parity.studies.lung.study import Run
from python_impl.results import KaplanMeier

_FIGURES = (
    *("Genes (AC/SCC)", "Accuracy %, ignoring censoring", "AUC % (AC/SCC), ignoring censoring"),
    *("Log-rank p-value", "C-index % (AC/SCC)", "Stratified log-rank p"),
)
NOT_VALID = "†"
_ABSENT = "—"
_TAIL = 0.05


@dataclass(frozen=True)
class Row:
    judged_on: str
    source: str
    figures: Mapping[str, float] | str
    """Or why there are none."""
    logrank_is_valid: bool = False


def rows_on_itself(run: Run) -> list[Row]:
    null = run.permuted
    # The favourable tail is the low one for p-values.
    low, median, high = (null.quantile(q, interpolation="nearest") for q in (_TAIL, 0.5, 1 - _TAIL))
    best = low.where(low.index.str.contains("logrank"), high).to_dict()
    return [
        *_by_backend(run, f"{run.training} itself", "itself"),
        Row(f"itself, {FOLDS}-fold CV", "Python", run.cross_validated),
        Row("permuted, median", "Python", median.to_dict()),
        Row(f"permuted, best {_TAIL:.0%}", "Python", best),
    ]


def rows_on_test(run: Run) -> list[Row]:
    rows = _by_backend(run, f"{run.test} as test", "test")
    if not run.random_genes.empty:
        median = run.random_genes.drop(columns="holds").quantile(0.5, interpolation="nearest")
        rows.append(Row(f"{run.test} as test, random genes", "Python", median.to_dict(), True))
    return rows


def table_1(runs: Sequence[Run], with_paper: bool) -> Table:
    rows: list[list[Text]] = []
    for run in runs:
        genes, *printed = paper.TABLE_1[run.pair.part, run.method, run.side]
        roles = [
            (f"{paper.COHORTS[run.side]} itself", NOT_VALID, rows_on_itself(run)),
            (f"{paper.COHORTS[1 - run.side]} as test", "", rows_on_test(run)),
        ]
        block: list[list[Text]] = []
        for (role, mark, own), (accuracy, auc, p) in zip(roles, printed, strict=True):
            if with_paper:
                cells = [role, "Paper", genes, accuracy, auc, p + mark * (p != _ABSENT), "", ""]
                block.append([Span(cell, "strong") for cell in cells])
            block += [[row.judged_on, row.source, *_cells(row)] for row in own]
        rows += [["" if at else Span(run.training, "strong"), *row] for at, row in enumerate(block)]
    return Table(["Trained on", "Judged on", "Source", *_FIGURES], rows)


def tuning_table(runs: Sequence[Run]) -> Block:
    rows = [
        [run.method, run.training, *run.answers.cells(lambda found: found.model.tuning)]
        for run in runs
    ]
    return Table(["Method", "Trained on", "R", "Python"], rows)


def variant_rows(variants: Sequence[Variant]) -> Iterator[tuple[Variant, str, int, Row]]:
    for variant in variants:
        for (method, side), found in variant.transfers.items():
            judged_on = f"{variant.names[1 - side]} as test"
            yield variant, method, side, _row(judged_on, "Python", found, found.test)


def variant_table(variants: Sequence[Variant], method: str) -> Table:
    rows = [
        [
            variant.change,
            f"{variant.names[side]}, {variant.sizes[side]:,} × {variant.genes:,}",
            row.judged_on,
            *_cells(row),
        ]
        for variant, used, side, row in variant_rows(variants)
        if used == method
    ]
    return Table(["Change", "Trained on, patients × genes", "Judged on", *_FIGURES], rows)


def survival_plots(run: Run) -> Iterator[Plot]:
    """An empty signature makes no groups to draw."""
    if run.signature.empty:
        return
    for role, where in [("itself", "itself, which is no test"), ("test", run.test)]:
        lines = [
            _steps(group, curve) if backend == "Python" else _dots(group, curve)
            for backend, found in run.answers.sides.items()
            for group, curve in sorted(getattr(found, role).curves.items(), reverse=True)
        ]
        yield Plot(
            title=f"{run.pair.title}. {run.method} trained on {run.training}, judged on {where}",
            x_label="Time, in the clinical file's unit",
            y_label="Survival",
            series=lines,
        )


def _by_backend(run: Run, judged_on: str, role: str) -> list[Row]:
    absent = [Row(judged_on, "R", run.answers.r_absence)] if run.answers.r is None else []
    sides = run.answers.sides.items()
    return absent + [_row(judged_on, name, found, getattr(found, role)) for name, found in sides]


def _row(judged_on: str, source: str, found: Transfer, judged: Judged) -> Row:
    scores = judged.evaluation
    return Row(judged_on, source, figures(found.model.coef, scores), scores.logrank_is_valid)


def _cells(row: Row) -> list[Text]:
    if isinstance(row.figures, str):
        return [Span(row.figures, "muted"), *[""] * (len(_FIGURES) - 1)]
    values, mark = row.figures, "" if row.logrank_is_valid else NOT_VALID

    def by_subtype(name: str, factor: int, form: Callable[[float], str]) -> str:
        pair = [values.get(f"{name}_{subtype}", np.nan) for subtype in SUBTYPES]
        return "/".join(_ABSENT if pd.isna(one) else form(one * factor) for one in pair)

    return [
        f"{_size(values['genes'])} ({by_subtype('genes', 1, _size)})",
        f"{100 * values['accuracy_ignoring_censoring']:.1f}",
        by_subtype("auc_ignoring_censoring", 100, "{:.2f}".format),
        number(values["logrank_p"]) + mark,
        by_subtype("concordance", 100, "{:.1f}".format),
        number(values["stratified_logrank_p"]) + mark,
    ]


def _size(genes: float) -> str:
    """A mean over folds keeps its decimal, so that 0 always means no gene."""
    return f"{genes:.1f}".removesuffix(".0")


def _steps(group: str, curve: KaplanMeier) -> Series:
    x, y = survival_steps(curve)
    return series(group, "python", x, y, most=x.size)


def _dots(group: str, curve: KaplanMeier) -> Series:
    return series(group, "r", curve.time, curve.survival)
