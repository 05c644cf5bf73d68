"""Put every question to both installations."""

import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, cast

from rich.progress import Progress

from parity.checks import all_cases
from parity.comparison.evidence import Check
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, conduct
from parity.drift.coxnet import Question, path_questions
from parity.drift.coxnet_cv import cv_questions
from parity.drift.duel import Duel, Installation
from parity.drift.mirror import mirror
from python_impl.inputs.tables import InputError
from python_impl.runtime.parallel import map_threads

# Nested cross-validation has no questions here: each call that it makes in R has its own.
_GLMNET_METHODS = ("fit_coxnet", "cv_coxnet", "nested_cv_coxnet")


def run_drift(
    subjects: Sequence[Subject],
    installations: Sequence[Installation],
    methods: Sequence[str],
    n_jobs: int,
    progress: Progress,
) -> list[tuple[Case, Duel, Check]]:
    asked = [(subject, question) for subject in subjects for question in _questions(subject)]
    known = dict.fromkeys(method for _, (method, _, _) in asked)
    if unknown := [method for method in methods if method not in known]:
        raise InputError(f"No comparison of '{unknown[0]}' applies. Choose from {', '.join(known)}")
    # One method's questions on one cohort run in turn, since they reuse each other's answers.
    groups: dict[tuple[str, str], list[Case]] = {}
    for subject, (method, name, run) in asked:
        if not methods or method in methods:
            case = Case(method, name, (), cast(Any, run))
            groups.setdefault((subject.cohort.summary.name, method), []).append(case)
    task = progress.add_task("Comparing", total=sum(map(len, groups.values())))

    def conduct_group(key: tuple[str, str]) -> list[tuple[Case, Duel, Check]]:
        progress.update(task, description=f"{key[1]} on {key[0]}")
        # Unlike a loop, a map stops between cases after Ctrl-C.
        ask = partial(_ask_both, installations, key[0])
        return map_threads(ask, groups[key], 1, lambda _: progress.advance(task))

    with warnings.catch_warnings():
        # R's warnings are compared, or quoted as evidence.
        warnings.simplefilter("ignore", UserWarning)
        return [one for done in map_threads(conduct_group, list(groups), n_jobs) for one in done]


def _ask_both(
    installations: Sequence[Installation], cohort: str, case: Case
) -> tuple[Case, Duel, Check]:
    duel = Duel(installations)
    return case, duel, conduct(case, cohort, duel, live=True)


def _questions(subject: Subject) -> Iterator[Question]:
    own = [*path_questions(subject), *cv_questions(subject)] if subject.has_survival else []
    yield from (question for question in own if subject.settings.allows(question[0]))
    for case in all_cases(subject):
        if case.method not in _GLMNET_METHODS:
            yield case.method, case.name, partial(mirror, case)
