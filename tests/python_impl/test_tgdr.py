import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from python_impl import ConvergenceError, InputError, cox_tgdr_risk, fit_cox, fit_cox_tgdr


def draw(seed=0, samples=40, genes=12):
    rng = np.random.default_rng(seed)
    x = rng.normal(3, 1, (samples, genes)) + rng.normal(size=(samples, 1))
    x = pd.DataFrame(x * rng.uniform(0.5, 2, genes)).add_prefix("g")
    time = np.ceil(5 * rng.exponential(size=samples) * np.exp(-0.3 * (x["g0"] - 3).to_numpy()))
    return x, time, np.arange(samples) % 5 > 0, np.resize(["b", "a", "a"], samples)


def by_definition(x, time, event, subtype, tau, steps, step_size, pooled):
    z = ((x - x.mean()) / x.std()).to_numpy()
    member = subtype[:, None] == np.unique(subtype)
    at_risk = (time >= time[event, None]) & (pooled | (subtype == subtype[event, None]))
    beta = np.zeros((x.shape[1], member.shape[1]))
    for _ in range(steps):
        risk = at_risk * np.exp((z @ beta)[member])
        residual = event - (risk / risk.sum(axis=1, keepdims=True)).sum(axis=0)
        gradient = z.T @ (residual[:, None] * member)
        beta += step_size * gradient * (abs(gradient) >= tau * abs(gradient).max(axis=0))
    return beta / x.std().to_numpy()[:, None]


X, TIME, EVENT, SUBTYPE = draw()


def fit(x=X, event=EVENT, **options):
    return fit_cox_tgdr(x, TIME, event, **{"tau": 0.8, "steps": 10, "subtype": SUBTYPE} | options)


@pytest.mark.parametrize(("tau", "second"), [(0.5, 0), (0.4, -0.5)])
def test_one_update_by_hand(tau, second):
    # The residuals at zero are 2/3, 1/6 and -5/6, so the gradient is (7/6, -1/2).
    x = [[2, 0], [-1, -3], [0, 0]]
    options = {"tau": tau, "steps": 1, "step_size": 0.1, "standardize": False}
    result = fit_cox_tgdr(x, [1, 2, 3], [1, 1, 0], **options)
    np.testing.assert_allclose(result.coef, [[0.1 * 7 / 6], [0.1 * second]])
    assert list(result.subtypes) == ["all"]


@settings(max_examples=25)
@given(
    seed=st.integers(0, 1000),
    samples=st.integers(15, 50),
    genes=st.sampled_from([1, 5, 70, 2500]),
    tau=st.lists(st.sampled_from([0, 0.1, 0.5, 0.9, 1]), min_size=2, max_size=2),
    risk_sets=st.sampled_from(["within", "pooled"]),
)
def test_the_fit_follows_the_definition(seed, samples, genes, tau, risk_sets):
    *data, subtype = draw(seed, samples, genes)
    result = fit_cox_tgdr(*data, subtype=subtype, tau=tau, steps=15, risk_sets=risk_sets)
    step_size, pooled = result.step_size.to_numpy(), risk_sets == "pooled"
    expected = by_definition(*data, subtype, np.array(tau), 15, step_size, pooled)
    np.testing.assert_allclose(result.coef, expected, atol=1e-12)
    np.testing.assert_array_equal(result.coef != 0, expected != 0)


def test_genes_closer_than_single_precision_are_told_apart_and_copies_are_not():
    shrunk = {f"s{k}": X["g0"] * (1 - k * 1e-9) for k in range(1, 30)}
    x = pd.DataFrame({**shrunk, "gene": X["g0"], "mirror": 7.1 - X["g0"]})
    coef = fit(x, tau=1, standardize=False).coef
    assert list(coef.index[coef.any(axis=1)]) == ["gene", "mirror"]
    np.testing.assert_allclose(coef.loc["gene"], -coef.loc["mirror"])


def test_many_steps_reach_the_cox_estimate():
    x = X.iloc[:, :3]
    result = fit(x, subtype=None, tau=0, steps=800)
    expected = fit_cox(x, TIME, EVENT, ties="breslow").coef
    np.testing.assert_allclose(result.coef["all"], expected, atol=1e-7)


