"""The study's conclusions. Each is worded from the numbers of the run."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from parity.comparison.compare import differences
from parity.comparison.tolerances import TOLERANCES
from parity.report.document import Block, Heading, Paragraph, Table, Text, count, number
from parity.studies.backends import Both
from parity.studies.lung import paper
from parity.studies.lung.analysis import LEVEL, Transfer
from parity.studies.lung.genes import Contrast, among_differing, enrichment
from parity.studies.lung.scrutiny import figures
from parity.studies.lung.study import Run, Study
from parity.studies.notices import AGREE, DIFFER


def findings_section(study: Study) -> Iterator[Block]:
    yield Heading(2, "Findings", "findings")
    if agreement := backend_agreement(study.runs):
        yield Paragraph(agreement)
        yield Paragraph(
            "The paper's code is not public. R's TGDR and Cox-filter were written for this "
            "project, so agreement does not show that either is the author's.",
            "muted",
        )
    if agreement := contrast_agreement(study.contrast):
        yield Paragraph(agreement)
    yield Paragraph(
        "No test here adjusts for stage or age, so a signature that holds may only reflect them. "
        "The fits share patients and genes, and do not confirm each other independently.",
        "muted",
    )
    for design, note in study.designs.items():
        runs = [run for run in study.runs if run.pair.design == design]
        changed = [one for one in study.variants[design] if not one.is_in_table_1]
        varied = [found for one in changed for found in one.transfers.values()]
        rows = [
            *(
                (
                    f"Does a signature hold in the other cohort? Part {part}, {stages}",
                    "None does.",
                    transfer_finding([run.answers.python for run in runs if run.pair.part == part]),
                )
                for part, stages in paper.STAGES.items()
            ),
            ("Does it do better there than random genes?", "Not asked.", random_finding(runs)),
            ("What is a score on the training set worth?", "Not asked.", _optimism(runs)),
            ("Is the accuracy better than a guess?", "Not asked.", _against_guess(runs)),
            (
                "Does one hold at another cut-off, or with fewer censored patients?",
                "None does.",
                transfer_finding(varied),
            ),
            (f"Is {paper.TGDR} the more parsimonious?", "Yes.", _parsimony(runs)),
            ("Do the two cohorts give the same genes?", "None is shared.", _overlap(runs)),
            ("Do prognostic genes tell AC from SCC?", "No.", _differing(study, runs)),
        ]
        yield Heading(3, design)
        yield Paragraph(note)
        if study.sources.synthetic:
            yield Table(["Question", "Here"], [[ask, here] for ask, _, here in rows], "cards")
        else:
            yield Table(["Question", "The paper", "Here"], rows, "cards")


def backend_agreement(runs: Sequence[Run]) -> Text:
    compared = [(run, run.answers.r) for run in runs if run.answers.r is not None]
    if not compared:
        return ""
    errors = np.array([_worst_error(run.answers.python, in_r) for run, in_r in compared])
    limits = [
        TOLERANCES["tgdr" if run.method == paper.TGDR else "cox_filter"] for run, _ in compared
    ]
    apart = [
        f"{run.pair.title}, {run.method} on {run.training}"
        for (run, _), error, tolerance in zip(compared, errors, limits, strict=True)
        if error > tolerance.limit
    ]
    if apart:
        where = f" in {len(apart)} of {count(len(compared), 'fit')}: {'; '.join(apart)}."
        return [DIFFER, where]
    fits = f"all {count(len(runs), 'fit')}"
    if len(compared) < len(runs):
        fits = f"the {len(compared)} of {len(runs)} fits that R finished"
    return [
        AGREE,
        f" on the genes and tuning of {fits}. Their coefficients and the figures of Table 1, with "
        f"p-values on the log scale, differ by at most {number(errors.max())}.",
    ]


def contrast_agreement(contrast: Both[Contrast]) -> Text:
    if contrast.r is None:
        return ""
    ours, theirs = contrast.python, contrast.r
    errors, misfit = differences(ours.table["t"], theirs.table["t"], "mixed")
    topic = " on the genes that tell AC from SCC"
    if (
        misfit
        or errors.max() > TOLERANCES["moderated_t"].limit
        or set(ours.differing) != set(theirs.differing)
    ):
        return [DIFFER, f"{topic}, or on their t statistics."]
    return [
        AGREE,
        f"{topic}. Their t statistics differ by at most {number(errors.max())}.",
    ]


def transfer_finding(transfers: Sequence[Transfer]) -> str:
    tests = [found.test for found in transfers if len(found.model.coef)]
    if not tests:
        return f"Nothing to test: none of the {count(len(transfers), 'fit')} selects a gene."
    held = [test.evaluation.stratified_logrank_p for test in tests if test.transfers]
    text = (
        f"Of {count(len(transfers), 'fit')}, {len(tests)} selected genes. In {len(held)} of those "
        f"the other cohort's high-risk group fares worse at a stratified log-rank p below {LEVEL}"
    )
    if not held:
        return f"No. {text}. {_concordance_by_subtype(transfers)}"
    corrected = sum(p < LEVEL / len(tests) for p in held)
    verdict = "Yes" if corrected == len(tests) else "Some do" if corrected else "Not clearly"
    text += f", and in {corrected} after Bonferroni's correction"
    return f"{verdict}. {text}. {_concordance_by_subtype(transfers)}"


def random_finding(runs: Sequence[Run]) -> str:
    tested = [run for run in runs if len(run.signature)]
    if not tested:
        return "No fit selects a gene."
    shares = [run.random_genes["holds"].mean() for run in tested]
    text = (
        f"Random lists of the same sizes hold in {np.mean(shares):.0%} of draws, from "
        f"{min(shares):.0%} to {max(shares):.0%} by signature."
    )
    if 1 / (1 + len(tested[0].random_genes)) > LEVEL:
        return f"{text} There are too few draws for a p of {LEVEL}."
    better = sum(_random_p(run) <= LEVEL for run in tested)
    return (
        f"{text} By the C-index in the other cohort, {better} of {count(len(tested), 'signature')} "
        f"beat them at a p of at most {LEVEL}, uncorrected."
    )


def permutation_p(run: Run) -> float:
    """How often the same procedure separates permuted outcomes as well as it does the real ones."""
    observed = run.answers.python.itself.evaluation.stratified_logrank_p
    return (1 + (run.permuted["stratified_logrank_p"] <= observed).sum()) / (1 + len(run.permuted))


def _random_p(run: Run) -> float:
    observed = run.answers.python.test.evaluation.concordance.mean()
    drawn = run.random_genes.filter(like="concordance").mean(axis=1)
    return (1 + (drawn >= observed).sum()) / (1 + len(drawn))


def _concordance_by_subtype(transfers: Sequence[Transfer]) -> str:
    """One subtype alone can make a stratified test significant."""
    found = pd.DataFrame(
        one.test.evaluation.concordance[one.model.coef.any()] for one in transfers
    ).mean()
    means = " and ".join(f"{mean:.2f} in {name}" for name, mean in found.dropna().items())
    return f"Where a subtype has genes, the mean C-index there is {means or 'undefined'}."


def _worst_error(ours: Transfer, theirs: Transfer) -> float:
    errors, misfit = differences(ours.model.coef, theirs.model.coef, "mixed")
    if misfit or ((ours.model.coef != 0) != (theirs.model.coef != 0)).any(axis=None):
        return np.inf
    if ours.model.tuning != theirs.model.tuning:
        return np.inf
    own, other = (
        pd.DataFrame(figures(one.model.coef, side.evaluation) for side in (one.itself, one.test))
        for one in (ours, theirs)
    )
    logs, _ = differences(own.filter(like="logrank"), other.filter(like="logrank"), "log")
    figure_errors, _ = differences(own, other, "mixed")
    return float(np.concatenate([errors, figure_errors, logs], axis=None).max())


def _optimism(runs: Sequence[Run]) -> str:
    chance = " ".join(_by_chance(runs, method) for method in paper.METHODS)
    means = []
    for run in runs:
        found = run.answers.python
        if len(run.signature) and not isinstance(run.cross_validated, str):
            validated = pd.Series(run.cross_validated).filter(like="concordance").mean()
            itself, test = (one.evaluation.concordance.mean() for one in (found.itself, found.test))
            means.append([itself, validated, test, permutation_p(run) <= LEVEL])
    if not means:
        return chance
    itself, validated, test, _ = pd.DataFrame(means).mean()
    text = (
        f"Over {count(len(means), 'signature')} the mean C-index is {itself:.2f} on the training "
        f"set, {validated:.2f} cross-validated and {test:.2f} in the other cohort. {chance}"
    )
    if 1 / (1 + len(runs[0].permuted)) > LEVEL:
        return f"{text} There are too few permutations for a p of {LEVEL}."
    return (
        f"{text} Training scores that stand out from those, at a permutation p of at most {LEVEL}: "
        f"{sum(row[3] for row in means)}."
    )


def _by_chance(runs: Sequence[Run], method: str) -> str:
    null = pd.concat([run.permuted for run in runs if run.method == method])
    return (
        f"On permuted outcomes {method} selects genes in {(null['genes'] > 0).mean():.0%} of "
        f"{count(len(null), 'fit')}, and reaches a log-rank p below {LEVEL} on itself in "
        f"{(null['logrank_p'] < LEVEL).mean():.0%}."
    )


def _against_guess(runs: Sequence[Run]) -> str:
    beats = []
    for run in runs:
        if len(run.signature):
            died = run.pair.cohorts[1 - run.side].clinical["event"]
            accuracy = run.answers.python.test.evaluation.accuracy_ignoring_censoring
            beats.append(accuracy > died.value_counts().max() / len(died))
    if not beats:
        return "No fit selects a gene."
    return (
        f"In the other cohort, {sum(beats)} of {count(len(beats), 'signature')} beat giving every "
        "patient that cohort's commoner outcome."
    )


def _parsimony(runs: Sequence[Run]) -> str:
    tgdr, filter_ = (
        np.array([len(run.signature) for run in runs if run.method == method])
        for method in paper.METHODS
    )
    sizes = [", ".join(map(str, one)) for one in (tgdr, filter_)]
    return (
        f"It selects fewer genes than {paper.FILTER} on {(tgdr < filter_).sum()} of "
        f"{count(tgdr.size, 'training set')}: {sizes[0]} against {sizes[1]}."
    )


def _overlap(runs: Sequence[Run]) -> str:
    sentences = []
    tgdr = [run for run in runs if run.method == paper.TGDR]
    for first, second in zip(tgdr[::2], tgdr[1::2], strict=True):
        sizes = f"Part {first.pair.part}: signatures of {len(first.signature)} and "
        sizes += f"{len(second.signature)} genes"
        if first.signature.empty or second.signature.empty:
            sentences.append(f"{sizes} can share none.")
            continue
        found = enrichment(first.signature, first.candidates, {"": second.signature}).iloc[0]
        sentences.append(
            f"{sizes} share {found['in_signature']:.0f}, where chance gives "
            f"{found['expected']:.2f}."
        )
    return " ".join(sentences)


def _differing(study: Study, runs: Sequence[Run]) -> str:
    found = pd.DataFrame(
        among_differing(run.signature, run.candidates, study.contrast.python)
        for run in runs
        if len(run.signature)
    )
    if found.empty:
        return "No fit selects a gene."
    shared, richer = found["in_signature"].sum(), (found["p_value"] < LEVEL / len(found)).sum()
    # The test is too liberal for correlated genes, so an excess by it settles nothing.
    verdict = "Not clearly" if richer else "Not beyond chance" if shared else "No"
    return (
        f"{verdict}. Of the {sum(len(run.signature) for run in runs):,} genes in "
        f"{count(len(found), 'signature')}, counted once for each, {shared:,.0f} differ between "
        f"the subtypes, where chance gives {found['expected'].sum():.1f}. Signatures with an "
        "excess after Bonferroni's correction, by a test that takes genes for independent and so "
        f"finds too many: {richer}."
    )
