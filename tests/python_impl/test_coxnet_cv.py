import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from python_impl import InputError, concordance_index, cv_coxnet, fit_coxnet
from tests.generated import cohort


@pytest.mark.parametrize(("convention", "sizes"), [("current", [2, 2, 2]), ("4.1-6", [2, 1, 1])])
def test_null_deviance_derived_by_hand(convention, sizes):
    # With no gene selected, a death adds twice the log of the number at risk.
    event, folds = [1, 1, 1, 1, 0, 0], [1, 2, 3, 1, 2, 3]
    added = 2 * np.log(6 * 5 * 4 * 3 / np.array([4 * 3, 4 * 3 * 2, 4 * 3 * 2]))
    x = cohort(6, 2)[0]
    cv = cv_coxnet(x, range(1, 7), event, folds=folds, lambdas=[9, 8], convention=convention)
    mean = added.sum() / sum(sizes)
    assert_allclose(cv.cv_mean, mean)
    assert_allclose(cv.cv_se, np.sqrt(np.average((added / sizes - mean) ** 2, weights=sizes) / 2))
    assert cv.lambda_min == cv.lambda_1se == 9


def test_a_seed_gives_the_folds_of_r():
    # set.seed(1); sample(1:10) in R.
    assert cv_coxnet(*cohort(10, 2)).folds.tolist() == [9, 4, 7, 1, 2, 5, 3, 10, 6, 8]


def test_the_chosen_penalties_follow_their_definitions():
    cv = cv_coxnet(*cohort(200, 30), folds=5)
    best, simplest = (list(cv.lambdas).index(chosen) for chosen in (cv.lambda_min, cv.lambda_1se))
    line = cv.cv_mean.min() + cv.cv_se[best]
    assert cv.cv_mean[best] == cv.cv_mean.min()
    assert 0 < simplest < best
    assert cv.cv_mean[simplest] <= line < cv.cv_mean[:simplest].min()


def test_concordance_is_that_of_held_out_samples_and_is_maximised():
    (x, time, event), folds = cohort(61, 8), np.arange(61) % 3
    cv = cv_coxnet(x, time, event, folds=folds, measure="concordance", lambdas=[5, 0.05])
    each = []
    for out in folds == np.arange(3)[:, None]:
        coef = fit_coxnet(x[~out], time[~out], event[~out], lambdas=0.05).coef[:, 0]
        each.append(concordance_index(time[out], event[out], x[out] @ coef))
    assert_allclose(cv.cv_mean, [0.5, np.average(each, weights=[21, 20, 20])])
    assert cv.lambda_min == 0.05


def test_the_result_does_not_depend_on_the_number_of_threads():
    one, two = (cv_coxnet(*cohort(80, 300), folds=4, n_jobs=jobs) for jobs in (1, 2))
    assert_array_equal(one.cv_mean, two.cv_mean)
    assert_array_equal(one.path.coef, two.path.coef)


def test_a_patient_stays_in_one_fold_and_labels_return():
    x, time, event = cohort(40, 4)
    frame, patient = pd.DataFrame(x).rename(index="S{}".format), np.arange(40) // 2
    folds = cv_coxnet(frame, time, event, folds=5, patient=patient).folds
    assert folds.index.equals(frame.index)
    assert (folds.groupby(patient).nunique() == 1).all()
    assert folds.value_counts().tolist() == [8] * 5


def test_a_fold_of_censored_samples_counts_under_the_current_convention():
    x, time, _ = cohort(45, 4)
    folds = np.arange(45) % 3
    assert np.isfinite(cv_coxnet(x, time, folds > 0, folds=folds).cv_mean).all()


def test_a_fold_that_cannot_be_fitted_is_named():
    _, time, event = cohort(12, 1)
    x = np.r_[1.0, np.zeros(11)]
    with pytest.raises(InputError, match="Without fold a: No penalised gene"):
        cv_coxnet(x, time, np.ones_like(event), folds=list("abc" * 4))


def test_folds_in_several_batches_give_the_curve_of_one_batch(monkeypatch):
    whole = cv_coxnet(*cohort(40, 6), folds=7)
    monkeypatch.setattr("python_impl.coxnet_cv._FITS_AT_ONCE", 3)
    batched = cv_coxnet(*cohort(40, 6), folds=7)
    np.testing.assert_array_equal([batched.cv_mean, batched.cv_se], [whole.cv_mean, whole.cv_se])
