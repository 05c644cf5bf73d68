from inspect import signature

import numpy as np
import pandas as pd
import pytest

import python_impl
import r_reference

SIDES = (python_impl, r_reference)


def tied_subtypes(genes=3):
    rng = np.random.default_rng(4)
    x = rng.normal(2, 1, (90, genes)) + rng.normal(size=(90, 1))
    time = np.ceil(20 * rng.exponential(np.exp(-x[:, 0])))
    return x, time, rng.random(90) < 0.7, np.arange(90, dtype=np.int32) % 3


@pytest.mark.parametrize("name", ["fit_cox_tgdr", "cv_cox_tgdr", "cox_tgdr_risk"])
def test_the_twins_share_a_signature(name):
    assert signature(getattr(r_reference, name)) == signature(getattr(python_impl, name))


@pytest.mark.r("survival")
def test_the_likelihood_and_gradient_are_those_of_coxph(run_r, cohort):
    body = """
        fit <- survival::coxph(survival::Surv(time, event) ~ x, init = beta, ties = "breslow",
          control = survival::coxph.control(iter.max = 0))
        at <- likelihood(risk_sets(time, event), drop(x %*% beta))
        list(ours = c(at$value, crossprod(x, at$residual)),
          coxph = c(fit$loglik[2], colSums(residuals(fit, "score"))))
    """
    data = {"x": cohort.x, "time": cohort.time, "event": cohort.event}
    values = run_r(body, ("survival",), "tgdr.R", **data, beta=np.array([0.5, -0.2, 1, 0]))
    np.testing.assert_allclose(values["ours"], values["coxph"], rtol=1e-11)


@pytest.mark.r("survival")
@pytest.mark.parametrize(("risk_sets", "term"), [("within", "+ strata(subtype)"), ("pooled", "")])
def test_an_update_with_subtypes_is_the_step_times_the_score_of_coxph(run_r, risk_sets, term):
    x, time, event, subtype = tied_subtypes()
    options = {"tau": 0, "step_size": 0.005, "subtype": subtype, "risk_sets": risk_sets}
    before, after = (
        r_reference.fit_cox_tgdr(x, time, event, steps=steps, **options).coef.T.ravel()
        for steps in (8, 9)
    )
    body = f"""
        Surv <- survival::Surv
        strata <- survival::strata
        design <- do.call(cbind, lapply(0:2, function(one) scale(x) * (subtype == one)))
        fit <- survival::coxph(Surv(time, event) ~ design {term}, init = beta, ties = "breslow",
          control = survival::coxph.control(iter.max = 0))
        list(score = colSums(residuals(fit, "score")))
    """
    sd = np.tile(x.std(axis=0, ddof=1), 3)
    data = {"x": x, "time": time, "event": event, "subtype": subtype, "beta": before * sd}
    score = run_r(body, ("survival",), **data)["score"]
    np.testing.assert_allclose((after - before) * sd / 0.005, score, atol=1e-11)


@pytest.mark.r("survival")
def test_the_steps_that_python_finds_give_r_the_same_fit():
    *data, subtype = tied_subtypes(genes=200)
    ours = python_impl.fit_cox_tgdr(*data, subtype=subtype, tau=[0, 0.1, 0.2], steps=10)
    assert ours.step_size.max() < 0.01
    chosen = {"tau": ours.tau, "steps": ours.steps, "step_size": ours.step_size}
    theirs = r_reference.fit_cox_tgdr(*data, subtype=subtype, **chosen)
    np.testing.assert_allclose(theirs.coef, ours.coef, atol=1e-12)


@pytest.mark.r("survival")
@pytest.mark.parametrize("step_size", [1e40, 1e300, 1e308])
def test_a_step_that_overflows_is_unstable(step_size):
    *data, subtype = tied_subtypes()
    with pytest.raises(python_impl.ConvergenceError, match="falls at update 1"):
        r_reference.fit_cox_tgdr(*data, subtype=subtype, tau=0.5, steps=3, step_size=step_size)


@pytest.mark.r("survival")
def test_an_empty_signature_scores_zero_and_an_unknown_subtype_is_refused():
    x, time, event, subtype = tied_subtypes()
    fit = r_reference.fit_cox_tgdr(pd.DataFrame(x), time, event, subtype=subtype, tau=1, steps=0)
    assert r_reference.cox_tgdr_risk(fit, pd.DataFrame(x[:1]), 2).tolist() == [0]
    with pytest.raises(python_impl.InputError, match="it knows 0, 1, 2"):
        r_reference.cox_tgdr_risk(fit, x, 3)


@pytest.mark.r("survival")
def test_the_likelihood_survives_any_range(run_r):
    body = "likelihood(risk_sets(1:3, rep(TRUE, 3)), c(2000, 0, 0))"
    values = run_r(body, script="tgdr.R")
    np.testing.assert_allclose([*values["value"], *values["residual"]], [-np.log(2), 0, 0.5, -0.5])


@pytest.mark.r("survival")
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("risk_sets", ["within", "pooled"])
@pytest.mark.parametrize("seed", range(3))
def test_python_agrees_on_three_subtypes_and_awkward_genes(seed, risk_sets, standardize):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(45, 60)) + rng.normal(size=(45, 1))
    time, event = np.ceil(4 * rng.exponential(np.exp(-x[:, 0]))), rng.random(45) < 0.7
    subtype = np.arange(45) % 3
    time[0], event[0] = 0.5, False
    x[:, 1], x[:, 2], x[:, 3] = 0.1, subtype * 0.7, 1e3 - x[:, 0]
    x[:, 4:7] = np.eye(45, 3)
    x[9, 7] = 300
    options = {"subtype": subtype, "risk_sets": risk_sets, "standardize": standardize}
    options |= {"taus": [0, 1], "steps": 3, "max_steps": 12, "folds": 3, "seed": seed}
    ours, theirs = (side.cv_cox_tgdr(x, time, event, **options) for side in SIDES)
    assert ours.candidates.equals(theirs.candidates)
    assert (ours.steps, ours.warnings) == (theirs.steps, theirs.warnings)
    np.testing.assert_allclose(ours.curves, theirs.curves, rtol=1e-10)
    del options["taus"], options["max_steps"], options["folds"], options["seed"]
    ours, theirs = (side.fit_cox_tgdr(x, time, event, tau=[0, 1, 0.5], **options) for side in SIDES)
    np.testing.assert_allclose(ours.coef, theirs.coef, atol=1e-11)
    np.testing.assert_array_equal(ours.coef != 0, theirs.coef != 0)
