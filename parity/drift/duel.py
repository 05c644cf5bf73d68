"""One question, put to two installations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from parity.comparison.trial import Trial
from parity.store import Source, Store
from r_reference.calls import PACKAGES, RAnswer, RCall, RError, RUnavailableError

NAMES = ("A", "B")


@dataclass(frozen=True)
class Installation(Store):
    """Says which of the two it is when it fails, and leaves out remedies that name its folder."""

    name: str
    store: Store

    def versions(self) -> Mapping[str, str]:
        return self.store.versions()

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        absent = PACKAGES.keys() - self.versions().keys()
        if lacking := [name for name in call.packages if name in absent]:
            raise RUnavailableError(f"{self.name} lacks {' and '.join(lacking)}.")
        try:
            return self.store.fetch(call)
        except RError as error:
            raise type(error)(f"{self.name}: {str(error).partition('. Run: ')[0]}") from error


class Duel(Trial):
    """Holds what was measured between the two. `sides` make the calls."""

    def __init__(self, installations: Sequence[Installation]) -> None:
        super().__init__(installations[0])
        self.installations = installations
        self.sides = [Trial(installation) for installation in installations]
        self.figures: dict[str, dict[str, object]] = {}
        """The case's row in a table of the report, by the table's name."""

    def compare_warned(self, warnings: Sequence[Sequence[str]]) -> None:
        """The wording may change between versions."""
        one_sided = [
            f"{name}: {texts[0]}" for name, texts in zip(NAMES, warnings, strict=True) if texts
        ]
        self.count("warnings on one side only", one_sided if len(one_sided) == 1 else [], out_of=1)