def test_the_default_step_is_the_first_stable_halving_and_reproduces_the_fit():
    x = draw(genes=300)[0]
    result = fit(x, tau={"b": 1, "a": 0})
    assert result.tau.to_dict() == {"a": 0, "b": 1}
    assert result.step_size["a"] in 0.01 / 2 ** np.arange(1, 10)
    assert result.step_size["b"] == 0.01
    assert fit(x, tau=[0, 1], step_size=result.step_size).coef.equals(result.coef)
    with pytest.raises(ConvergenceError, match=r"unstable for subtype 'a'.*falls at update \d"):
        fit(x, tau=[0, 1], step_size=result.step_size * [2, 1])


@pytest.mark.parametrize("step_size", [1e40, 1e300, 1e307, 1e308])
@pytest.mark.parametrize("risk_sets", ["within", "pooled"])
def test_a_step_that_overflows_is_unstable(step_size, risk_sets):
    with pytest.raises(ConvergenceError, match="falls at update 1"):
        fit(step_size=step_size, risk_sets=risk_sets)


def test_the_first_update_is_proportional_to_a_step_of_any_smallness():
    usual, tiny = (fit(steps=1, step_size=size).coef / size for size in (0.01, 1e-305))
    np.testing.assert_allclose(tiny, usual)


def test_a_gene_that_is_constant_in_a_subtype_is_not_selected_there():
    x = X.assign(constant=0.1, half=np.where(SUBTYPE == "a", 0.3, X["g0"]))
    selected = fit(x, tau=0).coef != 0
    assert selected.loc[["constant", "half"]].to_numpy().tolist() == [[False, False], [False, True]]


def test_risk_reads_the_signature_by_name_and_centres_on_the_training_mean():
    result, new = fit(), draw(1)[0]
    scores = (new - X.mean()) @ result.coef
    needed = result.coef.index[result.coef.any(axis=1)]
    assert len(needed) < X.shape[1]
    risk = cox_tgdr_risk(result, new[needed[::-1]].assign(other=np.nan), SUBTYPE)
    np.testing.assert_allclose(risk, scores["a"].where(SUBTYPE == "a", scores["b"]))
    np.testing.assert_allclose(cox_tgdr_risk(result, new.to_numpy(), "b"), scores["b"])


def test_an_empty_signature_scores_zero():
    assert cox_tgdr_risk(fit(steps=0), X[[]], SUBTYPE).tolist() == [0] * len(X)


@pytest.mark.parametrize(
    ("x", "subtype", "message"),
    [
        (X, "c", r"does not know \(it knows a, b\): c for sample '0'"),
        (X, None, "subtype is required"),
        (X.add_prefix("other"), SUBTYPE, "x lacks gene 'g"),
        (X.to_numpy()[:, :3], SUBTYPE, "x has 3 genes, but the fit has 12"),
    ],
)
def test_risk_refuses(x, subtype, message):
    with pytest.raises(InputError, match=message):
        cox_tgdr_risk(fit(), x, subtype)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"event": EVENT & (SUBTYPE == "a")}, "subtype 'b' has no events"),
        ({"subtype": ["c", "c", *SUBTYPE[2:]]}, "subtype 'c' has too few samples: 2"),
        ({"subtype": [None, *SUBTYPE[1:]]}, "subtype has a missing value"),
        ({"tau": [0.5, 1.5]}, "outside 0 to 1: 1.5 for subtype 'b'"),
        ({"tau": {"a": 1}}, "subtype 'b' is in subtype but not in tau"),
        ({"tau": [1, 1, 1]}, "tau has length 3"),
        ({"steps": 2.5}, "steps must be a whole number"),
        ({"step_size": 0}, "step_size has a value that is not positive"),
        ({"risk_sets": "both"}, "risk_sets must be one of"),
        ({"x": X * 1e200}, "too large"),
    ],
)
def test_the_fit_refuses(options, message):
    with pytest.raises(InputError, match=message):
        fit(**options)
