"""The simulation's page."""

from collections.abc import Iterator
from itertools import product

import pandas as pd
from scipy.special import stdtrit

from parity.report.document import Block, Heading, Paragraph, Span, Table, Text, count
from parity.studies.backends import NOT_RUN
from parity.studies.notices import AGREE, DIFFER
from parity.studies.simulation.analysis import (
    KEYS,
    TABLE_2,
    ScenarioRun,
    Simulation,
    differing_replicates,
    published,
    summarise,
)
from parity.studies.simulation.design import (
    CENSORED,
    FDR,
    FILTER,
    MARKERS,
    METHODS,
    OTHER_GENES,
    PAPER_REPLICATES,
    PATIENTS,
    TGDR,
    Pool,
)
from parity.studies.simulation.pools import SYNTHETIC

TITLE = "Simulation: Cox-filter against Cox-TGDR-specific"
_PAPER = (
    "Tian (2015), Identification of Subtype-Specific Prognostic Genes for Early-Stage Lung "
    "Adenocarcinoma and Squamous Cell Carcinoma Patients Using an Embedded Feature Selection "
    "Algorithm, PLoS ONE"
)


def compose(simulation: Simulation) -> Iterator[Block]:
    yield from _opening(simulation)
    for run in simulation.runs:
        yield from _table_2(simulation, run)
    yield from _parsimony(simulation)
    yield from _tuning(simulation)
    yield from _design(simulation)


def _opening(simulation: Simulation) -> Iterator[Block]:
    yield Paragraph(f"Table 2 of {_PAPER}. AC is adenocarcinoma, and SCC squamous cell carcinoma.")
    yield Paragraph(
        [
            Span("The effect sizes are ours.", "strong"),
            " The paper gives neither them nor its censoring, and ours were not tuned toward its "
            f"figures. It drew on GSE50081's microarrays, and this run on {_data(simulation.pool)}"
            ". So compare patterns with the paper, not digits.",
        ],
        "banner recorded",
    )
    for run in simulation.runs:
        if run.r is not None:
            yield Paragraph(_agreement(simulation, run, run.r))
    total = simulation.replicates * len(simulation.runs)
    yield Paragraph(
        f"Python took {simulation.seconds:,.1f} s on {count(simulation.threads, 'thread')} for "
        f"{total:,} fully tuned replicates, {simulation.replicates:,} of each scenario. That is "
        f"{500 * simulation.seconds / total / 60:.1f} minutes for each 500, which the paper says "
        "would take hours."
    )
    yield Paragraph(
        "± is one Monte Carlo standard error. It is 0 when every replicate gives the same answer, "
        f"and a rate of 0 or 100% in {count(simulation.replicates, 'replicate')} may still be "
        f"{100 * (1 - 0.05 ** (1 / simulation.replicates)):.2g} points off (one-sided 95% limit).",
        "muted",
    )


def _agreement(simulation: Simulation, run: ScenarioRun, r: pd.DataFrame) -> Text:
    assert run.first is not None
    among = f"{simulation.r_replicates:,} of {count(simulation.replicates, 'replicate')}"
    if differing := differing_replicates(run.first.python, r):
        return [
            DIFFER,
            f" in {run.scenario.name}. R ran the first {among}, and the genes or the tuning "
            f"are not the same in replicate {', '.join(map(str, differing))}.",
        ]
    return [
        AGREE,
        f" in {run.scenario.name}. R ran the first {among}, with the same genes, τ, step sizes "
        "and step count in each.",
    ]


def _table_2(simulation: Simulation, run: ScenarioRun) -> Iterator[Block]:
    scenario = run.scenario
    yield Heading(2, f"{scenario.name}: {scenario.title}", f"simulation-{scenario.number}")
    yield Paragraph(
        "For each marker, the percentage of replicates that select it. The paper's column is from "
        f"GSE50081 and its own effects; the others are from {_data(simulation.pool)}."
    )
    columns: dict[str, pd.DataFrame | str] = {
        f"Paper, {PAPER_REPLICATES} replicates": published(scenario),
        f"Python, {count(simulation.replicates, 'replicate')}": summarise(run.python),
    }
    if run.first is None or run.r is None:
        columns["R"] = run.first.r_absence if run.first else NOT_RUN
    elif simulation.r_replicates == simulation.replicates:
        columns[f"R, {count(simulation.replicates, 'replicate')}"] = summarise(run.r)
    else:
        for side, answers in run.first.sides.items():
            columns[f"{side}, first {simulation.r_replicates:,}"] = summarise(answers)
    labels = [*_marker_names(simulation.pool), "Number of genes selected"]
    for method in METHODS:
        yield Heading(3, method)
        rows = [
            [
                subtype,
                label,
                effect,
                *(_cell(one, method, subtype, key) for one in columns.values()),
            ]
            for subtype, effects in scenario.effects.items()
            for label, key, effect in zip(
                labels, TABLE_2, [*(f"{size:g}" for size in effects), ""], strict=True
            )
        ]
        yield Table(["Subtype", "Gene", "Our effect", *columns], rows)


