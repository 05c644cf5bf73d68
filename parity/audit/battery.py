"""Collect the questions that the checks put to R, so that a port can be asked the same ones."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from parity.audit.methods import METHODS, RANKED, Arguments, Method
from parity.audit.question import Question, plain
from parity.audit.reference import confirmed, settled_path
from parity.checks import all_cases, coxnet, glmnet
from parity.cohorts.settings import Model
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, NotRunError, Trial, call_text
from parity.store import Store
from r_reference import RUnavailableError

# A port that fits each penalty from scratch would take minutes over a hundred.
_PENALTIES = 12
_OTHER_TABLE = {"b": "a", "reference": "x"}


@dataclass(frozen=True)
class Posed:
    """A question, or the error that kept R from answering it. `log` holds the calls to R."""

    case: Case
    log: Trial
    question: Question | Exception
    on_own_grid: bool = False


def pose(subject: Subject, store: Store, method: str) -> list[Posed]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        if method == "fit_coxnet":
            applies = subject.has_survival and subject.settings.allows(method)
            models = subject.settings.models if applies else []
            return [posed for model in models for posed in _paths(subject, store, model)]
        cases = [case for case in all_cases(subject) if case.method == method]
        heard: set[str] = set()
        return [posed for case in cases for posed in _overhear(case, store, heard)]


class _HeardEnoughError(Exception):
    pass


class _Listener(Trial):
    """Notes each call of one method that is put to both sides, and on which they agree."""

    def __init__(self, store: Store, method: Method) -> None:
        super().__init__(store)
        self.method = method
        self.questions: list[Question] = []
        self._asked: tuple[Arguments, Any] | None = None

    def python(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        if method != self.method.name:
            return super().python(method, *arguments, **keywords)
        self._asked = None
        names = [*self.method.data, *self.method.keywords]
        given = dict(zip(names, arguments, strict=False)) | keywords
        result = self.method.result(self.method.defaults | given)
        self._asked = given, result
        return result

    def r(self, method: str, *arguments: Any, **keywords: Any) -> Any:
        theirs = super().r(method, *arguments, **keywords)
        if method == self.method.name and self._asked:
            (given, ours), self._asked = self._asked, None
            with suppress(NotRunError):
                self.questions.append(confirmed(_question(self.method, given, theirs), ours))
            # The rest of such a check concerns glmnet's defaults, or survparity's own solver.
            if self.questions and self.method.uses_glmnet:
                raise _HeardEnoughError
        return theirs


def _overhear(case: Case, store: Store, heard: set[str]) -> Iterator[Posed]:
    listener = _Listener(store, METHODS[case.method])
    problem: Exception = NotRunError(
        "R has no answer here that survparity's own confirms. `survparity check` says why."
    )
    try:
        case.run(listener)
    except (_HeardEnoughError, ValueError):
        pass
    except RuntimeError as error:
        problem = error
    if not listener.questions:
        yield Posed(case, listener, problem)
    for position, question in enumerate(listener.questions):
        if (text := call_text(case.method, (), question.arguments)) not in heard:
            heard.add(text)
            name = f"{case.name}, input {position + 1}" if position else case.name
            yield Posed(replace(case, name=name), listener, question)
            if case.method in RANKED:
                crowded = replace(case, name=f"{name}, with near ties")
                yield Posed(crowded, listener, _with_near_ties(question))


def _with_near_ties(question: Question) -> Question:
    """Scores in the same order, which R's answer alone depends on, and in fours 1e-7 apart.

    The synthetic cohorts have three decimals, and would pass a port that rounds its scores.
    """
    name = RANKED[question.method.name]
    four, place = np.divmod(np.unique(question.arguments[name], return_inverse=True)[1], 4)
    return replace(question, arguments=question.arguments | {name: 10 + four / 100 + place * 1e-7})


def _question(method: Method, given: Arguments, theirs: Any) -> Question:
    given = method.defaults | given
    for other, first in _OTHER_TABLE.items():
        if given.get(other) is not None:
            shared = given[first].columns.intersection(given[other].columns, sort=False)
            given |= {name: given[name][shared] for name in (first, other)}
    # A port is not expected to draw R's random numbers, or to search for a step as we do.
    if "folds" in given:
        given |= {"folds": theirs.folds} | ({"patient": None} if "patient" in given else {})
    if method.name == "fit_cox_tgdr" and given["step_size"] is None:
        sizes = np.asarray(theirs.step_size)
        given["step_size"] = sizes[0] if np.ptp(sizes) == 0 else sizes
    if method.name == "cv_cox_tgdr" and theirs.candidates["step_size"].nunique() == 1:
        given["step_size"] = theirs.candidates["step_size"].iloc[0]
    first = given[method.data[0]]
    return Question(
        method=method,
        arguments={name: plain(name, value) for name, value in given.items()},
        expected=method.read(theirs) if theirs is not None else {},
        samples=first.index,
        genes=getattr(first, "columns", pd.Index([])),
    )


def _paths(subject: Subject, store: Store, model: Model) -> Iterator[Posed]:
    """glmnet's matched path: at some of its penalties, and on the grid that a port chooses."""
    method, log, count = METHODS["fit_coxnet"], Trial(store), subject.settings.matched_penalties
    data, options = (subject.x, *subject.outcome), subject.coxnet_options(model)
    question = _question(method, dict(zip(method.data, data, strict=True)) | options, None)
    case = partial(Case, method.name, requirements=(coxnet.MATCHED,), run=lambda trial: None)
    theirs = None
    try:
        with suppress(RUnavailableError):
            glmnet.require_ties(log, model.ties)
            grid = glmnet.first_penalties_in_r(log, subject, count)
            with glmnet.matched(log):
                theirs = method.read(log.r(method.name, *data, **options | grid))
        if theirs is None and "glmnet" not in log.versions():
            raise RUnavailableError("Neither a recording nor live glmnet answers for this cohort.")
        whole = settled_path(replace(question, expected={"lambdas": np.empty(count)}), theirs)
        lambdas = whole.expected["lambdas"] if theirs is None else theirs["lambdas"]
        some = np.unique(np.linspace(0, lambdas.size - 1, _PENALTIES).round().astype(int))
        asked = replace(question, arguments=question.arguments | {"lambdas": lambdas[some]})
        thinned = settled_path(asked, theirs and {k: v[..., some] for k, v in theirs.items()})
    except (RuntimeError, ValueError) as error:
        yield Posed(case(f"{model.name}, matched"), log, error)
        return
    yield Posed(case(f"{model.name}, at given penalties"), log, thinned)
    # Ridge has no largest penalty, so where its grid starts is arbitrary.
    if model.alpha > 0:
        yield Posed(case(f"{model.name}, on its own grid"), log, whole, on_own_grid=True)
