"""The area under the ROC curve from pROC."""

from python_impl.inputs.metrics import read_auc
from python_impl.inputs.tables import Data
from r_reference.calls import RCall
from r_reference.engines import ask


def roc_auc(label: Data, score: Data) -> float:
    """The chance that a case (label 1) scores above a control (label 0). Ties count half."""
    problem = read_auc(label, score)
    call = RCall("auc.R", "roc_auc", {"label": problem.label, "score": problem.score}, ("pROC",))
    return ask(call).values["auc"].item()
