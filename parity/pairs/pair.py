"""What a user declares: two functions, the inputs to give them and the outputs to compare."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from numbers import Real
from typing import Any, get_args

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import issparse

from parity.comparison.compare import Scale
from python_impl.inputs.tables import InputError
from r_reference.calls import Argument


@dataclass(frozen=True)
class Output:
    """No value of this output may be further than `limit` from R's. `reason` says why not."""

    limit: float
    reason: str
    scale: Scale = "mixed"

    def __post_init__(self) -> None:
        if not (isinstance(self.limit, Real) and 0 <= self.limit < inf):
            raise InputError(f"An output's limit must be finite and at least 0, not {self.limit!r}")
        if not (isinstance(self.reason, str) and self.reason.strip()):
            raise InputError("An output's limit needs a reason, which the report shows")
        if self.scale not in get_args(Scale):
            raise InputError(f"scale must be one of {get_args(Scale)}, not {self.scale!r}")


@dataclass(frozen=True, kw_only=True, eq=False)
class Pair:
    name: str
    r: str
    """R code whose last value is a function."""
    python: Callable[..., Any]
    inputs: Mapping[str, Mapping[str, Any]]
    """By a name for the report, the arguments that both functions get as keywords."""
    outputs: Mapping[str, Output]

    def __post_init__(self) -> None:
        # It also names the recording's file.
        if not (isinstance(self.name, str) and re.fullmatch(r"\w[\w.-]*", self.name)):
            raise InputError(f"A pair's name may hold letters, digits and _.-, not {self.name!r}")
        if not isinstance(self.r, str):
            raise InputError(f"{self.name}: r must be R code as text. For a file, use read_text()")
        if not callable(self.python):
            raise InputError(f"{self.name}: python must be a function, not {self.python!r}")
        self._require_named("outputs", self.outputs, Output, '{"p": Output(1e-12, "why")}')
        self._require_named("inputs", self.inputs, Mapping, '{"small": {"x": [1, 2, 3]}}')
        for name, arguments in self.inputs.items():
            for key, value in arguments.items():
                where = f"{self.name}, input '{name}', argument {key!r}"
                if not (isinstance(key, str) and key.isidentifier()):
                    raise InputError(f"{where}: its name must be valid in Python")
                if not (value is None or isinstance(value, str)) and as_numbers(value) is None:
                    raise InputError(
                        f"{where}: only numbers, arrays of numbers, one text or None cross to R. "
                        "Give categories as integer codes"
                    )

    def _require_named(self, field: str, given: object, kind: type, example: str) -> None:
        entries = given.items() if isinstance(given, Mapping) else ()
        if not entries or not all(
            isinstance(name, str) and name and name.isprintable() and isinstance(value, kind)
            for name, value in entries
        ):
            raise InputError(f"{self.name}: {field} must have the form {example}")


def as_numbers(value: Any) -> NDArray[Any] | None:
    """As doubles or booleans, which are the same on every platform. None if it is neither."""
    try:
        if isinstance(value, pd.DataFrame):
            columns = [as_numbers(column) for _, column in value.items()]
            value = np.column_stack(columns)  # type: ignore[arg-type]
        array = np.asarray(value.toarray() if issparse(value) else value)
    except ValueError:
        return None
    if array.dtype.kind not in "biuf":
        return None
    if np.ma.is_masked(value):
        return np.where(value.mask, np.nan, array)
    return array if array.dtype.kind == "b" else array.astype(float, copy=False)


def for_r(value: Any) -> Argument:
    return value if value is None or isinstance(value, str) else as_numbers(value)
