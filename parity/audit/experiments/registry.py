"""What an experiment is, and the ways in which one changes a method."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from parity.audit.methods import Arguments, Outputs
from parity.audit.question import Question
from parity.comparison.trial import Cause

Model: TypeAlias = Callable[[Arguments], Outputs]


@dataclass(frozen=True)
class KnownCause(Cause):
    is_convention: bool
    """A port may declare it. Otherwise it is a fault, whatever the port says."""


@dataclass(frozen=True)
class Scene:
    """What an experiment may look at. `right` is the answer that it is to improve on."""

    question: Question
    got: Outputs
    right: Outputs

    def __getitem__(self, argument: str) -> Any:
        return self.question.arguments.get(argument)

    @property
    def method(self) -> str:
        return self.question.method.name

    @cached_property
    def differing(self) -> list[str]:
        """The outputs that have the right shape and the wrong values."""
        return [
            name
            for name, values in self.got.items()
            if values.shape == self.right[name].shape
            and not self.question.gap({name: values}, self.right).is_closed
        ]


@dataclass(frozen=True)
class Guess:
    """Another way to do the method. `words` fits the sentence "..., to 1e-9"."""

    words: str
    change: Callable[[Model], Model]
    edit: Callable[[Outputs], Outputs] | None = None
    """The same change, if it needs only the outputs."""
    is_fitted: bool = False
    """It uses a number that was read off the port's answer."""
    key: str = ""


Experiment: TypeAlias = Callable[[Scene], Iterator[Guess]]

CAUSES: dict[str, KnownCause] = {}
_EXPERIMENTS: dict[str, tuple[Experiment, tuple[str, ...]]] = {}


def cause(
    title: str, *methods: str, is_convention: bool = True
) -> Callable[[Experiment], Experiment]:
    """Register an experiment under its name, for some methods or all. Its docstring is shown."""

    def register(experiment: Experiment) -> Experiment:
        key, text = experiment.__name__, " ".join((experiment.__doc__ or "").split())
        CAUSES[key] = KnownCause(key, title, text, is_convention)
        _EXPERIMENTS[key] = experiment, methods
        return experiment

    return register


def guesses(scene: Scene, only: Collection[str] | None = None) -> Iterator[Guess]:
    for key, (experiment, methods) in _EXPERIMENTS.items():
        if (not methods or scene.method in methods) and (only is None or key in only):
            yield from (replace(guess, key=key) for guess in experiment(scene))


def asking(words: str, **changes: Any) -> Guess:
    return Guess(words, lambda model: lambda given: model(given | changes))


def editing(words: str, edit: Callable[[Outputs], Outputs], is_fitted: bool = False) -> Guess:
    return Guess(words, lambda model: lambda given: edit(model(given)), edit, is_fitted)


def giving(words: str, is_fitted: Any = False, **outputs: Any) -> Guess:
    return editing(words, lambda right: right | outputs, is_fitted)


def replacing(words: str, model: Model) -> Guess:
    return Guess(words, lambda _: model)
