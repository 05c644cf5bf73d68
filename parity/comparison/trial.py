"""Gather the evidence of one check, and turn it into a verdict."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

import python_impl
import r_reference
from parity.cohorts.digest import digest_json
from parity.comparison.compare import Scale, differences
from parity.comparison.evidence import (
    Call,
    Check,
    Coverage,
    Explanation,
    GeneLists,
    Measurement,
    Plot,
    Requirement,
    Script,
    Standing,
    Verdict,
)
from parity.comparison.tolerances import TOLERANCES
from parity.report.document import number
from parity.store import Store, describe
from python_impl.inputs.tables import Data, InputError
from python_impl.results import Result
from r_reference.calls import RAnswer, RCall, RError, RUnavailableError

_MOST_ENTRIES_SHOWN = 10


@dataclass(frozen=True)
class Case:
    """One question about a method. `run` puts it to both sides."""

    method: str
    name: str
    requirements: tuple[Requirement, ...]
    run: Callable[["Trial"], None]
    rewritten: bool = False
    """The reference was written for this project, because the method has no R original."""


@dataclass(frozen=True)
class Cause:
    """A known reason for a difference. It counts only with evidence from the case at hand."""

    key: str
    title: str
    text: str


class NotRunError(Exception):
    """The check cannot be made, through no fault of either side. The message says why."""


class SideError(Exception):
    """One side failed, and the message already says how."""


class Trial:
    """Makes the calls of one check, logs them, and holds what was measured."""

    def __init__(self, store: Store, port: Any = python_impl, reference: Any = r_reference) -> None:
        """`port` and `reference` have the methods as attributes, and `port` a `__name__`."""
        self._store, self._port, self._reference = store, port, reference
        self.calls: list[Call] = []
        self.scripts: dict[str, Script] = {}
        self.measurements: list[Measurement] = []
        self.explanations: list[Explanation] = []
        self.notes: list[str] = []
        self.plots: list[Plot] = []
        self.genes: GeneLists | None = None
        self.coverage: Coverage | None = None

    def python(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        """Call the code under test. It may refuse an input only if R refuses it too."""
        began, warned = time.perf_counter(), []
        try:
            result = getattr(self._port, method)(*arguments, **keywords)
            warned = list(getattr(result, "warnings", ()))
            return result
        except InputError as refusal:
            try:
                self.r(method, *arguments, **keywords)
            except InputError:
                raise NotRunError(f"Both sides refuse this input: {refusal}") from refusal
            self.count("input that R accepts and Python refuses", [str(refusal)], out_of=1)
            raise
        finally:
            text = call_text(f"{self._port.__name__}.{method}", arguments, keywords)
            seconds = round(time.perf_counter() - began, 3)
            self.calls.append(Call(side="python", text=text, seconds=seconds, warnings=warned))

    def r(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        with r_reference.use_engine(self):
            return getattr(self._reference, method)(*arguments, **keywords)

    def both(self, method: str, *arguments: Any, **keywords: Any) -> tuple[Any, Any]:
        return self.python(method, *arguments, **keywords), self.r(method, *arguments, **keywords)

    def versions(self) -> Mapping[str, str]:
        return self._store.versions()

    def run(self, call: RCall) -> RAnswer:
        """As an engine for `r_reference`, so that every call to R is logged."""
        self.scripts[call.script] = Script(sha256=call.source_hash, source=call.source)
        text = call_text(call.function, (), call.arguments)
        began = time.perf_counter()
        try:
            answer, source = self._store.fetch(call)
        except RError:
            seconds = round(time.perf_counter() - began, 3)
            self.calls.append(Call(side="r", text=text, seconds=seconds, script=call.script))
            raise
        self.calls.append(
            Call(
                side="r",
                text=text,
                seconds=round(answer.seconds, 3),
                source=source,
                script=call.script,
                warnings=list(dict.fromkeys(answer.warnings)),
            )
        )
        return answer

    def measure(self, tolerance: str, output: str, errors: Data) -> Measurement:
        """Record the worst of some errors. Their labels, if any, say where it is."""
        values = np.atleast_1d(np.asarray(errors, dtype=float))
        worst, where = 0.0, ""
        if values.size:
            at = np.unravel_index(values.argmax(), values.shape)
            worst = float(np.nan_to_num(values[at], nan=np.inf, posinf=np.inf))
            where = _locate(errors, at) if worst > 0 else ""
        return self._record(tolerance, output, worst, values.size, where)

    def compare(
        self, tolerance: str, output: str, ours: Data, theirs: Data, scale: Scale = "mixed"
    ) -> Measurement:
        """Compare by label. A missing value agrees only with a missing value."""
        errors, misfit = differences(ours, theirs, scale)
        if misfit:
            return self._record(tolerance, output, np.inf, np.size(theirs), misfit)
        return self.measure(tolerance, output, errors)

    def count(self, output: str, culprits: list[str], out_of: int) -> Measurement:
        """Record discrete differences, of which there may be none."""
        return self._record("exact", output, len(culprits), out_of, "; ".join(culprits[:3]))

    def compare_warnings(self, ours: Any, theirs: Any, understood: str = "$^") -> Measurement:
        """Both sides warn or neither does. R's warnings that match `understood` are set aside."""
        others = [text for text in theirs.warnings if not re.search(understood, text)]
        one_sided = [] if bool(others) == bool(ours.warnings) else [*others, *ours.warnings]
        return self.count("warnings on one side only", one_sided, out_of=1)

    def explain(self, cause: Cause, evidence: str, *accounted_for: Measurement) -> None:
        """State a cause that has just been tested, and the measurements that it accounts for."""
        self.explanations.append(
            Explanation(key=cause.key, title=cause.title, cause=cause.text, evidence=evidence)
        )
        for position, measured in enumerate(self.measurements):
            if not measured.holds and any(measured is one for one in accounted_for):
                self.measurements[position] = measured.model_copy(
                    update={"explained_by": cause.key}
                )

    @property
    def failures(self) -> list[Measurement]:
        return [m for m in self.measurements if not m.holds and m.explained_by is None]

    def _record(
        self, tolerance: str, output: str, worst: float, compared: int, where: str
    ) -> Measurement:
        measured = Measurement(
            tolerance=tolerance,
            output=output,
            worst=worst,
            limit=TOLERANCES[tolerance].limit,
            compared=compared,
            where=where,
        )
        self.measurements.append(measured)
        return measured


