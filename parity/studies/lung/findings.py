"""The study's conclusions. Each is worded from the numbers of the run."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from parity.compare import differences
from parity.report.document import Block, Heading, Paragraph, Span, Table, Text, count, number
from parity.studies.lung import paper
from parity.studies.lung.analysis import LEVEL, Transfer
from parity.studies.lung.genes import among_differing, enrichment
from parity.studies.lung.scrutiny import figures
from parity.studies.lung.study import Run, Study
from parity.tolerances import TOLERANCES


def findings_section(study: Study) -> Iterator[Block]:
    yield Heading(2, "Findings", "findings")
    if agreement := backend_agreement(study.runs):
        yield Paragraph(agreement)
    for design, note in study.designs.items():
        runs = [run for run in study.runs if run.pair.design == design]
        varied = [found for one in study.variants[design] for found in one.transfers.values()]
        rows = [
            (
                "Does a signature hold in the other cohort?",
                "None does.",
                transfer_finding([run.answers.python for run in runs]),
            ),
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
        return [Span("R and Python differ", "disagree"), where]
    return [
        Span("R and Python agree", "agree"),
        f" on the genes of all {count(len(compared), 'fit')}. Their coefficients and the figures "
        f"of Table 1 differ by at most {number(errors.max())}.",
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
        return f"No. {text}."
    corrected = sum(p < LEVEL / len(tests) for p in held)
    verdict = "Yes" if corrected == len(tests) else "Some do" if corrected else "Not clearly"
    return f"{verdict}. {text}, and in {corrected} after Bonferroni's correction."


def permutation_p(run: Run) -> float:
    """How often the same procedure separates permuted outcomes as well as it does the real ones."""
    observed = run.answers.python.itself.evaluation.stratified_logrank_p
    return (1 + (run.permuted["stratified_logrank_p"] <= observed).sum()) / (1 + len(run.permuted))


def _worst_error(ours: Transfer, theirs: Transfer) -> float:
    errors, misfit = differences(ours.model.coef, theirs.model.coef, "mixed")
    if misfit or ((ours.model.coef != 0) != (theirs.model.coef != 0)).any(axis=None):
        return np.inf
    own, other = (
        pd.DataFrame(figures(one.model.coef, side.evaluation) for side in (one.itself, one.test))
        for one in (ours, theirs)
    )
    return float(np.append(errors, differences(own, other, "mixed")[0]).max())


def _optimism(runs: Sequence[Run]) -> str:
    null = pd.concat([run.permuted for run in runs])
    chance = (
        f"On permuted outcomes {(null['genes'] > 0).mean():.0%} of {count(len(null), 'fit')} "
        f"select genes, and {(null['logrank_p'] < LEVEL).mean():.0%} reach a log-rank p below "
        f"{LEVEL} on themselves."
    )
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
            f"{found['expected']:.1f}."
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
    verdict = "In part" if richer else "Not beyond chance" if shared else "No"
    return (
        f"{verdict}. Of the {sum(len(run.signature) for run in runs):,} genes in "
        f"{count(len(found), 'signature')}, {shared:,.0f} differ between the subtypes, where "
        f"chance gives {found['expected'].sum():.1f}. Signatures with an excess after "
        f"Bonferroni's correction, by a test that takes genes for independent: {richer}."
    )
