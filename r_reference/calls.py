"""What crosses the bridge to R, and the interface of anything that can answer for R."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Protocol, TypeAlias

from numpy.typing import NDArray

# Arrays are float64, int32 or bool. Labels never cross: they stay in Python.
Argument: TypeAlias = NDArray[Any] | float | int | bool | str | None

# The R packages that the references call, each with the repository that publishes it.
PACKAGES = {
    "glmnet": "CRAN",
    "limma": "Bioconductor",
    "edgeR": "Bioconductor",
    "survival": "CRAN",
    "pROC": "CRAN",
    "Hmisc": "CRAN",
    "affy": "Bioconductor",
    "affyio": "Bioconductor",
    "preprocessCore": "Bioconductor",
}
# Used where they are installed. Debian lacks them, and stored runs stand in for them.
OPTIONAL_PACKAGES = {"gcrma": "Bioconductor"}


class RError(RuntimeError):
    """R refused the call, crashed or ran out of time."""


class RUnavailableError(RError):
    """R, rpy2 or a package is missing. The message says how to mend that."""


class RWarning(UserWarning):
    """R gave a warning. Its answer is returned all the same."""


def read_script(name: str) -> str:
    """A script's text, with each `source("other.R")` line replaced by that script's text."""
    text = (files("r_reference") / "scripts" / name).read_text(encoding="utf-8")
    return re.sub(r'(?m)^source\("(\w+\.R)"\)\n', lambda line: read_script(line[1]), text)


@dataclass(frozen=True)
class RCall:
    """A function from one of this package's `.R` files, with its arguments."""

    script: str
    function: str
    arguments: Mapping[str, Argument]
    packages: tuple[str, ...]

    @property
    def source(self) -> str:
        """All the R code that the call runs, shared helpers included."""
        return read_script(self.script)

    @property
    def source_hash(self) -> str:
        return hashlib.sha256(self.source.encode()).hexdigest()


@dataclass(frozen=True)
class RAnswer:
    """The named list that the function returned. Every value is a float64 array; NA is NaN."""

    values: Mapping[str, NDArray[Any]]
    warnings: tuple[str, ...]
    versions: Mapping[str, str]
    """R's own version under "R", and that of each package that the call named."""
    seconds: float
    """Time spent inside R's function."""


class Engine(Protocol):
    """Live R, or a cache or a recording that stands in for it."""

    def versions(self) -> Mapping[str, str]:
        """Of "R", its "BLAS", "rpy2", and each known package that is installed."""

    def run(self, call: RCall) -> RAnswer: ...
