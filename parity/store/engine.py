"""An engine that can say where each answer came from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal, TypeAlias

from r_reference.calls import Engine, RAnswer, RCall

Source: TypeAlias = Literal["computed", "cached", "recorded"]


class Store(ABC):
    """An `Engine` with `fetch` beside `run`."""

    @abstractmethod
    def versions(self) -> Mapping[str, str]: ...

    @abstractmethod
    def fetch(self, call: RCall) -> tuple[RAnswer, Source]: ...

    def run(self, call: RCall) -> RAnswer:
        return self.fetch(call)[0]


class Uncached(Store):
    """Asks `live` every time."""

    def __init__(self, live: Engine) -> None:
        self.live = live

    def versions(self) -> Mapping[str, str]:
        return self.live.versions()

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        return self.live.run(call), "computed"
