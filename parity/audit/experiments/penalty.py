"""Column scaling, the penalty and the path."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from parity.audit.experiments.registry import Guess, Model, Scene, asking, cause, editing
from parity.audit.methods import Arguments, Outputs
from parity.report.document import number
from python_impl.inputs.tables import Floats

COXNET = ("fit_coxnet", "cv_coxnet", "nested_cv_coxnet")
TGDR = ("fit_cox_tgdr", "cv_cox_tgdr")
_PENALTIES = ("lambdas", "lambda_min", "lambda_1se", "chosen_lambda")


def gene_sd(x: Floats, ddof: int, weights: Floats | None = None) -> Floats:
    variance = np.average((x - np.average(x, 0, weights)) ** 2, 0, weights)
    return np.where(np.ptp(x, axis=0) > 0, np.sqrt(variance * len(x) / (len(x) - ddof)), 1)


def divided(words: str, scale: Floats) -> Guess:
    """Genes are divided by `scale` beforehand, and not standardised."""

    def change(model: Model) -> Model:
        def run(given: Arguments) -> Outputs:
            outputs = model(given | {"x": given["x"] / scale, "standardize": False})
            return outputs | {k: v / scale[:, None] for k, v in outputs.items() if k == "coef"}

        return run

    return Guess(words, change)


@cause("Genes are not standardised", *COXNET, *TGDR)
def unscaled(scene: Scene) -> Iterator[Guess]:
    """glmnet scales each gene to SD 1 by default, and most Python libraries do not."""
    if scene["standardize"]:
        yield asking("asked to standardise genes, the port matches unscaled", standardize=False)


@cause("n against n − 1")
def n_minus_1(scene: Scene) -> Iterator[Guess]:
    """glmnet divides a variance by n, and R's sd and scale by n − 1. NumPy uses n, and pandas
    n − 1."""
    if scene["standardize"] and scene.method in ("fit_coxnet", *TGDR):
        for ddof, divisor in enumerate(["n", "n − 1"]):
            words = f"the port matches genes scaled by the SD with divisor {divisor}"
            yield divided(words, gene_sd(scene["x"], ddof, scene["weights"]))
    if scene.method == "scale_genes":
        n = len(scene["x"] if scene["reference"] is None else scene["reference"])
        yield editing(
            "the port matches an SD with divisor n in place of n − 1",
            lambda right: {"scaled": right["scaled"] * np.sqrt(n / (n - 1))},
        )


@cause("Coefficients are per standard deviation", "fit_coxnet", "fit_cox", *TGDR)
def coef_per_sd(scene: Scene) -> Iterator[Guess]:
    """R returns coefficients on the original scale of the genes."""
    for ddof in (0, 1):
        sd = gene_sd(scene["x"], ddof, scene["weights"])

        def edit(right: Outputs, sd: Floats = sd) -> Outputs:
            return right | {k: (v.T * sd).T for k, v in right.items() if k in ("coef", "se")}

        # Fitted anew, since a large SD would magnify R's own distance from the optimum.
        words = "the port matches coefficients left on the standardised scale"
        yield replace(editing(words, edit), edit=None)


@cause("Another mixing parameter", *COXNET)
def mixing(scene: Scene) -> Iterator[Guess]:
    """alpha is the lasso's share of the penalty. scikit-learn calls that l1_ratio, and its
    libraries differ in the default."""
    asked = scene["alpha"]
    words = f"asked for alpha = {asked:g}, the port matches alpha = "
    for alpha in dict.fromkeys([1 - asked, 0.5, 1.0]):
        if alpha != asked:
            yield asking(f"{words}{alpha:g}", alpha=alpha)
    lasso, ridge = _implied_penalty(scene)
    if lasso + ridge > 0 and abs((alpha := round(lasso / (lasso + ridge), 3)) - asked) > 1e-3:
        yield replace(asking(f"{words}{alpha:g}", alpha=alpha), is_fitted=True)


@cause("λ is on another scale", *COXNET)
def lambda_scale(scene: Scene) -> Iterator[Guess]:
    """glmnet penalises the log-likelihood divided by the number of samples, with half the square
    for ridge."""
    n, events = scene["time"].size, scene["event"].sum()
    # A port's own grid may be on its own scale too, or else be R's.
    keeps_grid = scene.method == "fit_coxnet" and "lambdas" not in scene.differing
    named = {"/ n": 1 / n, "× n": n, "× 2": 2, "/ 2": 0.5, "× events / n": events / n}
    for name, factor in (named | {"× √n": np.sqrt(n)}).items():
        yield _rescaled(f"asked for λ, the port matches λ {name}", factor, keeps_grid)
    lasso, ridge = _implied_penalty(scene)
    alpha = scene["alpha"]
    if alpha < 1:
        words = "the port matches a ridge penalty without its factor ½"
        yield _rescaled(words, 2 - alpha, keeps_grid, alpha=alpha / (2 - alpha))
    if lasso + ridge > 0 and abs(lasso + ridge - 1) > 1e-6:
        words = f"asked for λ, the port matches λ × {lasso + ridge:.6g}"
        yield replace(_rescaled(words, lasso + ridge, keeps_grid), is_fitted=True)


@cause("The path ends early", "fit_coxnet", "cv_coxnet")
def shortened_path(scene: Scene) -> Iterator[Guess]:
    """The port returns fewer penalties than it was given, or than glmnet's rule for stopping."""
    outputs, whole = scene.question.method.outputs, scene.right["lambdas"].size
    curves = [name for name in scene.right if "l" in outputs[name].axes]
    lengths = {scene.got[name].shape[-1:] for name in curves if name in scene.got}
    for count in [shape[0] for shape in lengths if shape and 0 < shape[0] < whole]:

        def cut(right: Outputs, count: int = count) -> Outputs:
            return right | {name: right[name][..., :count] for name in curves}

        yield editing(f"the port returns {count} of {whole} penalties, and matches at those", cut)
    coef = scene.got.get("coef", np.empty(0))
    if coef.ndim == 2 and coef.shape == scene.right["coef"].shape:
        # Some libraries keep the shape, and fill the rest with zeros or with the last fit.
        is_filler = ~coef.any(axis=0) | np.r_[False, (coef[:, 1:] == coef[:, :-1]).all(axis=0)]
        count = int(np.flatnonzero(~is_filler).max(initial=-1)) + 1
        if 1 < count < whole:
            yield editing(
                f"the port fits {count} of {whole} penalties, pads the rest, and matches at those",
                lambda right: (
                    right
                    | {
                        name: np.concatenate([right[name][..., :count], got[..., count:]], axis=-1)
                        for name, got in scene.got.items()
                        if name != "lambdas"
                    }
                ),
            )


