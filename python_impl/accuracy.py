"""How near predicted survival times come to the observed ones."""

from warnings import warn

import numpy as np
from scipy.special import stdtr

from python_impl.inputs.neighbors import read_prediction
from python_impl.inputs.tables import Data, Floats
from python_impl.results import Accuracy
from python_impl.similarity import unit_rows


def prediction_accuracy(time: Data, predicted: Data) -> Accuracy:
    """The mean absolute difference, and Pearson's correlation with its two-sided t test.

    With fewer than three samples or a constant vector, the last two are NaN, with a warning.
    """
    observed, forecast = read_prediction(time, predicted)
    correlation = p_value = np.nan
    warnings: tuple[str, ...] = ()
    if observed.size < 3 or np.ptp(observed) == 0 or np.ptp(forecast) == 0:
        warnings = ("A correlation needs three samples, and times and predictions that vary.",)
        warn(warnings[0], stacklevel=2)
    else:
        first, second = unit_rows([observed, forecast])
        correlation = float(np.clip(first @ second, -1, 1))
        degrees = observed.size - 2
        with np.errstate(divide="ignore"):
            t = abs(correlation) * np.sqrt(np.divide(degrees, 1 - correlation**2))
        p_value = float(2 * stdtr(degrees, -t))
    return Accuracy(
        mean_absolute_difference=mean_absolute_difference(observed, forecast),
        correlation=correlation,
        p_value=p_value,
        warnings=warnings,
    )


def mean_absolute_difference(time: Floats, predicted: Floats) -> float:
    return float(np.abs(time - predicted).mean())
