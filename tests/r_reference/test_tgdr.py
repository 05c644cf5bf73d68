from inspect import signature

import numpy as np
import pytest

import python_impl
import r_reference

SIDES = (python_impl, r_reference)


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
