"""An input together with R's answers on it, for checking where there is no R."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import pandas as pd
from pydantic import BaseModel, Field

from parity.cohorts import Cohort
from parity.comparison.evidence import CohortSummary
from parity.store.archive import (
    Arrays,
    Header,
    StoredAnswer,
    StoredFileError,
    read_archive,
    write_archive,
)
from parity.store.engine import Source, Store, Uncached
from parity.store.keys import call_key
from r_reference.bridge.live import RRefusalError, RUnsupportedError
from r_reference.calls import Engine, RAnswer, RCall, RError

_REMEDY = "Run `survparity record` where R is installed"


class _Labels(BaseModel):
    rows: list[str]
    columns: list[str]


class _Refusal(BaseModel):
    message: str
    unsupported: bool


class Recording(Header):
    """What R said. A subclass adds the input that it was asked about."""

    versions: dict[str, str]
    answers: dict[str, StoredAnswer]
    refusals: dict[str, _Refusal] = Field(default={})


class _CohortRecording(Recording):
    summary: CohortSummary
    frames: dict[str, _Labels]


Kind = TypeVar("Kind", bound=Recording)


class RecordingEngine(Store):
    """Passes calls to `inner` and collects the answers and refusals. Threads may share one.

    A crash or a time limit says nothing about the call, and is not kept.
    """

    def __init__(self, inner: Engine) -> None:
        self._inner = inner if isinstance(inner, Store) else Uncached(inner)
        self._answers: dict[str, RAnswer] = {}
        self._refusals: dict[str, _Refusal] = {}
        self._lock = Lock()

    @property
    def answers(self) -> dict[str, RAnswer]:
        """Those collected so far, by `call_key` and in its order."""
        with self._lock:
            return dict(sorted(self._answers.items()))

    def versions(self) -> Mapping[str, str]:
        return self._inner.versions()

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        key = call_key(call)
        try:
            answer, source = self._inner.fetch(call)
        except RRefusalError as error:
            unsupported = isinstance(error, RUnsupportedError)
            with self._lock:
                self._refusals[key] = _Refusal(message=str(error), unsupported=unsupported)
            raise
        # A copy, since the caller may change the arrays in place.
        kept = deepcopy(answer)
        with self._lock:
            self._answers[key] = kept
        return answer, source

    def save(self, path: Path, kind: type[Recording], given: Arrays, **described: Any) -> None:
        """Write what R said, with the input `given` and the fields that `kind` describes it by."""
        arrays, answers = dict(given), {}
        for key, answer in self.answers.items():
            answers[key], values = StoredAnswer.split(key, answer)
            arrays.update(values)
        with self._lock:
            refusals = dict(sorted(self._refusals.items()))
        versions = dict(sorted(self.versions().items()))
        header = kind(versions=versions, answers=answers, refusals=refusals, **described)
        write_archive(path, header, arrays)


class RecordedEngine(Store):
    """Replays answers and refusals. Raises RError for a call that was not recorded."""

    def __init__(
        self,
        recording: Recording | None = None,
        arrays: Arrays | None = None,
        remedy: str = _REMEDY,
    ) -> None:
        """Without a recording, it answers nothing."""
        self._recording = recording or Recording(versions={}, answers={})
        self._arrays, self._remedy = arrays or {}, remedy
        self.misses = 0
        """How many calls it has had no answer to."""

    def versions(self) -> Mapping[str, str]:
        return self._recording.versions

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        key = call_key(call)
        if stored := self._recording.answers.get(key):
            return deepcopy(stored.join(key, self._arrays)), "recorded"
        if refusal := self._recording.refusals.get(key):
            raise (RUnsupportedError if refusal.unsupported else RRefusalError)(refusal.message)
        self.misses += 1
        raise RError(
            f"The recording has no answer to this call of {call.function} in {call.script}: "
            f"the script or the input has changed since it was made. {self._remedy}"
        )


def read_recording(
    path: Path, kind: type[Kind], remedy: str
) -> tuple[Kind, Arrays, RecordedEngine]:
    """Raises StoredFileError if the file is missing, damaged or in another format version."""
    try:
        header, arrays = read_archive(path, kind)
    except StoredFileError as error:
        raise StoredFileError(f"{error}. {remedy}") from error
    return header, arrays, RecordedEngine(header, arrays, remedy)


def save_recording(path: Path, cohort: Cohort, engine: RecordingEngine) -> None:
    """Write the cohort, R's versions and the answers that `engine` has collected."""
    arrays = {name: frame.to_numpy() for name, frame in cohort.frames.items()}
    labels = {
        name: _Labels(rows=frame.index.tolist(), columns=frame.columns.tolist())
        for name, frame in cohort.frames.items()
    }
    engine.save(path, _CohortRecording, arrays, summary=cohort.summary, frames=labels)


def load_recording(path: Path, remedy: str = _REMEDY) -> tuple[Cohort, RecordedEngine]:
    """A cohort's recording. `remedy` says how to make it afresh."""
    header, arrays, engine = read_recording(path, _CohortRecording, remedy)
    frames = {
        name: pd.DataFrame(arrays[name], labels.rows, labels.columns)
        for name, labels in header.frames.items()
    }
    return Cohort(header.summary, **frames), engine
