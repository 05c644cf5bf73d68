"""Causes that any method may have: an option that goes astray, or an output in another form."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from parity.audit.experiments.registry import Guess, Scene, asking, cause, editing, giving
from parity.audit.methods import GRID_KEYWORDS, RANKED
from python_impl.inputs.folds import MEASURES
from python_impl.inputs.neighbors import SIMILARITIES
from python_impl.inputs.nested_cv import CHOICES
from python_impl.inputs.tables import Data, Floats

_CHOICES = {
    "similarity": SIMILARITIES,
    "measure": MEASURES,
    "choose": CHOICES,
    "risk_sets": ("within", "pooled"),
    "include_self": (False, True),
}
_NOT_OPTIONS = ("lambdas", "folds", "outer_folds", "inner_folds", "seed", *GRID_KEYWORDS)
# Two values would fit any constant, and one gene among two is not a pattern.
_FEWEST_VALUES = 3
_PLAIN_EXCESS = 20


@cause("An argument is ignored", is_convention=False)
def ignored_argument(scene: Scene) -> Iterator[Guess]:
    """The port takes the keyword, but its answer is the one without it."""
    method = scene.question.method
    for name, default in method.defaults.items():
        if name not in _NOT_OPTIONS and not method.is_default(name, scene[name]):
            yield asking(f"given {name}, the port matches the answer without it", **{name: default})


@cause("Another value of an option")
def other_option(scene: Scene) -> Iterator[Guess]:
    """The port computes another variant of the method than the one that was asked for."""
    for name, values in _CHOICES.items():
        for value in values if scene[name] is not None else ():
            if value != scene[name]:
                words = f"asked for {name} = {scene[name]}, the port matches {value}"
                yield asking(words, **{name: value})


@cause("The sign or direction is reversed")
def direction(scene: Scene) -> Iterator[Guess]:
    """In R a higher risk means an earlier death, and a higher score means a case."""
    yield from _mapped(scene, "the port matches {} with the sign reversed", np.negative)
    yield from _mapped(scene, "the port matches 1 − {}", lambda values: 1 - values)


@cause("An output is in another form")
def output_form(scene: Scene) -> Iterator[Guess]:
    """Samples are rows, a path is genes × penalties, and coefficients are log hazard ratios."""
    turned = {
        name: scene.right[name].T
        for name, values in scene.got.items()
        if values.ndim == 2 and values.shape == scene.right[name].shape[::-1]
    }
    if turned:
        yield giving(f"the port matches {', '.join(turned)} transposed", **turned)
    yield from _mapped(scene, "the port matches exp({})", np.exp)
    yield from _mapped(scene, "the port matches {} in natural logs", lambda v: v * np.log(2))


@cause("Digits are lost")
def precision(scene: Scene) -> Iterator[Guess]:
    """The port rounds its input or its output, or computes in single precision."""
    name, got = scene.question.method.data[0], scene.got
    if scene.differing == ["p_value"] and np.allclose(
        got["p_value"], scene.right["p_value"], rtol=1e-12, atol=2.0**-51
    ):
        words = "the port's p-values have 16 decimals, as from 1 − cdf, and the rest matches"
        yield giving(words, is_fitted=True, p_value=got["p_value"])
    if ranked := RANKED.get(scene.method):
        for how, rounded in [
            ("single precision", scene[ranked].astype("f4").astype("f8")),
            ("6 decimals or fewer", scene[ranked].round(6)),
        ]:
            if np.unique(rounded).size < np.unique(scene[ranked]).size:
                yield asking(f"the port matches {ranked} rounded to {how}", **{ranked: rounded})
    if not scene.differing or scene.question.gap(scene.got, scene.right).error > 1e-2:
        return
    single = scene[name].astype(np.float32).astype(scene[name].dtype)
    if not np.array_equal(single, scene[name]):
        yield asking(f"the port matches {name} rounded to single precision", **{name: single})
    yield from _mapped(
        scene, "the port matches {} in single precision", lambda v: v.astype("f4").astype("f8")
    )
    # A port that has given up returns 0, a half or 1, and a right answer may round to that.
    if all(np.isin(scene.got[output], (0, 0.5, 1)).all() for output in scene.differing):
        return
    for digits in range(2, 9):
        words = f"the port matches {{}} rounded to {digits} decimals"
        yield from _mapped(scene, words, partial(np.round, decimals=digits))


@cause("One gene or sample is off", is_convention=False)
def one_gene(scene: Scene) -> Iterator[Guess]:
    """The error is confined to one gene or one sample, as after a slip in an index."""
    question = scene.question
    # Near the limit, any error is first seen in one gene.
    if question.gap(scene.got, scene.right).excess < _PLAIN_EXCESS:
        return
    for letter, labels in {"g": question.genes, "s": question.samples}.items():
        axes = {name: question.method.outputs[name].axes.find(letter) for name in scene.differing}
        if not axes or min(axes.values()) < 0 or len(labels) < _FEWEST_VALUES:
            continue
        name = next(iter(axes))
        got, right = (np.moveaxis(side[name], axes[name], 0) for side in (scene.got, scene.right))
        errors = np.nan_to_num(np.abs(got - right)) + (np.isnan(got) != np.isnan(right))
        at = errors.reshape(len(got), -1).max(axis=1).argmax()
        # If nothing else has a value to get wrong, that is no evidence.
        if (
            np.count_nonzero(np.nan_to_num(right).reshape(len(got), -1).any(axis=1))
            < _FEWEST_VALUES
        ):
            continue
        patched = {name: scene.right[name].copy() for name in axes}
        for name, axis in axes.items():
            np.moveaxis(patched[name], axis, 0)[at] = scene.got[name].take(at, axis)
        share = np.abs(got[at] - right[at]).max() / (np.abs(right[at]).max() or np.nan)
        size = f", by {100 * share:.3g}%," if np.isfinite(share) else ""
        words = f"only {labels[at]} is off{size} and the rest matches"
        yield giving(words, is_fitted=True, **patched)


@cause("A constant factor or shift", is_convention=False)
def constant(scene: Scene) -> Iterator[Guess]:
    """Every value of an output is off in the same way, as after a missing normalisation."""
    scaled, shifted = {}, {}
    for name in scene.differing:
        got, right = scene.got[name], scene.right[name]
        known = np.isfinite(got) & np.isfinite(right) & (right != 0)
        if np.unique(right[known]).size < _FEWEST_VALUES:
            return
        at = np.abs(right[known]).argmax()
        factor, shift = got[known][at] / right[known][at], got[known][at] - right[known][at]
        scaled[f"{name} × {factor:.7g}"] = name, right * factor
        shifted[f"{name} {shift:+.7g}"] = name, right + shift
    for variant in (scaled, shifted) if scaled else ():
        words = f"the port matches {' and '.join(variant)}"
        yield giving(words, is_fitted=True, **dict(variant.values()))


@cause("The solver stops early")
def loose_convergence(scene: Scene) -> Iterator[Guess]:
    """The port solves the right problem, but not to the optimum."""
    # This is tested on the port itself, by the diagnosis.
    yield from ()


def _mapped(scene: Scene, words: str, function: Callable[[Floats], Data]) -> Iterator[Guess]:
    if names := scene.differing:
        yield editing(
            words.format(" and ".join(names)),
            lambda right: right | {name: np.asarray(function(right[name])) for name in names},
        )
