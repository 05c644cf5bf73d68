import numpy as np
import pytest

import r_reference
from python_impl import InputError, prediction_accuracy

UNDEFINED = [([1, 2], [2, 1]), ([1, 2, 3], [0.1] * 3), ([4, 4, 4], [1, 2, 3])]


def test_by_hand():
    # On two degrees of freedom the p-value is 1 - |r|.
    result = prediction_accuracy([1, 2, 3, 4], [4, 2, 3, 1])
    assert result.mean_absolute_difference == 1.5
    assert (result.correlation, result.p_value) == pytest.approx((-0.8, 0.2))


def test_a_perfect_prediction_has_p_value_zero():
    result = prediction_accuracy([0, 0, 2, 2], [0, 0, 2, 2])
    assert (result.correlation, result.p_value) == (1, 0)


@pytest.mark.parametrize(
    ("backend", "warning"),
    [
        (prediction_accuracy, UserWarning),
        pytest.param(
            r_reference.prediction_accuracy, r_reference.RWarning, marks=pytest.mark.r("survival")
        ),
    ],
)
@pytest.mark.parametrize("vectors", UNDEFINED)
def test_an_undefined_correlation_is_nan_with_a_warning(backend, warning, vectors):
    with pytest.warns(warning):
        result = backend(*vectors)
    assert np.isnan([result.correlation, result.p_value]).all()
    assert result.mean_absolute_difference > 0


@pytest.mark.parametrize(
    ("vectors", "message"), [(([], []), "no samples"), (([1, 2], [1]), "predicted has length 1")]
)
def test_bad_input_is_named(vectors, message):
    with pytest.raises(InputError, match=message):
        prediction_accuracy(*vectors)
