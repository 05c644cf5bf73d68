"""Answer the paper's questions from a cohort's numbers, by the same rules for every cohort."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from parity.report.document import count
from parity.studies.gbm import paper
from parity.studies.gbm.analysis import RANDOM_SETS, Findings
from parity.studies.gbm.inputs import ALL_GENES, GENE_SET
from python_impl.inputs.tables import Floats

LEVEL = 0.05
LEAST_DRAWS = 20
CONSISTENT_PERCENT = 95
_TIE = 1e-9

YES, NO = "yes", "no"
UNSURE = "in these patients, but within chance"
UNSURE_NO = "not in these patients, but within chance"
WRONG_SIGN = "not shown: wrong sign on average"
NEITHER = "neither predicts"
MOSTLY_THE_SET = "no fair test: most genes are in the set"
DEPENDS = "not shown: depends on the draw"
TOO_FEW = "too few draws to say"
NOT_TESTED = "not tested"


@dataclass(frozen=True)
class Conclusion:
    question: str
    in_paper: str
    answer: str
    evidence: str


def figure(value: float, digits: int = 3) -> str:
    return "none" if np.isnan(value) else f"{value:z,.{digits}f}".replace("-", "−")


def time_figure(value: float) -> str:
    """As the paper's for days, and with more decimals for months and years."""
    return figure(value, 1 if value >= 100 else 3)


def p_figure(value: float) -> str:
    return "none" if np.isnan(value) else f"{value:.2g}"


def conclude(found: Findings) -> list[Conclusion]:
    return [
        *_nearest_neighbor(found),
        *_coxnet(found),
        _set_against_all_genes(found),
        _set_against_random_sets(found),
    ]


def interval(gaps: Floats, added_variance: float = 0.0) -> tuple[float, float]:
    """Of the mean of draws × folds, by the corrected resampled t-test.

    The draws share their patients, so however many there are, the noise of recruiting them stays.
    """
    variance = (1 / gaps.size + 1 / (gaps.shape[1] - 1)) * gaps.var(ddof=1) + added_variance
    reach = stdtrit(gaps.size - 1, 1 - LEVEL / 2) * np.sqrt(variance)
    return gaps.mean() - reach, gaps.mean() + reach


def contest(gaps: Floats, added_variance: float = 0.0) -> tuple[str, str]:
    """Whether the differences of two correlations, by draw and fold, are negative; and why."""
    by_draw, (low, high) = gaps.mean(axis=1), interval(gaps, added_variance)
    draws, wins, losses = len(gaps), (by_draw < -_TIE).sum(), (by_draw > _TIE).sum()
    evidence = (
        f"It is better in {wins} and worse in {losses} of {count(draws, 'draw')}. The difference "
        f"is {figure(gaps.mean())} ({1 - LEVEL:.0%} interval {figure(low)} to {figure(high)})."
    )
    if draws < LEAST_DRAWS:
        return TOO_FEW, evidence
    if 100 * wins >= CONSISTENT_PERCENT * draws:
        return YES if high < 0 else UNSURE, evidence
    if 100 * (draws - wins) >= CONSISTENT_PERCENT * draws:
        return NO if low > -_TIE else UNSURE_NO, evidence
    return DEPENDS, evidence


def _nearest_neighbor(found: Findings) -> Iterator[Conclusion]:
    one = found.by_genes[ALL_GENES]
    error = one.neighbors["pearson"].python.mean_absolute_difference
    random, p_value = found.random.python.expected_difference, one.permutation.error_p_value
    answer = NO if error >= random else YES if p_value <= LEVEL else "within chance"
    evidence = (
        f"Its error is {time_figure(error)} against an expected {time_figure(random)}; "
        f"permutation p = {p_figure(p_value)}."
    )
    yield Conclusion("Does 1-NN beat a random patient?", YES, answer, evidence)
    median = found.median.python.mean_absolute_difference
    evidence = f"Its error is {time_figure(error)} against {time_figure(median)}."
    question = "Does 1-NN beat always predicting the median?"
    yield Conclusion(question, NOT_TESTED, YES if error < median else NO, evidence)


def _coxnet(found: Findings) -> Iterator[Conclusion]:
    draws = found.draws[ALL_GENES]
    answer, tally = contest(draws)
    if answer == DEPENDS and draws.mean() > _TIE:
        answer = WRONG_SIGN
    empty = found.repeats.loc[found.repeats["genes"] == ALL_GENES, "empty_folds"].sum()
    evidence = f"The rival is a correlation of 0. {tally} Empty folds: {empty} of {draws.size}."
    yield Conclusion("Does Coxnet on all genes predict survival?", YES, answer, evidence)
    neighbor = found.by_genes[ALL_GENES].neighbors["pearson"].python.correlation
    # Risk should fall with time and a predicted time rise, so a wrong sign is no success.
    rival = -np.fmax(neighbor, 0.0)
    answer, tally = contest(
        draws - rival, (1 - rival**2) ** 2 / found.cohort.deaths.patient.nunique()
    )
    evidence = (
        f"1-NN's correlation of {figure(neighbor)}, over all samples, counts as {figure(rival)} "
        f"against Coxnet's mean over the folds. {tally}"
    )
    yield Conclusion("Does it beat 1-NN?", YES, answer, evidence)


def _set_against_all_genes(found: Findings) -> Conclusion:
    question = "Does the gene set beat all genes?"
    if why := _why_no_contest(found):
        return Conclusion(question, YES, NOT_TESTED, why)
    answer, evidence = _set_against(found, ALL_GENES)
    by_draw = (found.draws[GENE_SET] - found.draws[ALL_GENES]).mean(axis=1)
    spread = by_draw.std(ddof=1) if by_draw.size > 1 else 0.0
    gap = abs(paper.SET_CORRELATION - paper.GENOME_CORRELATION)
    if spread > _TIE:
        evidence += (
            f" From draw to draw the difference has an SD of {figure(spread)}; "
            f"the paper's difference of {gap:.2f} is {gap / spread:.1f} times that."
        )
    return Conclusion(question, YES, answer, evidence)


def _set_against_random_sets(found: Findings) -> Conclusion:
    question = "Does it beat random sets of its size?"
    if why := _why_no_contest(found):
        return Conclusion(question, NOT_TESTED, NOT_TESTED, why)
    answer, evidence = _set_against(found, RANDOM_SETS)
    share = _share_in_set(found)
    evidence += f" On average {share:.0%} of a random set's genes are in the gene set."
    return Conclusion(question, NOT_TESTED, answer, evidence)


def _set_against(found: Findings, rival: str) -> tuple[str, str]:
    ours, theirs = found.draws[GENE_SET], found.draws[rival]
    answer, tally = contest(ours - theirs)
    # The rival is then mostly the set itself, so finding no gap says nothing about pathways.
    if answer not in (YES, NO, TOO_FEW) and _share_in_set(found) > 0.5:
        answer = MOSTLY_THE_SET
    elif answer != TOO_FEW and min(ours.mean(), theirs.mean()) >= 0:
        answer = NEITHER
    means = f"{figure(ours.mean())} against {figure(theirs.mean())}"
    return answer, f"Its correlation averages {means}. {tally}"


def _share_in_set(found: Findings) -> float:
    return len(found.cohort.genes[GENE_SET]) / len(found.cohort.genes[ALL_GENES])


def _why_no_contest(found: Findings) -> str:
    genes = found.cohort.genes
    is_everything = genes.get(GENE_SET) == genes[ALL_GENES]
    return "The set holds all of the cohort's genes." if is_everything else found.cohort.why_no_set