def conduct(case: Case, cohort: str, trial: Trial, live: bool) -> Check:
    """Run a case. Whatever goes wrong in it becomes its verdict, and the run goes on."""
    began = time.perf_counter()
    stopped: tuple[Verdict, str] | None = None
    try:
        case.run(trial)
    except (RUnavailableError, NotRunError) as reason:
        stopped = Verdict.NOT_RUN, str(reason)
    except (RError, SideError) as error:
        stopped = Verdict.ERROR, str(error)
    except Exception as error:
        stopped = Verdict.ERROR, f"{type(error).__name__}: {error}"
    verdict, summary = _decide(trial, stopped)
    original = Standing.LIVE if live else Standing.RECORDED
    return Check(
        method=case.method,
        cohort=cohort,
        case=case.name,
        verdict=verdict,
        summary=summary,
        standing=Standing.REWRITTEN if case.rewritten else original,
        requirements=[requirement.key for requirement in case.requirements],
        measurements=trial.measurements,
        explanations=trial.explanations,
        notes=trial.notes,
        genes=trial.genes,
        coverage=trial.coverage,
        plots=trial.plots,
        calls=trial.calls,
        seconds=round(time.perf_counter() - began, 3),
    )


def _decide(trial: Trial, stopped: tuple[Verdict, str] | None) -> tuple[Verdict, str]:
    if trial.failures:
        first = trial.failures[0]
        where = f" ({first.where})" if first.where else ""
        found = f"{first.output}: {number(first.worst)} against a limit of {number(first.limit)}"
        return Verdict.DISAGREE, f"First to differ is {found}{where}."
    if stopped:
        return stopped
    if not any(measured.compared for measured in trial.measurements):
        return Verdict.ERROR, "Nothing was compared."
    if trial.explanations:
        titles = dict.fromkeys(explanation.title for explanation in trial.explanations)
        return Verdict.EXPLAINED, "; ".join(titles) + "."
    return Verdict.AGREE, "Every output is within its tolerance."


def _locate(errors: Data, at: tuple[Any, ...]) -> str:
    if isinstance(errors, pd.Series | pd.DataFrame):
        return ", ".join(
            f"λ = {axis[i]:.4g}" if axis.name == "lambda" else str(axis[i])
            for axis, i in zip(errors.axes, at, strict=True)
        )
    return f"position {', '.join(map(str, at))}" if np.size(errors) > 1 else ""


def call_text(function: str, arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> str:
    named = [f"{name}={_shown(value)}" for name, value in keywords.items() if value is not None]
    return f"{function}({', '.join([*map(_shown, arguments), *named])})"


def _shown(value: Any) -> str:
    if isinstance(value, Mapping) and len(value) > _MOST_ENTRIES_SHOWN:
        return f"<{len(value)} entries, {digest_json(repr(value))[:12]}>"
    if isinstance(value, Result):
        parts = [_shown(getattr(value, field.name)) for field in fields(value)]
        return f"<{type(value).__name__}, {digest_json(parts)[:12]}>"
    if np.ndim(value) == 0:
        return describe(value)
    return describe(np.asarray(value))
