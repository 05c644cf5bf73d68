"""Search the parts of a failing input for the smallest that fails for the same reason."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import gettempdir
from typing import Any

import numpy as np

from parity.audit.diagnosis import Diagnosis, diagnose, rounding_noise
from parity.audit.methods import Outputs
from parity.audit.phrasing import ask_port
from parity.audit.port import PortFunction
from parity.audit.process import PortError
from parity.audit.question import Question, plain
from parity.audit.reference import answered_anew, fold_labels, settled_path
from parity.comparison.trial import NotRunError, Trial
from parity.store import Store
from parity.store.cache import find_cache_folder
from r_reference import RError

_SECONDS = 10
_EXAMPLES = 40
# A script with more numbers than this is no help in a bug report.
_MOST_VALUES = 5000
_TABLES = ("x", "counts", "expression", "a", "b", "reference")
_WHOLE = ("tau", "taus", "step_size")
_ROUNDED = (*_TABLES, "weights", "offset", "design", "lambdas")
_AXES = ("rows", "genes", "penalties")
_EXACT = 17


@dataclass(frozen=True)
class Failure:
    question: Question
    got: Outputs
    diagnosis: Diagnosis

    @property
    def keys(self) -> tuple[str, ...]:
        return self.diagnosis.keys


@dataclass(frozen=True)
class _Part:
    """Positions in the failing input, and the significant digits that are kept."""

    rows: tuple[int, ...]
    genes: tuple[int, ...]
    penalties: tuple[int, ...]
    digits: int = _EXACT

    @property
    def size(self) -> tuple[int, ...]:
        return len(self.rows) * max(len(self.genes), 1), len(self.penalties), self.digits


class _OutOfTime(BaseException):
    """Hypothesis would take an ordinary exception for a failure to be shrunk."""


def shrink(failure: Failure, port: PortFunction, live: Store | None) -> Failure | None:
    """With `live`, R confirms each step. None if nothing small enough to print fails."""
    search = _Search(failure, port, live)
    with suppress(_OutOfTime):
        search.by_hypothesis()
    with suppress(_OutOfTime):
        search.by_deletion()
    return search.failure if search.best.size[0] <= _MOST_VALUES else None


class _Search:
    def __init__(self, failure: Failure, port: PortFunction, live: Store | None) -> None:
        self.original, self.port, self.live = failure, port, live
        question = failure.question
        lambdas = question.arguments.get("lambdas")
        sizes = len(question.samples), len(question.genes), 0 if lambdas is None else lambdas.size
        self.whole = _Part(*(tuple(range(size)) for size in sizes))  # type: ignore[arg-type]
        self.best, self.failure = self.whole, failure
        self._gap = question.gap(failure.got)
        self._seen: dict[_Part, bool] = {}
        self._deadline = 0.0

    def by_hypothesis(self) -> None:
        # Slow to import, and only a port that fails needs it.
        from hypothesis import HealthCheck, Phase, Verbosity, find, settings
        from hypothesis import strategies as st
        from hypothesis.configuration import set_hypothesis_home_dir
        from hypothesis.errors import NoSuchExample

        # It would otherwise write to the working folder.
        set_hypothesis_home_dir(Path(find_cache_folder() or gettempdir(), "hypothesis"))

        def some(positions: tuple[int, ...], *least: int) -> st.SearchStrategy[tuple[int, ...]]:
            if not positions:
                return st.just(())
            lists = (st.lists(st.sampled_from(positions), min_size=size) for size in least)
            return st.one_of(*lists).map(lambda chosen: tuple(sorted(set(chosen))))

        whole, self._deadline = self.whole, time.monotonic() + _SECONDS / 2
        parts = st.builds(
            _Part,
            some(whole.rows, 3, 12, 40),
            some(whole.genes, 2, 12),
            some(whole.penalties, 1),
            st.sampled_from([2, 3, _EXACT]),
        )
        quiet = settings(
            database=None,
            deadline=None,
            max_examples=_EXAMPLES,
            phases=[Phase.generate, Phase.shrink],
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        with suppress(NoSuchExample):
            find(parts, self.fails, settings=quiet, random=Random(0))

    def by_deletion(self) -> None:
        """Finish the job, or do it if the fault needs more data than Hypothesis draws."""
        self._deadline, before = time.monotonic() + _SECONDS / 2, None
        while before != self.best:
            before = self.best
            for part in self._smaller_parts():
                self.fails(part)

    def fails(self, part: _Part) -> bool:
        if part not in self._seen:
            if time.monotonic() > self._deadline:
                raise _OutOfTime
            failure = self._try(part)
            self._seen[part] = failure is not None
            if failure and part.size < self.best.size:
                self.best, self.failure = part, failure
        return self._seen[part]

    def _smaller_parts(self) -> Iterator[_Part]:
        """Ever shorter stretches of each axis are left out of the best part so far."""
        for pieces in (2**power for power in range(1, max(self.best.size).bit_length() + 2)):
            for axis in _AXES:
                positions = getattr(self.best, axis)
                if pieces < 2 * len(positions):
                    for stretch in np.array_split(positions, min(pieces, len(positions))):
                        kept = tuple(at for at in getattr(self.best, axis) if at not in stretch)
                        changes: Any = {axis: kept}
                        yield replace(self.best, **changes) if kept else self.best
        for digits in (1, 2, 3, 4):
            yield replace(self.best, digits=min(digits, self.best.digits))

    def _try(self, part: _Part) -> Failure | None:
        question = _cut(self.original.question, part)
        try:
            question = self._by_stand_in(question)
            got, _ = ask_port(question, self.port, is_brief=True)
            failure = self._same_failure(question, got)
            if failure and self.live:
                by_r = answered_anew(Trial(self.live), question)
                is_unconfirmed = by_r.coverage and not by_r.coverage.matched
                return None if is_unconfirmed and self._has_r() else self._same_failure(by_r, got)
        except (ValueError, NotRunError, PortError, RError):
            return None
        return failure

    def _has_r(self) -> bool:
        coverage = self.original.question.coverage
        return bool(coverage and coverage.matched)

    def _by_stand_in(self, question: Question) -> Question:
        """Raises ValueError for a degenerate part, where a port may fail for other reasons."""
        method, x = question.method, question.arguments.get("x")
        if method.uses_glmnet and len(question.genes) < 2:
            raise ValueError("glmnet needs two genes")
        if x is not None and np.isfinite(self._gap.error) and not np.ptp(x, axis=0).all():
            raise ValueError("a gene is constant")
        if method.name == "fit_coxnet":
            return settled_path(question, None)
        result = method.result(question.arguments)
        if getattr(result, "warnings", ()):
            raise ValueError(result.warnings[0])
        return replace(question, expected=method.read(result), fold_labels=fold_labels(result))

    def _same_failure(self, question: Question, got: Outputs) -> Failure | None:
        gap, before = question.gap(got), self.original.diagnosis
        is_alike = np.isfinite(gap.error) == np.isfinite(self._gap.error)
        # A difference that barely passes its limit would convince nobody.
        is_plain = gap.excess >= min(self._gap.excess / 2, 100)
        if gap.is_closed or not (is_alike and is_plain):
            return None
        if not before.closes and rounding_noise(question, got):
            return None
        if not before.keys:
            return Failure(question, got, before) if self._gap.failing[0] in gap.failing else None
        found = diagnose(question, self.port, got, before.keys)
        is_same = found and set(found.keys) == set(before.keys) and found.closes >= before.closes
        return Failure(question, got, found) if found and is_same else None


def _cut(question: Question, part: _Part) -> Question:
    rows, genes, arguments = list(part.rows), list(part.genes), {}
    for name, value in question.arguments.items():
        if np.ndim(value) and name not in _WHOLE:
            own = [row for row in rows if row < len(value)]
            value = value[{"lambdas": list(part.penalties), "penalty_factor": genes}.get(name, own)]
            if value.ndim == 2 and name != "design":
                value = value[:, genes]
            if name in _ROUNDED and part.digits < _EXACT:
                rounded = [float(f"{one:.{part.digits}g}") for one in value.ravel()]
                value = np.reshape(rounded, value.shape)
        arguments[name] = plain(name, value)
    return replace(
        question, arguments=arguments, samples=question.samples[rows], genes=question.genes[genes]
    )
