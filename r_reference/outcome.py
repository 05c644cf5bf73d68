"""A survival outcome as arguments for R."""

import numpy as np

from python_impl.inputs.outcome import Outcome
from r_reference.calls import Argument


def outcome_arguments(outcome: Outcome) -> dict[str, Argument]:
    """The vectors that were given. The scripts default the others to NULL."""
    vectors = {
        "time": outcome.time,
        "event": outcome.event,
        "weights": outcome.weights,
        "offset": outcome.offset,
        "strata": None if outcome.strata is None else outcome.strata.astype(np.int32),
        "start": outcome.start,
    }
    return {name: vector for name, vector in vectors.items() if vector is not None}
