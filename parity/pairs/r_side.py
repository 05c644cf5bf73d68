"""Put a pair's R code to the worker and the cache that serve the built-in references."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from parity.pairs.pair import Pair, for_r
from parity.store import CachedEngine
from python_impl.inputs.tables import InputError
from r_reference.bridge.live import RRefusalError
from r_reference.calls import PACKAGES, Engine, RAnswer, RCall


@dataclass(frozen=True)
class _InlineCall(RCall):
    text: str

    @property
    def source(self) -> str:
        return self.text


@dataclass(frozen=True)
class _WithPackages:
    """Live R, with the versions of these packages in place of those of the built-in references."""

    live: Engine
    packages: Mapping[str, str]

    def versions(self) -> Mapping[str, str]:
        installed = self.live.versions()
        return {name: v for name, v in installed.items() if name not in PACKAGES} | {
            **self.packages
        }

    def run(self, call: RCall) -> RAnswer:
        return self.live.run(call)


def r_call(pair: Pair, arguments: Mapping[str, Any], packages: tuple[str, ...]) -> RCall:
    source = f".own <- local({{\n{pair.r.strip()}\n}})\n\n{_script('paired.R')}"
    given = {name: for_r(value) for name, value in arguments.items()}
    given[".outputs"] = "\n".join(sorted(pair.outputs))
    return _InlineCall(f"{pair.name}.R", "paired", given, packages, source)


def prepare(pair: Pair, cached: CachedEngine) -> tuple[CachedEngine, tuple[str, ...]]:
    """The packages that the code names, and an engine that knows their versions.

    Raises RUnavailableError if R or one of them is missing.
    """
    live, script = cached.live, _script("packages.R")
    try:
        named = live.run(_InlineCall("packages.R", "named_packages", {"code": pair.r}, (), script))
    except RRefusalError as error:
        reason = str(error).partition(": ")[2]
        raise InputError(f"The R code of {pair.name} cannot be used: {reason}") from error
    packages = tuple(sorted(named.values))
    versions = live.run(_InlineCall("packages.R", "nothing", {}, packages, script)).versions
    return CachedEngine(_WithPackages(live, versions), cached.folder), packages


def _script(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")
