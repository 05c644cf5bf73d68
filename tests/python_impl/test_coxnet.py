import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from parity.comparison.tolerances import TOLERANCES
from python_impl import ConvergenceError, InputError, fit_cox, fit_coxnet
from python_impl.solver import continuation
from tests.generated import EXTRAS, SEEDS, cohort, extras, score

KKT = TOLERANCES["kkt"].limit
ALPHAS = st.sampled_from([1.0, 0.5, 0.02, 0.0])


@pytest.mark.parametrize("penalty", [0.4, 0.1, 1e-4])
def test_lasso_derived_by_hand(penalty):
    # x is ±1, so the loss is log(1 + exp(−2β)) / 2, whose slope is −1 / (1 + exp(2β)).
    path = fit_coxnet([[1], [-1]], [1, 2], [1, 0], lambdas=[0.6, penalty])
    assert_allclose(path.coef[0], [0, np.log(1 / penalty - 1) / 2], atol=1e-6)
    assert path.deviance_ratio[1] == pytest.approx(1 + np.log2(1 - penalty), abs=1e-6)


def test_the_grid_starts_where_the_first_gene_enters():
    assert fit_coxnet([[1], [-1]], [1, 2], [1, 0], alpha=0.25).lambdas[0] == pytest.approx(2)
    for genes, ratio in [(40, 1e-4), (41, 1e-2)]:
        path = fit_coxnet(*cohort(40, genes))
        assert path.lambdas[1] / path.lambdas[0] == pytest.approx(ratio ** (1 / 99))
        assert not path.coef[:, 0].any()
        assert path.coef[:, 1].any()


@settings(max_examples=120)
@given(
    SEEDS,
    st.sampled_from([(12, 1), (12, 200), (40, 8), (40, 45), (90, 30)]),
    ALPHAS,
    st.sampled_from(["breslow", "efron"]),
    st.booleans(),
    EXTRAS,
)
def test_every_point_is_optimal(seed, shape, alpha, ties, standardize, names):
    data = cohort(*shape, seed, tied=seed % 2, correlation=[0, 0.5, 0.99][seed % 3])
    options = {"alpha": alpha, "ties": ties, "standardize": standardize}
    options |= extras(names, data[1], seed)
    path = fit_coxnet(*data, **options, n_lambdas=15)
    judged = score(path, *data, **options)
    assert judged.violation.max() <= KKT
    assert_allclose(path.kkt_violation, judged.violation, atol=1e-8)
    assert_allclose(path.deviance_ratio, judged.deviance_ratio, atol=1e-9)


@pytest.mark.parametrize("shape", [(60, 5), (1000, 10), (30, 100)])
@pytest.mark.parametrize("lambdas", [None, [1e-7]])
def test_separable_data_is_solved(shape, lambdas):
    x = cohort(*shape)[0]
    data = x, np.argsort(np.argsort(-x[:, 0])) + 1, np.ones(len(x))
    path = fit_coxnet(*data, lambdas=lambdas)
    assert score(path, *data).violation.max() <= KKT
    assert path.coef[0, -1] > 5


@pytest.mark.parametrize("seed", range(4))
def test_a_tiny_ridge_on_unscaled_heavy_tails_is_solved(seed):
    x, time, event = cohort(60, 200, seed)
    data, options = (np.exp(2 * x), time, event), {"alpha": 0.05, "standardize": False}
    path = fit_coxnet(*data, **options, lambdas=np.geomspace(1, 1e-6, 8))
    assert score(path, *data, **options).violation.max() <= KKT


@pytest.mark.parametrize("lambdas", [None, [0.05, 1e-3]])
def test_an_unpenalised_gene_hides_no_other_from_the_screen(lambdas):
    data = cohort(60, 200)
    options = {"penalty_factor": np.arange(200) != 2}
    path = fit_coxnet(*data, **options, lambdas=lambdas)
    assert score(path, *data, **options).violation.max() <= KKT


@pytest.mark.parametrize("alpha", [1, 0.3, 0])
@pytest.mark.parametrize("genes", [10, 300])
def test_penalty_factors_free_weigh_and_exclude_genes(alpha, genes):
    data, factor = cohort(50, genes), np.r_[np.inf, 4, 0, np.ones(genes - 3)]
    path = fit_coxnet(*data, alpha=alpha, penalty_factor=factor)
    assert score(path, *data, alpha=alpha, penalty_factor=factor).violation.max() <= KKT
    assert not path.coef[0].any()
    if alpha:
        assert path.coef[2, 0] == pytest.approx(fit_cox(data[0][:, 2], *data[1:]).coef[0])


def test_ridge_is_not_zero_at_its_first_penalty():
    assert fit_coxnet(*cohort(30, 90), alpha=0).coef[:, 0].all()


def test_ridge_on_wildly_scaled_genes_is_still_optimal():
    x, time, event = cohort(20, 60)
    x[:, 0] *= 1e7
    options = {"alpha": 0, "standardize": False}
    path = fit_coxnet(x, time, event, lambdas=[1e4, 1e2, 1], **options)
    assert score(path, x, time, event, **options).violation.max() <= KKT


