"""The random-patient and median baselines, as plain R loops."""

import numpy as np

from python_impl.inputs.neighbors import Survivals, read_random_patients, read_survivals
from python_impl.inputs.tables import Data
from python_impl.results import Baseline, RandomPatient
from r_reference.calls import Argument, RCall
from r_reference.engines import ask


def random_patient_survival(
    time: Data, *, patient: Data = None, repeats: int = 100, seed: int = 1
) -> RandomPatient:
    """One call of `sample` for each draw. The expectation is a sum over every pair."""
    known, repeats, seed = read_random_patients(time, patient=patient, repeats=repeats, seed=seed)
    answer = ask(_call("random_patient_survival", known, repeats=repeats, seed=seed))
    draws = answer.values["draws"].astype(np.int64) - 1
    return RandomPatient(
        predicted=known.samples.label(known.time[draws[:, 0]]),
        mean_absolute_difference=answer.values["mean_absolute_difference"].item(),
        draws=known.samples.label(draws),
        repeat_differences=answer.values["repeat_differences"],
        expected_difference=answer.values["expected_difference"].item(),
        versions=answer.versions,
        warnings=answer.warnings,
    )


def median_patient_survival(time: Data, *, patient: Data = None) -> Baseline:
    """One call of `median` for each sample."""
    known = read_survivals(time, patient)
    answer = ask(_call("median_patient_survival", known))
    return Baseline(
        predicted=known.samples.label(answer.values["predicted"]),
        mean_absolute_difference=answer.values["mean_absolute_difference"].item(),
        versions=answer.versions,
        warnings=answer.warnings,
    )


def _call(function: str, known: Survivals, **options: int) -> RCall:
    arguments: dict[str, Argument] = {"time": known.time, "patient": known.patient.astype(np.int32)}
    return RCall("random_patient.R", function, {**arguments, **options}, ())
