"""Check the arguments of sample similarity, the nearest neighbour and its baselines."""

from dataclasses import dataclass

from python_impl.inputs import limits
from python_impl.inputs.folds import read_patients, read_seed
from python_impl.inputs.outcome import read_times
from python_impl.inputs.tables import (
    Axis,
    Data,
    Floats,
    InputError,
    Integers,
    Matrix,
    read_choice,
    read_count,
    read_jobs,
    read_matrix,
    read_samples,
    require_at_most,
)

# Over two genes every correlation is 1 or -1. Hoeffding's D is defined from five.
LEAST_GENES = {"pearson": 3, "spearman": 3, "hoeffding": 5}
SIMILARITIES = tuple(LEAST_GENES)
_ORIENTATION = "Samples are rows and genes are columns"


@dataclass(frozen=True)
class SimilarityProblem:
    x: Matrix
    similarity: str
    n_jobs: int


@dataclass(frozen=True)
class Survivals:
    """Each sample's time, and its patient, numbered from 0. There are at least two patients."""

    samples: Axis
    time: Floats
    patient: Integers


def read_similarity(x: Data, *, similarity: str, n_jobs: int) -> SimilarityProblem:
    """For the whole samples × samples matrix."""
    problem = read_profiles(x, similarity=similarity, n_jobs=n_jobs)
    count = problem.x.samples.count
    require_at_most(limits.RESULT_VALUES, "samples × samples", count, count, remedy=_ORIENTATION)
    return problem


def read_profiles(x: Data, *, similarity: str, n_jobs: int) -> SimilarityProblem:
    similarity = read_choice(similarity, "similarity", SIMILARITIES)
    n_jobs = read_jobs(n_jobs)
    matrix = read_matrix(x)
    if matrix.genes.count < LEAST_GENES[similarity]:
        raise InputError(
            f"x needs at least {LEAST_GENES[similarity]} genes for similarity '{similarity}', "
            f"but has {matrix.genes.count}. {_ORIENTATION}"
        )
    samples, genes = matrix.values.shape
    what = "samples to compare with each other"
    require_at_most(limits.NEIGHBOR_SAMPLES, what, samples, remedy=_ORIENTATION)
    if similarity == "hoeffding":
        what, pairs = "pairs of samples × genes for Hoeffding's D", samples * (samples - 1) // 2
        require_at_most(limits.HOEFFDING_PAIRS_BY_GENES, what, pairs, genes)
    lowest = matrix.values.min(axis=1)
    problem = "a constant profile, whose similarity to others is undefined"
    matrix.samples.refuse(lowest == matrix.values.max(axis=1), "x", lowest, problem)
    return SimilarityProblem(matrix, similarity, n_jobs)


def read_survivals(time: Data, patient: Data, samples: Axis | None = None) -> Survivals:
    samples = samples or read_samples(time=time, patient=patient)
    survivals = Survivals(samples, read_times(samples, time), read_patients(samples, patient))
    if not survivals.patient.any():
        raise InputError(
            f"{samples.source if patient is None else 'patient'} must hold at least two patients, "
            "since no sample is predicted from its own patient"
        )
    return survivals


def read_neighbors(
    x: Data, time: Data, *, patient: Data, similarity: str, n_jobs: int
) -> tuple[SimilarityProblem, Survivals]:
    problem = read_profiles(x, similarity=similarity, n_jobs=n_jobs)
    samples = problem.x.samples
    if samples.labels is None:
        # Labelled vectors must agree with each other even when x has no labels.
        samples = read_samples(time=time, patient=patient)
        problem.x.samples.align(range(samples.count), samples.source)
    return problem, read_survivals(time, patient, samples)


def read_random_patients(
    time: Data, *, patient: Data, repeats: int, seed: int
) -> tuple[Survivals, int, int]:
    repeats = read_count(repeats, "repeats", least=1, most=limits.REPEATS)
    known = read_survivals(time, patient)
    require_at_most(limits.RESULT_VALUES, "samples × repeats", known.samples.count, repeats)
    return known, repeats, read_seed(seed)


def read_prediction(time: Data, predicted: Data) -> tuple[Floats, Floats]:
    samples = read_samples(time=time, predicted=predicted)
    if samples.count == 0:
        raise InputError("time has no samples")
    return read_times(samples, time), samples.numbers(predicted, "predicted")


def name_samples(samples: Axis, positions: Integers) -> Data:
    """For each sample, the label of the sample at its entry of `positions`, or else that entry."""
    if samples.labels is None:
        return positions
    return samples.label(samples.labels.to_numpy()[positions])