@pytest.mark.parametrize("count", [20, 30, 40])
def test_every_penalty_asked_for_is_returned(count):
    x = np.random.default_rng(count).normal(size=(100, 200))
    data, lambdas = (x, *cohort(100, 1)[1:]), np.geomspace(1e-4, 1, count)
    path = fit_coxnet(*data, lambdas=lambdas)
    assert_array_equal(path.lambdas, lambdas[::-1])
    assert score(path, *data).violation.max() <= KKT


def test_a_penalty_fitted_alone_gives_the_fit_of_the_path():
    data = cohort(60, 80)
    path = fit_coxnet(*data)
    for column in (1, 40, -1):
        alone = fit_coxnet(*data, lambdas=path.lambdas[column])
        assert_allclose(alone.coef[:, 0], path.coef[:, column], atol=1e-5)


def test_missing_the_optimum_is_an_error_and_not_a_shorter_path(monkeypatch):
    solve = continuation.settle
    monkeypatch.setattr(continuation, "settle", lambda *given: solve(*given[:-1], 1e-3))
    with pytest.raises(ConvergenceError, match="did not reach the optimum at lambda"):
        fit_coxnet(*cohort(60, 80))


@pytest.mark.parametrize("unit", [1 / 365.25, 86400, 1e-12])
def test_the_time_unit_changes_nothing(unit):
    x, time, event = cohort(80, 10, tied=True)
    assert_array_equal(fit_coxnet(x, time * unit, event).coef, fit_coxnet(x, time, event).coef)


def test_times_equal_up_to_rounding_are_tied_and_zero_is_a_time():
    x, time, event = cohort(80, 10, tied=True)
    noisy = (time - time.min()) * (1 + 2e-16 * (np.arange(80) % 3))
    assert_array_equal(fit_coxnet(x, noisy, event).coef, fit_coxnet(x, time, event).coef)


@pytest.mark.parametrize("factor", [100, 1e-150, 1e150])
def test_coefficients_are_on_the_original_scale(factor):
    x, time, event = cohort(60, 20)
    scaled = x * np.r_[factor, np.ones(19)]
    coef = fit_coxnet(scaled, time, event, lambdas=0.1).coef[:, 0]
    assert coef[0] * factor == pytest.approx(fit_coxnet(x, time, event, lambdas=0.1).coef[0, 0])


def test_unscaled_genes_are_penalised_in_their_own_units():
    x, time, event = cohort(60, 20)
    x[:, 19] *= 100
    assert fit_coxnet(x, time, event, lambdas=0.15).coef[19] == 0
    assert fit_coxnet(x, time, event, lambdas=0.15, standardize=False).coef[19] != 0


def test_constant_genes_are_zero_and_the_first_duplicate_has_the_coefficient():
    x, time, event = cohort(60, 5)
    plain = fit_coxnet(x, time, event)
    path = fit_coxnet(np.c_[x, np.full(60, 0.1), -3 * x[:, 0], x[:, 1]], time, event)
    assert_allclose(path.coef[:5], plain.coef, atol=1e-6)
    assert not path.coef[5:].any()


def test_whole_weights_repeat_samples_and_zero_drops_them():
    x, time, event = cohort(40, 6, tied=True)
    weights = np.arange(40) % 3
    rows = np.repeat(np.arange(40), weights)
    weighted = fit_coxnet(x, time, event, weights=weights)
    assert_allclose(weighted.coef, fit_coxnet(x[rows], time[rows], event[rows]).coef, atol=1e-6)


def test_cutting_follow_up_into_intervals_changes_only_the_scale_of_the_penalty():
    x, time, event = cohort(40, 6, tied=True)
    cut = np.full(40, 350.0)
    halves = np.r_[x, x], np.r_[cut, time], np.r_[0 * event, event]
    split = fit_coxnet(*halves, start=np.r_[0 * cut, cut], lambdas=0.025, ties="efron")
    assert_allclose(
        split.coef, fit_coxnet(x, time, event, lambdas=0.05, ties="efron").coef, atol=1e-6
    )


def test_labels_are_matched_and_returned_and_the_input_is_untouched():
    x, time, event = cohort(30, 3)
    names = [f"P{i}" for i in range(30)]
    frame = pd.DataFrame(x.copy(), names, ["A", "B", "C"])
    factor = pd.Series({"C": 3.0, "A": 1.0, "B": 2.0})
    path = fit_coxnet(frame, pd.Series(time, names)[::-1], event, penalty_factor=factor)
    assert_allclose(path.coef, fit_coxnet(x, time, event, penalty_factor=[1, 2, 3]).coef)
    assert path.coef.index.tolist() == ["A", "B", "C"]
    assert_array_equal(path.coef.columns, path.lambdas)
    assert_array_equal(frame, x)


@pytest.mark.parametrize(
    ("x", "event", "options"),
    [
        ([[1, 2], [1, 2], [1, 2]], [1, 1, 1], {}),
        ([[1, 5], [3, 1], [2, 2]], [0, 0, 1], {}),
        ([[3, 5], [2, 1], [1, 2]], [1, 1, 1], {"penalty_factor": [0, 1]}),
    ],
)
def test_data_without_a_path_is_refused(x, event, options):
    with pytest.raises(InputError, match="no path to follow"):
        fit_coxnet(x, [1, 2, 3], event, **options)
