"""Predict survival without expression data: from a random other patient, or from their median."""

import numpy as np
import pandas as pd

from python_impl.accuracy import mean_absolute_difference
from python_impl.inputs.neighbors import Survivals, read_random_patients, read_survivals
from python_impl.inputs.tables import Data, Floats, Integers
from python_impl.numerics.r_random import RRandom
from python_impl.results import Baseline, RandomPatient


def random_patient_survival(
    time: Data, *, patient: Data = None, repeats: int = 100, seed: int = 1
) -> RandomPatient:
    """Predict each time by that of a sample drawn evenly from those of other patients.

    The draws are R's after `set.seed(seed)`, sample by sample within each repeat.
    Raises InputError for a missing or negative time, or a single patient.
    """
    known, repeats, seed = read_random_patients(time, patient=patient, repeats=repeats, seed=seed)
    others, stream = _Others(known.patient), RRandom(seed)
    draws = np.array([others.position(stream.below(others.count)) for _ in range(repeats)])
    differences = np.array([mean_absolute_difference(known.time, known.time[d]) for d in draws])
    return RandomPatient(
        predicted=known.samples.label(known.time[draws[0]]),
        mean_absolute_difference=float(differences.mean()),
        draws=known.samples.label(draws.T),
        repeat_differences=differences,
        expected_difference=float((_distance_to_others(known) / others.count).mean()),
    )


def median_patient_survival(time: Data, *, patient: Data = None) -> Baseline:
    """Predict each time by the median over the samples of other patients.

    Raises InputError for a missing or negative time, or a single patient.
    """
    known = read_survivals(time, patient)
    order = known.time.argsort()
    others, ascending = _Others(known.patient[order]), known.time[order]
    lower, upper = (ascending[others.position((others.count - less) // 2)] for less in (1, 0))
    predicted = np.empty_like(ascending)
    predicted[order] = (lower + upper) / 2
    return Baseline(
        predicted=known.samples.label(predicted),
        mean_absolute_difference=mean_absolute_difference(known.time, predicted),
    )


class _Others:
    """For each sample, the list of other patients' samples, without writing the lists out."""

    def __init__(self, patient: Integers) -> None:
        own = np.bincount(patient)
        self.count = patient.size - own[patient]
        # One sorted array holds, patient by patient, how many others precede each own sample.
        self._offset = patient * patient.size
        self._first_key = (own.cumsum() - own)[patient]
        own_before = pd.Series(patient).groupby(patient).cumcount().to_numpy()
        self._keys = np.sort(self._offset + np.arange(patient.size) - own_before)

    def position(self, index: Integers) -> Integers:
        """Where the entry at `index` in each sample's list stands among all samples."""
        return index + self._keys.searchsorted(self._offset + index, "right") - self._first_key


def _distance_to_others(known: Survivals) -> Floats:
    everyone = np.zeros_like(known.patient)
    return _distance_within(known.time, everyone) - _distance_within(known.time, known.patient)


def _distance_within(time: Floats, group: Integers) -> Floats:
    """For each sample, the sum of its absolute differences from the samples of its group."""
    ascending = pd.Series(time - time.min()).sort_values()
    groups = ascending.groupby(group[ascending.index])
    surplus_below = 2 * (groups.cumcount() + 1) - groups.transform("size")
    sums = ascending * surplus_below + groups.transform("sum") - 2 * groups.cumsum()
    return sums.sort_index().to_numpy()
