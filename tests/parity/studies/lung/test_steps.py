from dataclasses import replace
from math import comb

import numpy as np
import pandas as pd
import pytest

import python_impl
from parity.report.document import plain
from parity.studies.backends import Both
from parity.studies.lung.analysis import Patients, transfer
from parity.studies.lung.designs import Dataset, split_by_site
from parity.studies.lung.findings import (
    backend_agreement,
    contrast_agreement,
    permutation_p,
    random_finding,
    transfer_finding,
)
from parity.studies.lung.genes import Contrast, enrichment
from parity.studies.lung.paper import FILTER, TGDR
from parity.studies.lung.scrutiny import (
    cross_validated,
    drop_half_the_censored,
    permuted,
    random_genes,
)
from parity.studies.lung.study import Run
from parity.studies.lung.table_1 import survival_plots
from python_impl import InputError
from tests.generated import cohort


def patients(seed, samples=120, genes=10):
    x, time, event = cohort(samples, genes, seed, correlation=0)
    subtype = np.where(np.arange(samples) % 3, "AC", "SCC")
    clinical = pd.DataFrame({"time": time, "event": event, "subtype": subtype})
    return Patients(f"cohort {seed}", pd.DataFrame(x).add_prefix("G"), clinical)


def dataset(sites, subtypes):
    samples = [f"TCGA-{site}{site}-{number:04}" for number, site in enumerate(sites)]
    events = np.arange(len(samples)) % 4 == 0
    clinical = pd.DataFrame({"event": events, "subtype": list(subtypes)}, samples)
    return Dataset("RNA-seq", "", clinical[[]], pd.Series(), clinical, "none")


def run_of(ours, theirs=None, null=()):
    halves = dataset("a", "A"), dataset("b", "A")
    pair = type("Pair", (), {"title": "Pair", "cohorts": halves})
    permutations = pd.DataFrame({"stratified_logrank_p": null})
    return Run(pair, FILTER, 0, Both(ours, theirs), pd.Index([]), "", permutations, pd.DataFrame())


FIRST, SECOND = patients(1), patients(2)


@pytest.fixture(scope="module")
def found():
    return transfer(python_impl, FILTER, (FIRST, SECOND), 0, seed=1)


def test_sites_stay_whole_and_subtypes_are_balanced():
    first, second = split_by_site(dataset("aaaabbccddee", "AAAAAAAASSSS"))
    assert sorted({name[5] for name in first.clinical.index}) == ["a", "d"]
    assert "".join(second.clinical["subtype"]) == "AAAASS"
    with pytest.raises(InputError, match=r"The S patients .* too few tissue source sites"):
        split_by_site(dataset("aabbcc", "AAAASS"))


def test_half_the_censored_go_and_every_death_stays():
    kept = drop_half_the_censored(dataset("a" * 16, "A" * 16), seed=1)
    assert kept.clinical["event"].value_counts().to_dict() == {False: 6, True: 4}
    assert kept.values.index.equals(kept.clinical.index)


def test_enrichment_counts_only_candidates():
    candidates = pd.Index(list("abcdefghij"))
    sets = {"hit": list("abcXY"), "miss": list("ij"), "absent": list("XY")}
    table = enrichment(pd.Index(list("abd")), candidates, sets)
    at_least_two = (comb(3, 2) * 7 + 1) / comb(10, 3)
    assert table.index.tolist() == ["hit", "miss"]
    assert table.loc["hit"].tolist() == pytest.approx([3, 2, 0.9, at_least_two, 2 * at_least_two])
    assert table.loc["miss", "p_value"] == 1
    assert (enrichment(candidates[:0], candidates, sets)["p_value"] == 1).all()


def test_the_test_cohort_is_cut_where_the_training_cohort_is():
    raised = replace(SECOND, x=SECOND.x.assign(G0=SECOND.x["G0"] + 50))
    assert transfer(python_impl, FILTER, (FIRST, raised), 0, seed=1).test.evaluation.high_risk.all()


@pytest.mark.parametrize("method", [TGDR, FILTER])
def test_cross_validation_keeps_a_real_signal_and_permutation_loses_it(method):
    assert cross_validated(method, FIRST, seed=1)["concordance_AC"] > 0.68
    null = pd.DataFrame(permuted(method, FIRST, 1, number) for number in range(5))
    assert null["concordance_AC"].max() < 0.68


