"""The accuracy of predicted times from R's `cor.test`."""

from python_impl.inputs.neighbors import read_prediction
from python_impl.inputs.tables import Data
from python_impl.results import Accuracy
from r_reference.calls import RAnswer, RCall
from r_reference.engines import ask


def prediction_accuracy(time: Data, predicted: Data) -> Accuracy:
    """The mean absolute difference, and `cor.test`."""
    observed, forecast = read_prediction(time, predicted)
    arguments = {"time": observed, "predicted": forecast}
    return read_accuracy(ask(RCall("accuracy.R", "prediction_accuracy", arguments, ())))


def read_accuracy(answer: RAnswer) -> Accuracy:
    return Accuracy(
        mean_absolute_difference=answer.values["mean_absolute_difference"].item(),
        correlation=answer.values["correlation"].item(),
        p_value=answer.values["p_value"].item(),
        versions=answer.versions,
        warnings=answer.warnings,
    )
