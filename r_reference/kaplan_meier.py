"""The Kaplan-Meier curve from survival."""

import numpy as np

from python_impl.inputs.metrics import read_kaplan_meier
from python_impl.inputs.tables import Data
from python_impl.results import KaplanMeier
from r_reference.calls import RCall
from r_reference.engines import ask
from r_reference.outcome import outcome_arguments


def kaplan_meier(time: Data, event: Data, *, confidence: float = 0.95) -> KaplanMeier:
    """`survfit`, with limits on the log scale and the median that it prints."""
    problem = read_kaplan_meier(time, event, confidence=confidence)
    arguments = {**outcome_arguments(problem.outcome), "confidence": problem.confidence}
    answer = ask(RCall("kaplan_meier.R", "kaplan_meier", arguments, ("survival",)))
    values = answer.values
    return KaplanMeier(
        time=values["time"],
        at_risk=values["at_risk"].astype(np.int64),
        events=values["events"].astype(np.int64),
        censored=values["censored"].astype(np.int64),
        survival=values["survival"],
        se=values["se"],
        lower=values["lower"],
        upper=values["upper"],
        median=values["median"].item(),
        versions=answer.versions,
        warnings=answer.warnings,
    )
