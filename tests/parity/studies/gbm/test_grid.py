from dataclasses import replace

import numpy as np
import pytest

import python_impl
import r_reference
from parity.studies.gbm import grid


@pytest.mark.parametrize("genes", [6, 50])
def test_the_cut_grid_is_the_start_of_the_whole_one(make_samples, genes):
    samples = make_samples(40, genes, effect=1)
    cut = grid.nested(python_impl, samples, 1, 40)
    training = cut.fit.folds != 1
    whole = python_impl.fit_coxnet(
        samples.x[training], samples.time[training], samples.event[training]
    )
    shared = min(whole.lambdas.size, cut.penalties)
    np.testing.assert_allclose(cut.fit.inner[1].lambdas, whole.lambdas[:shared], rtol=1e-12)


def test_a_grid_that_is_too_short_is_lengthened(make_samples):
    samples = make_samples(40, 6, effect=2)
    run = grid.nested(python_impl, samples, 1, 6)
    assert 6 < max(run.positions) <= run.penalties - grid.NEAR
    assert run.positions == grid.nested(python_impl, samples, 1, grid.WHOLE).positions


def test_a_cut_that_changes_the_predictions_is_not_used(make_samples, monkeypatch):
    samples, honest = make_samples(40, 6, effect=1), grid.nested
    cut = grid.find_cut(samples, 1, 1)
    assert cut.asked == cut.furthest_choice + grid.MARGIN < grid.WHOLE

    def shifted_when_cut(*arguments):
        run = honest(*arguments)
        return replace(run, fit=replace(run.fit, risk=run.fit.risk + 0.01 * bool(run.options)))

    monkeypatch.setattr(grid, "nested", shifted_when_cut)
    assert grid.find_cut(samples, 1, 1).asked == grid.WHOLE


@pytest.mark.r("glmnet")
def test_r_also_gives_the_same_answer_on_the_cut_grid(make_samples):
    samples = make_samples(40, 6, effect=1)
    asked = grid.find_cut(samples, 1, 1).asked
    cut, whole = (grid.nested(r_reference, samples, 1, size) for size in (asked, grid.WHOLE))
    assert cut.penalties < grid.WHOLE
    assert cut.positions == whole.positions
    np.testing.assert_allclose(cut.fit.risk, whole.fit.risk, atol=1e-10)