def _parsimony(simulation: Simulation) -> Iterator[Block]:
    yield Heading(2, "Is TGDR the more parsimonious?", "parsimony")
    yield Paragraph(
        f"The paper concludes that it is. These are Python's figures on {_data(simulation.pool)}. "
        "They depend on our tuning of TGDR and our cut-off for Cox-filter, neither of which the "
        "paper states. A method is named as shorter if a paired t test at 5% supports it."
    )
    headers = ["Scenario", "Subtype", "TGDR's genes less Cox-filter's: paper", "Python"]
    yield Table(
        [*headers, "Shorter lists", "Replicates in which TGDR's is shorter"],
        [_difference(run, subtype) for run, subtype in product(simulation.runs, PATIENTS)],
    )
    yield Paragraph(
        "A short list is not always a right one, and a few long lists can dominate a mean. A false "
        "gene has no effect of its own in that subtype. Cox-filter tests one gene at a time, so by "
        "its own standard it is right to select a gene that is only correlated with a marker. In "
        "the paper's own Simulation 1, TGDR always selects gene 1 for AC, where it has no effect."
    )
    headers = ["Scenario", "Subtype", "Method", "Genes: median (range)", "False genes"]
    measures = ("false_genes", "false_share_percent", "power_percent")
    rows = []
    for run in simulation.runs:
        summary, sizes = summarise(run.python), run.python.groupby(KEYS)["selected"]
        rows += [
            [run.scenario.name, subtype, method, _spread(sizes.get_group((method, subtype)))]
            + [_cell(summary, method, subtype, key) for key in measures]
            for subtype, method in product(PATIENTS, METHODS)
        ]
    yield Table([*headers, "False share of the list, %", "Acting markers found, %"], rows)


def _difference(run: ScenarioRun, subtype: str) -> list[Text]:
    own = run.python[run.python["subtype"] == subtype]
    sizes = own.pivot(index="replicate", columns="method", values="selected")
    gap, paper = sizes[TGDR] - sizes[FILTER], run.scenario.published
    shorter = TGDR if gap.mean() < 0 else FILTER
    return [
        run.scenario.name,
        subtype,
        f"{paper[TGDR, subtype][-1] - paper[FILTER, subtype][-1]:.2f}",
        _estimate(gap.mean(), gap.sem(), 2),
        shorter if abs(gap.mean()) > stdtrit(len(gap) - 1, 0.975) * gap.sem() else "not resolved",
        f"{(gap < 0).sum():,} of {len(gap):,}",
    ]


def _tuning(simulation: Simulation) -> Iterator[Block]:
    yield Heading(2, "What cross-validation chose", "tuning")
    yield Paragraph("The median and range over Python's replicates.")
    rows = []
    for run, subtype in product(simulation.runs, PATIENTS):
        own = run.python.groupby(KEYS).get_group((TGDR, subtype))
        spreads = [_spread(own[key]) for key in ("deaths", "tau", "step_size", "steps")]
        rows.append([run.scenario.name, subtype, *spreads, f"{own['capped'].sum():.0f}"])
    headers = ["Scenario", "Subtype", "Deaths", "τ", "Step size", "Steps (shared)"]
    yield Table([*headers, "Replicates at the cap on steps"], rows)


def _design(simulation: Simulation) -> Iterator[Block]:
    patients = " and ".join(f"{size} {name}" for name, size in PATIENTS.items())
    yield Heading(2, "Design", "design")
    yield Table(
        ["Part", "From the paper", "Our choice"],
        [
            [
                "Expression",
                f"{patients} patients; four markers and {OTHER_GENES} random genes; each gene "
                "standardised.",
                f"{_source(simulation.pool)} Each replicate draws its own patients and other "
                f"genes, from seed {simulation.seed}. The cohort's own survival is not used.",
            ],
            [
                "Survival",
                "Which markers act in which subtype, and that gene 2 in Simulation 1 and gene 4 in "
                "Simulation 2 are weak.",
                "The effects, as log hazard ratios per standard deviation. A unit exponential "
                f"baseline. Independent exponential censoring of {CENSORED:.0%} on average.",
            ],
            [
                FILTER,
                "One Cox model a gene, and a cut-off on the false discovery rate.",
                "A subtype × gene interaction, Efron's ties, Wald tests, and Benjamini-Hochberg "
                f"at {FDR} within each subtype.",
            ],
            [
                TGDR,
                "A τ for each subtype, and one cross-validated step count.",
                "Risk sets within subtype; τ = 0, 0.1, …, 1; five balanced folds, scored by "
                "partial likelihood; a step of 0.01, halved until it is stable.",
            ],
            [
                "R",
                "The author's code is available only on request.",
                "R's column comes from code written for this project from the paper. It is a "
                "second reading, and no more.",
            ],
        ],
    )


def _data(pool: Pool) -> str:
    if pool.summary.synthetic:
        return "synthetic expression values"
    return f"the expression values of {pool.summary.name}, a stand-in"


def _source(pool: Pool) -> str:
    if not pool.summary.synthetic:
        return f"{pool.summary.title}, in place of GSE50081."
    return (
        f"Synthetic normal values, correlated at {SYNTHETIC.correlation} within blocks of "
        f"{SYNTHETIC.block_size} genes. Each marker is in a different block."
    )


def _marker_names(pool: Pool) -> list[str]:
    return [
        f"Gene {number}" + ("" if pool.summary.synthetic else f", {symbol}")
        for number, symbol in enumerate(MARKERS, 1)
    ]


def _cell(summary: pd.DataFrame | str, method: str, subtype: str, measure: str) -> Text:
    if isinstance(summary, str):
        return Span(summary, "muted")
    row = summary.loc[method, subtype, measure]
    digits = 0 if measure.endswith("percent") else 2
    return _estimate(row["mean"], row.get("standard_error"), digits)


def _estimate(mean: float, error: float | None, digits: int) -> Text:
    value = f"{mean:.{digits}f}"
    return value if pd.isna(error) else [value, Span(f" ± {error:.{max(digits, 1)}f}", "muted")]


def _spread(values: pd.Series) -> str:
    return f"{values.median():g} ({values.min():g} to {values.max():g})"
