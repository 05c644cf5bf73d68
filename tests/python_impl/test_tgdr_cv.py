import numpy as np
import pandas as pd
import pytest

from parity.cohorts import chosen_specs
from python_impl import ConvergenceError, InputError, cox_tgdr_risk, cv_cox_tgdr, fit_cox_tgdr

COHORT = chosen_specs(None, ["subtypes"])[0].load()
X, SUBTYPE = COHORT.expression, COHORT.subtype.to_numpy()
TIME, EVENT = COHORT.clinical["time"].to_numpy(), COHORT.clinical["event"].to_numpy() > 0
EVERYONE = np.ones(len(X), dtype=bool)


def search(event=EVENT, **options):
    defaults = {"subtype": SUBTYPE, "taus": [0, 0.5, 1], "steps": 20}
    return cv_cox_tgdr(X, TIME, event, **defaults | options)


def fit_on(rows, **options):
    return fit_cox_tgdr(X[rows], TIME[rows], EVENT[rows], subtype=SUBTYPE[rows], **options)


def log_likelihood(risk, rows, pooled):
    at_risk = rows & (TIME[:, None] <= TIME) & (pooled | (SUBTYPE[:, None] == SUBTYPE))
    deaths = rows & EVENT
    return (risk[deaths] - np.log(at_risk[deaths] @ np.exp(risk))).sum()


@pytest.mark.parametrize("risk_sets", ["within", "pooled"])
@pytest.mark.parametrize("taus", [[0], [0.6, 1]])
def test_the_score_comes_from_fits_that_never_saw_the_held_out_rows(risk_sets, taus):
    result = search(risk_sets=risk_sets, taus=taus, folds=4)
    options = {"tau": result.tau, "step_size": result.step_size, "risk_sets": risk_sets}
    scores = []
    for fold in range(1, 5):
        kept = (result.folds != fold).to_numpy()
        risk = cox_tgdr_risk(fit_on(kept, steps=7, **options), X, SUBTYPE).to_numpy()
        train, whole = (log_likelihood(risk, r, risk_sets == "pooled") for r in (kept, EVERYONE))
        scores.append((train - whole) / (~kept).sum())
    assert result.cv_mean[7] == pytest.approx(np.mean(scores), abs=1e-12)
    assert result.coef.equals(fit_on(EVERYONE, steps=result.steps, **options).coef)


def test_the_choice_is_the_best_of_every_pair_of_thresholds_and_step_count():
    result = search()
    totals = result.curves[:, :3, None] + result.curves[:, None, 3:]
    steps, *pair = np.unravel_index(totals.argmin(), totals.shape)
    assert (result.steps, result.tau.tolist()) == (steps, [[1, 0.5, 0][k] for k in pair])
    assert result.coef["A"].abs().idxmax() in ("G001", "G006")
    assert result.coef["B"].abs().idxmax() == "G011"


def test_each_step_size_is_the_first_halving_that_every_fit_bears():
    result = search(taus=[0])
    trainings = [(result.folds != fold).to_numpy() for fold in range(6)]
    assert result.step_size["A"] < 0.01

    def fit_all(step_size):
        return [fit_on(rows, tau=0, steps=20, step_size=step_size) for rows in trainings]

    fit_all(result.step_size)
    with pytest.raises(ConvergenceError):
        fit_all(result.step_size * [2, 1])


def test_an_unstable_step_rules_out_its_thresholds_visibly():
    result = search(step_size=0.01)
    out = result.candidates.query("not stable")
    assert ("A", 0) in zip(out["subtype"], out["tau"], strict=True)
    assert np.flatnonzero(np.isnan(result.curves).all(axis=0)).tolist() == out["curve"].tolist()
    assert not out["chosen"].any()
    assert "rules out τ = 0" in result.warnings[0]
    with pytest.raises(ConvergenceError, match="every τ for subtype 'A'"):
        search(step_size=5)


def test_a_short_range_is_extended_to_the_same_answer_or_to_a_reported_cap():
    extended = search(steps=1)
    direct = search(steps=len(extended.curves) - 1)
    assert 2 < extended.steps < len(extended.curves) - 1
    np.testing.assert_allclose(extended.curves, direct.curves, atol=1e-13)
    assert (extended.capped, extended.warnings) == (False, ())
    capped = search(steps=1, max_steps=2)
    assert (capped.steps, capped.capped) == (2, True)
    assert "max_steps = 2" in capped.warnings[0]


def test_genes_without_information_give_an_empty_signature():
    result = cv_cox_tgdr(np.ones((len(X), 3)), TIME, EVENT, steps=5)
    assert (result.steps, result.tau.tolist(), result.coef.any()) == (0, [1], False)


def test_folds_are_balanced_and_follow_the_seed():
    folds = search(steps=1, max_steps=1).folds
    counts = pd.crosstab(folds, [SUBTYPE, EVENT])
    assert (counts.max() - counts.min()).max() == 1
    assert not folds.equals(search(steps=1, max_steps=1, seed=2).folds)


@pytest.mark.parametrize("risk_sets", ["within", "pooled"])
def test_threads_change_nothing(risk_sets):
    options = {"subtype": np.resize([3, 1, 2], len(X)), "risk_sets": risk_sets, "steps": 8}
    one, three = (search(n_jobs=n_jobs, **options) for n_jobs in (1, 3))
    np.testing.assert_array_equal(one.curves, three.curves)
    assert one.coef.equals(three.coef)
    assert list(one.coef) == [1, 2, 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"event": (SUBTYPE == "A") | (X.index == "P150")}, "'B' has no events outside fold"),
        ({"folds": np.where(SUBTYPE == "B", 9, np.arange(150) % 3)}, "too few samples outside"),
        ({"taus": []}, "taus is empty"),
        ({"taus": [2]}, "taus has a value outside"),
        ({"max_steps": 5}, "max_steps must be a whole number from 20"),
        ({"taus": np.linspace(0, 1, 50), "risk_sets": "pooled"}, "2,500 combinations"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        search(**options)
