"""A cohort's input together with R's answers on it, for checking where there is no R."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from threading import Lock

import pandas as pd
from pydantic import BaseModel

from parity.cohorts import Cohort
from parity.evidence import CohortSummary
from parity.store.archive import Header, StoredAnswer, StoredFileError, read_archive, write_archive
from parity.store.engine import Source, Store, Uncached
from parity.store.keys import call_key
from r_reference.calls import Engine, RAnswer, RCall, RError

_REMEDY = "Run `survparity record` where R is installed"


class _Labels(BaseModel):
    rows: list[str]
    columns: list[str]


class _Recording(Header):
    summary: CohortSummary
    frames: dict[str, _Labels]
    versions: dict[str, str]
    answers: dict[str, StoredAnswer]


class RecordingEngine(Store):
    """Passes calls to `inner` and collects the answers. Threads may share one."""

    def __init__(self, inner: Engine) -> None:
        self._inner = inner if isinstance(inner, Store) else Uncached(inner)
        self._answers: dict[str, RAnswer] = {}
        self._lock = Lock()

    @property
    def answers(self) -> dict[str, RAnswer]:
        """Those collected so far, by `call_key` and in its order."""
        with self._lock:
            return dict(sorted(self._answers.items()))

    def versions(self) -> Mapping[str, str]:
        return self._inner.versions()

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        answer, source = self._inner.fetch(call)
        # A copy, since the caller may change the arrays in place.
        key, kept = call_key(call), deepcopy(answer)
        with self._lock:
            self._answers[key] = kept
        return answer, source


class RecordedEngine(Store):
    """Replays answers. Raises RError for a call that was not recorded."""

    def __init__(self, answers: Mapping[str, RAnswer], versions: Mapping[str, str]) -> None:
        self._answers = answers
        self._versions = versions

    def versions(self) -> Mapping[str, str]:
        return self._versions

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        answer = self._answers.get(call_key(call))
        if answer is None:
            raise RError(
                f"The recording has no answer to this call of {call.function} in {call.script}: "
                f"the script or the input has changed since it was made. {_REMEDY}"
            )
        return deepcopy(answer), "recorded"


def save_recording(path: Path, cohort: Cohort, engine: RecordingEngine) -> None:
    """Write the cohort, R's versions and the answers that `engine` has collected."""
    arrays = {name: frame.to_numpy() for name, frame in cohort.frames.items()}
    answers = {}
    for key, answer in engine.answers.items():
        answers[key], values = StoredAnswer.split(key, answer)
        arrays.update(values)
    labels = {
        name: _Labels(rows=frame.index.tolist(), columns=frame.columns.tolist())
        for name, frame in cohort.frames.items()
    }
    versions = dict(sorted(engine.versions().items()))
    header = _Recording(summary=cohort.summary, frames=labels, versions=versions, answers=answers)
    write_archive(path, header, arrays)


def load_recording(path: Path) -> tuple[Cohort, RecordedEngine]:
    """Raises StoredFileError if the file is missing, damaged or in another format version."""
    try:
        header, arrays = read_archive(path, _Recording)
    except StoredFileError as error:
        raise StoredFileError(f"{error}. {_REMEDY}, or reinstall survparity") from error
    frames = {
        name: pd.DataFrame(arrays[name], labels.rows, labels.columns)
        for name, labels in header.frames.items()
    }
    answers = {key: stored.join(key, arrays) for key, stored in header.answers.items()}
    return Cohort(header.summary, **frames), RecordedEngine(answers, header.versions)
