"""A pair's inputs together with R's answers on them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from parity.pairs.pair import Pair, as_numbers
from parity.store import RecordedEngine, RecordingEngine
from parity.store.recordings import Recording, read_recording

# What a seeded generator may differ by between processors.
_ROUNDING = 1e-11


class _PairRecording(Recording):
    inputs: dict[str, dict[str, int | str | None]]
    """Each argument as its text, as None, or as the number of its array."""


def save_pair(path: Path, pair: Pair, engine: RecordingEngine) -> None:
    arrays: dict[str, NDArray[Any]] = {}

    def stored(value: Any) -> int | str | None:
        if (numbers := as_numbers(value)) is None:
            return value
        arrays[f"input/{len(arrays)}"] = numbers
        return len(arrays) - 1

    inputs = {
        name: {key: stored(value) for key, value in arguments.items()}
        for name, arguments in pair.inputs.items()
    }
    engine.save(path, _PairRecording, arrays, inputs=inputs)


def load_pair(
    path: Path, pair: Pair, remedy: str
) -> tuple[Mapping[str, Mapping[str, Any]], RecordedEngine]:
    """The inputs as they were recorded. One that has since changed is kept, and so proves stale."""
    header, arrays, engine = read_recording(path, _PairRecording, remedy)

    def recorded(name: str, key: str, value: Any) -> Any:
        place = header.inputs.get(name, {}).get(key)
        return _as_stored(value, arrays[f"input/{place}"]) if isinstance(place, int) else value

    inputs = {
        name: {key: recorded(name, key, value) for key, value in arguments.items()}
        for name, arguments in pair.inputs.items()
    }
    return inputs, engine


def _as_stored(value: Any, stored: NDArray[Any]) -> Any:
    """`value` with the stored digits, if only rounding sets the two apart."""
    given = as_numbers(value)
    if given is None or given.shape != stored.shape:
        return value
    is_near = np.allclose(given, stored, rtol=_ROUNDING, atol=0, equal_nan=True)
    if not is_near or np.array_equal(given, stored, equal_nan=True):
        return value
    if isinstance(value, pd.DataFrame):
        return pd.DataFrame(stored, *value.axes).astype(value.dtypes)
    if isinstance(value, pd.Series):
        return pd.Series(stored, value.index, name=value.name)
    # Whole numbers are never rounded, so these have been edited.
    if np.asarray(value).dtype.kind != "f":
        return value
    return stored if isinstance(value, np.ndarray) else stored.tolist()
