"""The area under the ROC curve."""

import numpy as np

from python_impl.inputs.metrics import read_auc
from python_impl.inputs.tables import Data


def roc_auc(label: Data, score: Data) -> float:
    """The chance that a case (`label` 1) scores above a control (0), ties counting half.

    The direction is fixed, so a score that is worse than chance gives less than 0.5.
    Raises InputError unless both classes are present.
    """
    problem = read_auc(label, score)
    cases = np.sort(problem.score[problem.label])
    controls = np.sort(problem.score[~problem.label])
    below = np.searchsorted(controls, cases, side="left").sum()
    not_above = np.searchsorted(controls, cases, side="right").sum()
    return float((below + not_above) / (2 * cases.size * controls.size))
