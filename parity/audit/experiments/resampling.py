"""Cross-validation: how folds are weighed, and what leaks from one to another."""

from collections.abc import Iterator

import numpy as np

import python_impl
from parity.audit.experiments.penalty import divided, gene_sd
from parity.audit.experiments.registry import Guess, Scene, asking, cause, editing, replacing
from parity.audit.methods import METHODS, Arguments, Outputs
from python_impl.inputs.coxnet import CoxnetOptions
from python_impl.inputs.tables import Flags, Floats

_CV, _NESTED = "cv_coxnet", "nested_cv_coxnet"
_BY_SAMPLE = ("x", "time", "event", "weights", "offset", "strata", "start")


@cause("Folds are weighed as in another glmnet", _CV, _NESTED)
def fold_weights(scene: Scene) -> Iterator[Guess]:
    """glmnet weighs a fold's deviance by its events up to 4.1-8, and by its samples from 4.1-9."""
    other = "4.1-6" if scene["convention"] == "current" else "current"
    words = f"asked for the convention {scene['convention']}, the port matches {other}"
    yield asking(words, convention=other)


@cause("Another standard error of the curve", _CV)
def cv_standard_error(scene: Scene) -> Iterator[Guess]:
    """glmnet divides the folds' weighted variance, whose divisor is K, by K − 1."""
    folds = np.unique(scene["folds"]).size
    sign = 1 if scene["measure"] == "deviance" else -1
    factors = {
        "a standard error over √K in place of √(K − 1)": np.sqrt((folds - 1) / folds),
        "a standard error with Bessel's correction twice": np.sqrt(folds / (folds - 1)),
        "the folds' SD in place of their standard error": np.sqrt(folds - 1),
        "the folds' sample SD in place of their standard error": np.sqrt(folds),
    }
    for words, factor in factors.items():

        def edit(right: Outputs, factor: float = factor) -> Outputs:
            badness, se = sign * right["cv_mean"], right["cv_se"] * factor
            within = badness <= badness.min() + se[badness.argmin()]
            return right | {"cv_se": se, "lambda_1se": np.array(right["lambdas"][within.argmax()])}

        yield editing(f"the port matches {words}", edit)


@cause("All folds share one grid", _CV, _NESTED)
def shared_grid(scene: Scene) -> Iterator[Guess]:
    """Unless it is given penalties, cv.glmnet fits each fold on that fold's own grid, and
    interpolates."""
    if scene["lambdas"] is None:
        words = "the port matches folds that are fitted on the whole sample's grid"
        if scene.method == _NESTED:
            yield _nested(words, scene, shares_grid=True)
        else:
            yield Guess(
                words,
                lambda model: lambda given: model(given | {"lambdas": model(given)["lambdas"]}),
            )


@cause("Held-out samples leak into the fit", _CV, _NESTED, is_convention=False)
def leak(scene: Scene) -> Iterator[Guess]:
    """Nothing that scores a fold may be learnt from that fold: not the scaling of the genes, the
    penalty, or the coefficients."""
    if scene["standardize"]:
        for ddof in (0, 1):
            words = "the port matches genes scaled once, on all samples, before the folds are cut"
            yield divided(words, gene_sd(scene["x"], ddof, scene["weights"]))
    if scene.method == _NESTED:
        yield _nested("the port matches fits that include the held-out fold", scene, refits=True)
        words = "the port matches one penalty, chosen on all samples by the outer folds"
        yield _nested(words, scene, chooses_once=True)


@cause("Risks are centred otherwise", _NESTED)
def risk_centring(scene: Scene) -> Iterator[Guess]:
    """Each fold's risks are centred on its training samples, since otherwise folds cannot be
    pooled."""
    yield _nested("the port matches risks that are not centred", scene, centre="none")
    yield _nested("the port matches risks centred on the held-out fold", scene, centre="held out")


def _nested(
    words: str,
    scene: Scene,
    *,
    centre: str = "training",
    refits: bool = False,
    chooses_once: bool = False,
    shares_grid: bool = False,
) -> Guess:
    outer, inner = scene.question.fold_labels.values()

    def part(given: Arguments, rows: Flags) -> Arguments:
        options = {name: given[name] for name in CoxnetOptions.__annotations__}
        return options | {k: given[k][rows] for k in _BY_SAMPLE if given[k] is not None}

    def penalty(given: Arguments, rows: Flags, folds: Floats) -> float:
        asked = part(given, rows)
        if shares_grid:
            asked["lambdas"] = python_impl.fit_coxnet(**asked).lambdas
        scoring = {name: given[name] for name in ("measure", "convention")}
        curve = METHODS[_CV].compute(asked | scoring | {"folds": folds[rows]})
        return float(curve[f"lambda_{given['choose']}"])

    def run(given: Arguments) -> Outputs:
        risk, chosen, everyone = np.empty(outer.size), [], np.full(outer.size, True)
        for fold, labels in zip(np.unique(outer), inner.T, strict=True):
            training = outer != fold
            split = (everyone, outer) if chooses_once else (training, labels)
            chosen.append(penalty(given, *split))
            asked = part(given, everyone if refits else training)
            asked["lambdas"] = chosen[-1:]
            eta = given["x"] @ python_impl.fit_coxnet(**asked).coef[:, 0]
            eta += 0 if given["offset"] is None else given["offset"]
            if centre != "none":
                rows = training if centre == "training" else ~training
                eta -= np.average(eta[rows], weights=part(given, rows).get("weights"))
            risk[~training] = eta[~training]
        return {"risk": risk, "chosen_lambda": np.array(chosen)}

    return replacing(words, run)