@cause("A grid of its own", "fit_coxnet", "cv_coxnet")
def own_grid(scene: Scene) -> Iterator[Guess]:
    """glmnet's grid has 100 penalties, from the smallest that selects nothing down to 1e-4 of that,
    or to 0.01 with more genes than samples."""
    own, right = scene.got.get("lambdas", np.empty(0)), scene.right["lambdas"]
    is_usable = own.ndim == 1 and own.size and (np.diff(own) < 0).all()
    is_other = own.shape != right.shape or "lambdas" in scene.differing
    if is_usable and is_other and scene["lambdas"] is None:
        words = (
            f"where R's grid runs from {number(right[0])} to {number(right[-1])}, the port's runs "
            f"from {number(own[0])} to {number(own[-1])}, and on that grid it matches"
        )
        yield asking(words, lambdas=own)


@cause("Another number or size of steps", "fit_cox_tgdr", is_convention=False)
def step_count(scene: Scene) -> Iterator[Guess]:
    """TGDR takes exactly `steps` steps along the gradient of the whole log-likelihood."""
    steps, size = scene["steps"], scene["step_size"]
    for taken in (steps - 1, steps + 1):
        yield asking(f"asked for {steps} steps, the port matches {taken}", steps=taken)
    if size is not None:
        for name, factor in {"/ n": 1 / scene["time"].size, "× 2": 2, "/ 2": 0.5}.items():
            yield asking(f"the port matches the step size {name}", step_size=size * factor)


def _rescaled(words: str, factor: float, keeps_grid: bool, **changes: float) -> Guess:
    def change(model: Model) -> Model:
        def run(given: Arguments) -> Outputs:
            given, asked = given | changes, given["lambdas"]
            if asked is None and keeps_grid:
                asked = model(given)["lambdas"]
            outputs = model(given | {"lambdas": None if asked is None else asked * factor})
            return outputs | {k: v / factor for k, v in outputs.items() if k in _PENALTIES}

        return run

    return Guess(words, change)


def _implied_penalty(scene: Scene) -> tuple[float, float]:
    """The multiples of λ|β| and of λβ²/2 under which the port's fits would be optimal."""
    coef, judge = scene.got.get("coef", np.empty(0)), scene.question.judge
    lambdas = scene.got.get("lambdas", scene.right.get("lambdas", np.empty(0)))
    if coef.shape != (judge.sd.size, *lambdas.shape) or not np.isfinite(coef).all():
        return 0, 0
    beta, strength = coef * judge.scale[:, None], judge.factor[:, None] * lambdas
    with np.errstate(all="ignore"):
        pull = -judge.loss_and_gradient(coef)[1] / strength
    active = (np.abs(beta) > 1e-4) & np.isfinite(pull)
    terms = np.column_stack([np.sign(beta[active]), beta[active]])
    lasso, ridge = np.linalg.lstsq(terms, pull[active])[0]
    return max(lasso, 0), max(ridge, 0)
