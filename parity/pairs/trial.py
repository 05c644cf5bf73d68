"""Put one input to both sides of a pair, and compare what they do."""

import time
import warnings
from collections.abc import Mapping
from copy import deepcopy
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from parity.comparison.evidence import Call, Measurement, Tolerance
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import NotRunError, SideError, Trial, call_text
from parity.pairs.pair import Pair, as_numbers, for_r
from parity.pairs.r_side import r_call
from parity.store import Store
from python_impl.inputs.tables import InputError
from python_impl.results import Result
from r_reference.bridge.live import RRefusalError

_BARE = (Number, np.bool_, list, np.ndarray, pd.Series, pd.DataFrame)
_SCALES = {
    "absolute": "absolute",
    "relative": "relative",
    "mixed": "absolute below 1, relative above",
    "log": "on the logs: absolute below 1, relative above",
}
EXACT = TOLERANCES["exact"].model_copy(
    update={
        "output": "Warnings, refusals and the presence of each output",
        "reason": "Both sides do these or neither does.",
    }
)


def declared_tolerances(pair: Pair) -> dict[str, Tolerance]:
    return {
        name: Tolerance(
            key=f"{pair.name}: {name}",
            output=f"{pair.name}: {name}",
            limit=output.limit,
            scale=_SCALES[output.scale],
            reason=output.reason,
        )
        for name, output in pair.outputs.items()
    }


class PairTrial(Trial):
    """Measures against the limits that the pair declares."""

    def __init__(self, pair: Pair, store: Store, packages: tuple[str, ...]) -> None:
        super().__init__(store)
        self.pair, self.packages = pair, packages
        self._limits = {t.key: t.limit for t in (EXACT, *declared_tolerances(pair).values())}

    def call_python(self, arguments: Mapping[str, Any]) -> tuple[Any, Result]:
        """The function's result and its warnings. It gets copies, which it may change."""
        function, began = self.pair.python, time.perf_counter()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            # These are about the code, and say nothing of the answer.
            for kind in (DeprecationWarning, PendingDeprecationWarning, FutureWarning):
                warnings.simplefilter("ignore", kind)
            try:
                result = function(**deepcopy(dict(arguments)))
            except SystemExit as stop:
                raise SideError(f"The function called exit({stop.code!r})") from stop
            finally:
                warned = list(dict.fromkeys(str(one.message) for one in caught))
                seconds = round(time.perf_counter() - began, 3)
                shown = {key: for_r(value) for key, value in arguments.items()}
                text = call_text(getattr(function, "__name__", "function"), (), shown)
                self.calls.append(Call(side="python", text=text, seconds=seconds, warnings=warned))
        return result, Result(warnings=tuple(warned))

    def _record(
        self, tolerance: str, output: str, worst: float, compared: int, where: str
    ) -> Measurement:
        measured = super()._record("exact", output, worst, compared, where)
        declared = {"tolerance": tolerance, "limit": self._limits[tolerance]}
        self.measurements[-1] = measured.model_copy(update=declared)
        return self.measurements[-1]


def compare_on(arguments: Mapping[str, Any], trial: Trial) -> None:
    assert isinstance(trial, PairTrial)
    pair = trial.pair
    trial.notes.append(f"The R side is the pair's own code, listed as {pair.name}.R.")
    try:
        theirs = trial.run(r_call(pair, arguments, trial.packages))
    except RRefusalError as refusal:
        try:
            trial.call_python(arguments)
        except ValueError as own:
            raise NotRunError(f"Both sides refuse this input: {own}. {refusal}") from own
        raise
    try:
        result, warned = trial.call_python(arguments)
    except ValueError as refusal:
        trial.count("input that R accepts and Python refuses", [str(refusal)], out_of=1)
        return
    for name in pair.outputs:
        _compare_output(
            trial, name, _pick(result, name, len(pair.outputs) == 1), theirs.values[name]
        )
    if any(measured.compared for measured in trial.measurements):
        trial.compare_warnings(warned, theirs)


def _compare_output(trial: PairTrial, name: str, value: Any, theirs: Any) -> None:
    pair = trial.pair
    if (ours := as_numbers(value)) is None:
        found = "missing" if value is None else f"a {type(value).__name__}, not numbers"
        trial.count(f"Python's {name}", [found], out_of=1)
        return
    # R does not tell a number from a vector of one, and often returns a vector as a column.
    if ours.squeeze().shape == theirs.squeeze().shape:
        theirs = theirs.reshape(ours.shape)
    scale = pair.outputs[name].scale
    if scale == "log" and (theirs < 0).any():
        raise InputError(f"{name} has negative values, so its scale cannot be 'log'")
    if isinstance(value, pd.Series | pd.DataFrame) and ours.shape == theirs.shape:
        kind = pd.Series if ours.ndim == 1 else pd.DataFrame
        ours, theirs = kind(ours, *value.axes), kind(theirs, *value.axes)
    trial.compare(f"{pair.name}: {name}", name, ours, theirs, scale)


def _pick(result: Any, name: str, is_only: bool) -> Any:
    """A key, a column or an attribute. A sole output may also be returned as it is."""
    if isinstance(result, Mapping | pd.DataFrame | pd.Series) and name in result:
        return result[name]
    # A named tuple is a record. These have attributes too, such as `size`, that are no outputs.
    is_bare = type(result) is tuple or isinstance(result, _BARE) or issparse(result)
    if is_bare or isinstance(result, Mapping):
        return result if is_bare and is_only else None
    return getattr(result, name, None)
