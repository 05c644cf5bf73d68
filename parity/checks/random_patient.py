"""The random-patient and median baselines against plain R loops."""

from collections.abc import Iterator

from parity.checks.similarity import compares_profiles
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

RANDOM = Requirement(
    key="random_patient",
    text="Random patient selection makes R's draws, and its expectation is the sum over all pairs.",
)
MEDIAN = Requirement(
    key="median_patient", text="The median baseline is R's median over the other patients."
)
# R's loops take quadratic time.
_MOST_SAMPLES = 1000


def cases(subject: Subject) -> Iterator[Case]:
    def check_random(trial: Trial) -> None:
        ours, theirs = trial.both("random_patient_survival", time, patient=patient)
        trial.compare("exact", "draws", ours.draws, theirs.draws, "absolute")
        for output in (*shared, "repeat_differences", "expected_difference"):
            trial.compare("metric", output, getattr(ours, output), getattr(theirs, output))

    def check_median(trial: Trial) -> None:
        ours, theirs = trial.both("median_patient_survival", time, patient=patient)
        for output in shared:
            trial.compare("metric", output, getattr(ours, output), getattr(theirs, output))

    if compares_profiles(subject):
        shared = ("predicted", "mean_absolute_difference")
        clinical = subject.clinical.iloc[:_MOST_SAMPLES]
        time, patient = clinical["time"], clinical.get("patient")
        name = f"the first {len(time)} samples"
        yield Case("random_patient_survival", name, (RANDOM,), check_random, rewritten=True)
        yield Case("median_patient_survival", name, (MEDIAN,), check_median, rewritten=True)
