"""`nearest_neighbor_survival` against `which.max` over R's similarities."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from parity.checks.similarity import compares_profiles
from parity.comparison.evidence import Measurement, Requirement
from parity.comparison.subject import Subject
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Case, Cause, Trial
from parity.report.document import number
from python_impl.inputs.neighbors import SIMILARITIES
from python_impl.inputs.tables import Integers

REQUIREMENT = Requirement(
    key="nearest_neighbor",
    text="1-NN picks R's neighbour from another patient, and scores it as cor.test does.",
)
TIED_NEIGHBORS = Cause(
    "tied_neighbors",
    "Two neighbours tie within rounding",
    "When two samples are equally similar to a third, R's which.max takes whichever rounds "
    "higher. Python takes the first.",
)
# The samples and genes that R gets through in a second or two.
_MOST = {"pearson": (150, None), "spearman": (150, None), "hoeffding": (30, 400)}


def cases(subject: Subject) -> Iterator[Case]:
    if compares_profiles(subject):
        for similarity in SIMILARITIES:
            run = partial(_check, subject, similarity)
            method = "nearest_neighbor_survival"
            yield Case(method, similarity.title(), (REQUIREMENT,), run, rewritten=True)


def _check(subject: Subject, similarity: str, trial: Trial) -> None:
    samples, genes = _MOST[similarity]
    x, clinical = subject.x.iloc[:samples, :genes], subject.clinical.iloc[:samples]
    time, patient = clinical["time"], clinical.get("patient")
    trial.notes.append(f"On the first {len(x)} samples, censored or not, and {x.shape[1]} genes.")
    ours, theirs = trial.both(
        "nearest_neighbor_survival", x, time, patient=patient, similarity=similarity
    )
    trial.compare("metric", "similarity", ours.similarity, theirs.similarity)
    chosen = ours.neighbor_position
    rows = np.flatnonzero(chosen != theirs.neighbor_position)
    differing = trial.count("neighbor", list(map(str, x.index[rows])), out_of=len(x))
    misnamed = x.index[ours.neighbor.reindex(x.index) != x.index[chosen]]
    trial.count("neighbor's name", list(map(str, misnamed)), out_of=len(x))
    predicted = theirs.predicted
    if rows.size:
        owners = np.arange(len(x)) if patient is None else patient.to_numpy()
        if (owners[chosen] != owners).all():
            triples = np.array([rows, chosen[rows], theirs.neighbor_position[rows]])
            _explain_ties(trial, x, similarity, triples, differing)
        # R scores Python's neighbours, so that a tie excuses nothing further.
        predicted = time.iloc[chosen].set_axis(time.index)
        theirs = trial.r("prediction_accuracy", time, predicted)
    trial.compare("metric", "predicted", ours.predicted, predicted)
    for output in ("mean_absolute_difference", "correlation"):
        trial.compare("metric", output, getattr(ours, output), getattr(theirs, output))
    trial.compare("metric", "p_value", ours.p_value, theirs.p_value, "log")
    trial.compare_warnings(ours, theirs)


def _explain_ties(
    trial: Trial, x: pd.DataFrame, similarity: str, triples: Integers, differing: Measurement
) -> None:
    """`triples` has three rows: the samples, Python's neighbours and R's."""
    involved = np.unique(triples)
    sample, ours, theirs = involved.searchsorted(triples)
    matrix = trial.r("sample_similarity", x.iloc[involved], similarity=similarity).to_numpy()
    gap = np.abs(matrix[sample, theirs] - matrix[sample, ours]).max()
    if gap <= TOLERANCES["metric"].limit and (ours < theirs).all():
        evidence = (
            f"For {sample.size} of {len(x)} samples Python's neighbour comes before R's, and by "
            f"R's own similarities the two are at most {number(gap)} apart."
        )
        trial.explain(TIED_NEIGHBORS, evidence, differing)
