"""Check a risk score, the outcome that it is judged by, and the scores that give its cut."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_impl.inputs.outcome import Outcome, read_outcome
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Integers,
    read_choice,
    read_samples,
    read_subtypes,
)

CUTS = ("mean", "median")


@dataclass(frozen=True)
class RiskProblem:
    """Subtypes are positions, from 0, in the sorted `levels` of the samples that are judged."""

    samples: Axis
    outcome: Outcome
    risk: Floats
    subtype: Integers
    levels: pd.Index
    training_risk: Floats
    training_subtype: Integers
    """-1 for a subtype that only the training set has."""
    cut: str
    is_training_set: bool

    def by_subtype(self, values: Data) -> pd.Series:
        return pd.Series(values, index=self.levels)


def read_risk(
    time: Data,
    event: Data,
    risk: Data,
    subtype: Data,
    training_risk: Data,
    training_subtype: Data,
    cut: str,
) -> RiskProblem:
    samples = read_samples(time=time, event=event, risk=risk, subtype=subtype)
    outcome = read_outcome(samples, time, event, needs_event=False)
    scores = samples.numbers(risk, "risk")
    codes, levels = _read_subtypes(samples, subtype, "subtype")
    cut = read_choice(cut, "cut", CUTS)
    if training_risk is None:
        if training_subtype is not None:
            raise InputError("training_subtype is given without training_risk")
        return RiskProblem(samples, outcome, scores, codes, levels, scores, codes, cut, True)
    if (subtype is None) != (training_subtype is None):
        raise InputError("Give both subtype and training_subtype, or neither")

    training = read_samples(training_risk=training_risk, training_subtype=training_subtype)
    if training.count == 0:
        raise InputError("training_risk has no samples")
    learnt = training.numbers(training_risk, "training_risk")
    own_codes, known = _read_subtypes(training, training_subtype, "training_subtype")
    problem = f"an unknown subtype (the training set has {', '.join(map(str, known))})"
    samples.refuse(~levels.isin(known)[codes], "subtype", levels.to_numpy()[codes], problem)
    shared_codes = levels.get_indexer(known)[own_codes]
    # Scores that are all equal, as an empty signature's are, say nothing of whose they are.
    is_same = np.ptp(scores) > 0 and np.array_equal(np.sort(scores), np.sort(learnt))
    is_training = bool(is_same) or _share_samples(samples, scores, training, learnt)
    return RiskProblem(
        samples, outcome, scores, codes, levels, learnt, shared_codes, cut, is_training
    )


def _share_samples(samples: Axis, scores: Floats, training: Axis, learnt: Floats) -> bool:
    """Two cohorts may number their samples alike, so the scores under those labels must match."""
    if samples.labels is None or training.labels is None:
        return False
    own, other = (
        pd.DataFrame({"label": labels.to_numpy(object), "score": values}).drop_duplicates("label")
        for labels, values in [(samples.labels, scores), (training.labels, learnt)]
    )
    both = own.merge(other, on="label")
    return both["score_x"].nunique() > 1 and np.allclose(both["score_x"], both["score_y"], atol=0)


def _read_subtypes(samples: Axis, subtype: Data, argument: str) -> tuple[Integers, pd.Index]:
    return read_subtypes(samples, ["all"] * samples.count if subtype is None else subtype, argument)
