"""1-NN survival, written in R from Kim and Bredel (2013)."""

import numpy as np

from python_impl.inputs.neighbors import name_samples, read_neighbors
from python_impl.inputs.tables import Data
from python_impl.results import NearestNeighbor
from r_reference.accuracy import read_accuracy
from r_reference.engines import ask
from r_reference.similarity import similarity_call


def nearest_neighbor_survival(
    x: Data, time: Data, *, patient: Data = None, similarity: str = "pearson", n_jobs: int = 1
) -> NearestNeighbor:
    """`which.max` over the similarity matrix, so rounding may settle a tie. `n_jobs` is ignored."""
    problem, known = read_neighbors(x, time, patient=patient, similarity=similarity, n_jobs=n_jobs)
    call = similarity_call(
        "nearest_neighbor.R",
        "nearest_neighbor_survival",
        problem,
        time=known.time,
        patient=known.patient.astype(np.int32),
    )
    answer = ask(call)
    positions = answer.values["neighbor"].astype(np.int64) - 1
    return NearestNeighbor(
        predicted=known.samples.label(known.time[positions]),
        neighbor=name_samples(known.samples, positions),
        neighbor_position=positions,
        similarity=known.samples.label(answer.values["similarity"]),
        **vars(read_accuracy(answer)),
    )