def test_cross_validation_does_not_reward_fitting_noise():
    noise = patients(3, genes=300)
    noise = replace(noise, x=noise.x.iloc[:, 3:])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("parity.studies.lung.analysis.LEVEL", 1)
        itself = transfer(python_impl, FILTER, (noise, noise), 0, seed=1).itself
        assert itself.evaluation.concordance["AC"] > 0.75
        assert cross_validated(FILTER, noise, seed=1)["concordance_AC"] < 0.6


def test_too_few_deaths_to_cross_validate_is_said():
    event = (FIRST.subtype == "AC") | (FIRST.clinical.index == 0)
    few = replace(FIRST, clinical=FIRST.clinical.assign(event=event))
    assert "subtype 'SCC' has no events" in cross_validated(FILTER, few, seed=1)


def test_the_conclusion_follows_the_numbers(found):
    backwards = transfer(python_impl, FILTER, (FIRST, replace(SECOND, x=-SECOND.x)), 0, seed=1)
    assert backwards.test.evaluation.stratified_logrank_p < 0.001
    empty = replace(found, model=replace(found.model, coef=found.model.coef[:0]))
    assert transfer_finding([found, empty]).startswith("Yes. Of 2 fits, 1 selected genes")
    assert transfer_finding([backwards]).startswith("No.")
    assert transfer_finding([found, backwards]).startswith("Some do.")
    assert transfer_finding([empty]).startswith("Nothing to test")


def test_a_difference_between_the_backends_is_reported(found):
    assert plain(backend_agreement([run_of(found, found)])).startswith("R and Python agree")
    coef, scores = found.model.coef, found.itself.evaluation
    assert scores.logrank_p < 1e-6
    tinier = replace(scores, logrank_p=scores.logrank_p / 100)
    for other in [
        replace(found, model=replace(found.model, coef=coef * 1.001)),
        replace(found, model=replace(found.model, coef=coef[1:])),
        replace(found, test=found.itself),
        replace(found, model=replace(found.model, tuning="another")),
        replace(found, itself=replace(found.itself, evaluation=tinier)),
    ]:
        assert plain(backend_agreement([run_of(found, other)])).startswith("R and Python differ")


def test_fits_that_r_did_not_finish_are_not_called_agreed(found):
    assert "the 1 of 2 fits" in plain(backend_agreement([run_of(found, found), run_of(found)]))


def test_a_difference_in_the_genes_that_tell_the_subtypes_apart_is_reported():
    table = pd.DataFrame({"t": [9.0, 1.0], "log_fc": [2, 2], "adjusted_p": [0.01, 0.5]}, list("ab"))
    ours = Contrast(table, pd.Series())
    for other, verdict in [
        (table[::-1], "agree"),
        (table.assign(t=[9.001, 1]), "differ"),
        (table.assign(adjusted_p=0.01), "differ"),
    ]:
        both = Both(ours, replace(ours, table=other))
        assert plain(contrast_agreement(both)).startswith(f"R and Python {verdict}")


def test_a_signature_beats_random_genes_only_if_its_genes_are_special():
    def finding(cohorts):
        fit = transfer(python_impl, FILTER, cohorts, 0, seed=1)
        assert fit.test.transfers
        drawn = random_genes(fit.model.coef, *cohorts, seed=1, draws=19)
        return random_finding([replace(run_of(fit), random_genes=drawn)])

    sparse = patients(1, genes=200), patients(2, genes=200)
    assert "1 of 1 signature beat" in finding(sparse)
    alike = [replace(one, x=(one.x / 10).add(one.x["G0"], axis=0)) for one in sparse]
    text = finding(tuple(alike))
    assert "hold in 100% of draws" in text
    assert "0 of 1 signature beat" in text


def test_the_permutation_p_counts_the_real_outcome_too(found):
    assert permutation_p(run_of(found, null=[1, 1, 0])) == 2 / 4


def test_curves_are_drawn_as_steps_from_1(found):
    low = next(survival_plots(run_of(found))).series[0]
    assert (low.label, low.x[0], low.y[0]) == ("Low risk", 0, 1)
    assert not (np.diff(low.x) * np.diff(low.y)).any()
    assert low.y[-1] == pytest.approx(found.itself.curves["Low risk"].survival[-1], rel=1e-3)
