"""Concordance, AUC, the log-rank test, Kaplan-Meier limits, and prediction from other patients."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.special import chdtrc, ndtri

from parity.audit.experiments.registry import Guess, Scene, cause, editing, giving
from parity.audit.methods import Outputs
from python_impl.accuracy import prediction_accuracy
from python_impl.inputs.tables import Floats

# All pairs are listed, which past this many samples would take more memory than it is worth.
_MOST_SAMPLES = 5000


@cause("Tied pairs are counted otherwise", "concordance_index", "roc_auc")
def tied_pairs(scene: Scene) -> Iterator[Guess]:
    """R counts a pair with equal scores as a half, and leaves out two deaths at the same time."""
    if len(scene.question.samples) > _MOST_SAMPLES:
        return
    if scene.method == "roc_auc":
        name, score = "auc", scene["score"]
        comparable = scene["label"][:, None] > scene["label"]
    else:
        name, score, time, died = "concordance", scene["risk"], scene["time"], scene["event"] == 1
        same_time = died[:, None] & (time[:, None] == time)
        comparable = (died[:, None] & (time[:, None] < time)) | (same_time & ~died)
    signs = np.sign(score[:, None] - score)[comparable]
    right, tied, pairs = (signs > 0).sum(), (signs == 0).sum(), signs.size
    variants = {
        "tied scores counted as wrong": (right, pairs),
        "tied scores counted as right": (right + tied, pairs),
        "pairs with tied scores left out": (right, pairs - tied),
    }
    if name == "concordance":
        more = ((same_time & died).sum() - died.sum()) / 2
        variants["tied deaths counted as a half"] = (right + (tied + more) / 2, pairs + more)
    for words, (count, out_of) in variants.items():
        yield giving(f"the port matches {words}", **{name: np.array(count / max(out_of, 1))})


@cause("The log-rank statistic is approximated", "logrank_test")
def logrank_variance(scene: Scene) -> Iterator[Guess]:
    """survdiff uses the hypergeometric covariance. The textbook sum of (O − E)² / E is smaller."""

    def edit(right: Outputs) -> Outputs:
        statistic = np.nansum((right["observed"] - right["expected"]) ** 2 / right["expected"])
        p_value = chdtrc(right["degrees_of_freedom"], statistic)
        return right | {"statistic": np.array(statistic), "p_value": np.array(p_value)}

    yield editing("the port matches the sum of (O − E)² / E", edit)


@cause("Other confidence limits", "kaplan_meier")
def confidence_limits(scene: Scene) -> Iterator[Guess]:
    """survfit's limits are symmetric on the log scale by default, and are missing once the curve
    has reached 0."""

    def edit(kind: str, right: Outputs) -> Outputs:
        survival = right["survival"]
        reach = np.array([[-1], [1]]) * ndtri((1 + scene["confidence"]) / 2) * right["se"]
        limits = np.clip(survival + reach, 0, 1)
        if kind == "log-log":
            limits = survival ** np.exp(reach / survival / np.log(survival))
        # At 0 and 1 no such limit exists, and each library fills in its own.
        undefined = (survival == 0) | (survival == 1)
        return right | {
            name: np.where(undefined, scene.got.get(name, values), values)
            for name, values in zip(("lower", "upper"), limits, strict=True)
        }

    for kind in ("log-log", "linear"):
        yield editing(f"the port matches limits on the {kind} scale", partial(edit, kind))


@cause("The curve is listed at deaths only", "kaplan_meier")
def event_times_only(scene: Scene) -> Iterator[Guess]:
    """survfit lists every distinct time, those with only censorings too."""
    yield editing(
        "the port lists only the times of deaths, and matches at those",
        lambda right: {k: v[right["events"] > 0] if v.ndim else v for k, v in right.items()},
    )


@cause(
    "A patient's own time is used",
    "nearest_neighbor_survival",
    "median_patient_survival",
    "random_patient_survival",
    is_convention=False,
)
def own_patient(scene: Scene) -> Iterator[Guess]:
    """A sample's prediction must come from other patients alone."""
    time = scene["time"]

    def scored(predicted: Floats) -> Outputs:
        accuracy = vars(prediction_accuracy(time, predicted))
        scores = {name: np.array(accuracy[name]) for name in scene.right if name in accuracy}
        return scores | {"predicted": predicted}

    if scene.method == "nearest_neighbor_survival":
        words = "the port matches each sample as its own neighbour"
        yield giving(words, similarity=np.ones(time.size), **scored(time))
    elif scene.method == "median_patient_survival":
        median = np.full(time.size, np.median(time))
        error = np.array(np.abs(time - median).mean())
        words = "the port matches the median of all samples"
        yield giving(words, predicted=median, mean_absolute_difference=error)
    elif time.size <= _MOST_SAMPLES:
        expectation = np.array(np.abs(time[:, None] - time).mean())
        yield giving("the port matches draws among all samples", expected_difference=expectation)
