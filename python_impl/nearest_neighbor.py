"""Predict a sample's survival as that of the most similar sample of another patient."""

import numpy as np

from python_impl.accuracy import prediction_accuracy
from python_impl.inputs.neighbors import name_samples, read_neighbors
from python_impl.inputs.tables import Data, Floats, Integers
from python_impl.results import NearestNeighbor
from python_impl.similarity import Profiles, prepare_profiles

# Well above the rounding of a similarity, and far below any difference that data can show.
_TIE = 1e-12
_BLOCK_CELLS = 2**22


def nearest_neighbor_survival(
    x: Data, time: Data, *, patient: Data = None, similarity: str = "pearson", n_jobs: int = 1
) -> NearestNeighbor:
    """Leave-one-patient-out 1-NN. Every time is taken as a death, so leave censored samples out.

    `similarity` is "pearson", "spearman" or "hoeffding". Of neighbours that tie within 1e-12, the
    first is taken. `n_jobs` threads share Hoeffding's D; -1 is one a core.
    Raises InputError for a missing value, a constant profile, too few genes or a single patient.
    """
    problem, known = read_neighbors(x, time, patient=patient, similarity=similarity, n_jobs=n_jobs)
    profiles = prepare_profiles(problem.x.values, problem.similarity)
    positions, similarities = find_neighbors(
        profiles, profiles, patients=(known.patient, known.patient), n_jobs=problem.n_jobs
    )
    predicted = known.time[positions]
    return NearestNeighbor(
        predicted=known.samples.label(predicted),
        neighbor=name_samples(known.samples, positions),
        neighbor_position=positions,
        similarity=known.samples.label(similarities),
        **vars(prediction_accuracy(known.time, predicted)),
    )


def find_neighbors(
    queries: Profiles,
    training: Profiles,
    *,
    patients: tuple[Integers, Integers] | None = None,
    n_jobs: int = 1,
) -> tuple[Integers, Floats]:
    """For each query, the position of its nearest training sample, and their similarity.

    `patients` holds the codes of the queries and of the training samples. Equal codes are never
    paired, so each query needs a training sample with another code.
    """
    positions, similarities = np.empty(len(queries), dtype=np.int64), np.empty(len(queries))
    step = max(1, _BLOCK_CELLS // len(training))
    for start in range(0, len(queries), step):
        rows = slice(start, start + step)
        block = (queries[rows] if step < len(queries) else queries).similarity_to(training, n_jobs)
        if patients is not None:
            block[patients[0][rows, None] == patients[1]] = -np.inf
        positions[rows] = _first_of_the_best(block)
        similarities[rows] = block[np.arange(len(block)), positions[rows]]
    return positions, similarities


def _first_of_the_best(block: Floats) -> Integers:
    """Ties form chains, since a fixed cut below the best could fall between two duplicates."""
    floor = block.max(axis=1, keepdims=True)
    while True:
        tied = block >= floor - _TIE
        lowest = block.min(axis=1, keepdims=True, where=tied, initial=np.inf)
        if (lowest == floor).all():
            return tied.argmax(axis=1)
        floor = lowest
