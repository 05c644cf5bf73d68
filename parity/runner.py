"""Run every check on every cohort, and gather the report."""

import time
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from rich.progress import Progress

from parity.checks import all_cases
from parity.cluster.r_on_workers import within_reach_of
from parity.cluster.workers import worker_versions
from parity.cohorts import CohortSpec
from parity.comparison.evidence import Check, CohortSummary, Report, Script, Verdict
from parity.comparison.subject import Subject
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Case, Trial, conduct
from parity.store import RecordingEngine, Source, Store, load_recording, save_recording
from parity.versions import own_versions
from python_impl.inputs.tables import InputError
from python_impl.runtime.parallel import map_parallel, map_threads, sent_once
from r_reference.calls import PACKAGES, RAnswer, RCall, RUnavailableError

RECORDINGS = Path(__file__).parent / "recordings"


@dataclass(frozen=True)
class Setting:
    """A cohort, with whatever answers for R on it."""

    subject: Subject
    store: Store


@dataclass(frozen=True)
class _NoR(Store):
    reason: str

    def versions(self) -> Mapping[str, str]:
        return {}

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        raise RUnavailableError(f"This cohort has no recording, and R is not live. {self.reason}")


def why_not_live(live: Store, insist: bool) -> str:
    """Empty if R can be used. An R that has none of the reference packages counts as no R."""
    try:
        installed = live.versions()
        if not {"glmnet", "limma"} & installed.keys():
            raise RUnavailableError(f"R {installed['R']} has neither glmnet nor limma.")
    except RUnavailableError as error:
        if insist:
            raise
        return str(error)
    return ""


def load_setting(
    spec: CohortSpec, live: Store | None, why_recorded: str = "", recordings: Path = RECORDINGS
) -> Setting:
    if live is None and spec.synthetic and not spec.original:
        cohort, replay = load_recording(recordings / f"{spec.name}.npz")
        return Setting(Subject(cohort, spec.checks), replay)
    return Setting(Subject(spec.load(), spec.checks), live or _NoR(why_recorded))


def run_checks(
    specs: Sequence[CohortSpec],
    live: Store | None,
    *,
    command: str,
    methods: Sequence[str] = (),
    why_recorded: str = "",
    recordings: Path = RECORDINGS,
    n_jobs: int = -1,
    progress: Progress | None = None,
) -> Report:
    """Check against `live`, or if that is None against the recordings, on their own inputs."""
    prepare = partial(load_setting, live=live, why_recorded=why_recorded, recordings=recordings)
    # A cohort that is kept for other methods has not been passed over.
    specs = [spec for spec in specs if any(map(spec.checks.allows, methods))] or specs
    began, progress = time.perf_counter(), progress or Progress(disable=True)
    task = progress.add_task("Loading cohorts", total=len(specs))
    settings = map_threads(prepare, specs, n_jobs, lambda _: progress.advance(task))
    with within_reach_of(live):
        return gather_report(
            _conduct_all(settings, methods, live is not None, progress, n_jobs),
            [one.subject.cohort.summary for one in settings],
            command=command,
            live=live is not None,
            r_versions={name: v for one in settings for name, v in one.store.versions().items()},
            why_recorded=why_recorded,
            began=began,
        )


def gather_report(
    done: Sequence[tuple[Case, Trial, Check]],
    cohorts: list[CohortSummary],
    *,
    command: str,
    live: bool,
    r_versions: Mapping[str, str],
    why_recorded: str = "",
    began: float,
) -> Report:
    """`began` is the `time.perf_counter()` at which the run started."""
    requirements = {one.key: one for case, _, _ in done for one in case.requirements}
    scripts = {name: script for _, trial, _ in done for name, script in trial.scripts.items()}
    return Report(
        created=datetime.now(UTC).replace(microsecond=0),
        command=command,
        reference="live" if live else "recorded",
        reference_note=why_recorded,
        python_versions=python_versions(),
        r_versions=dict(r_versions),
        cohorts=cohorts,
        tolerances=list(TOLERANCES.values()),
        requirements=list(requirements.values()),
        scripts=dict(sorted(scripts.items())),
        checks=[check for _, _, check in done],
        seconds=round(time.perf_counter() - began, 1),
    )


def record(
    specs: Sequence[CohortSpec], live: Store, folder: Path, n_jobs: int, progress: Progress
) -> list[Check]:
    """Store each cohort with R's answers. Nothing is written if a check disagrees or errs."""
    if missing := [name for name in PACKAGES if name not in live.versions()]:
        raise RUnavailableError(f"R lacks {', '.join(missing)}: run `survparity doctor`")
    specs = [spec for spec in specs if not spec.original]
    engines = [RecordingEngine(live) for _ in specs]
    settings = [
        Setting(Subject(spec.load(), spec.checks), engine)
        for spec, engine in zip(specs, engines, strict=True)
    ]
    with within_reach_of(*engines):
        checks = [check for _, _, check in _conduct_all(settings, (), True, progress, n_jobs)]
    failed = [check for check in checks if check.verdict in (Verdict.ERROR, Verdict.DISAGREE)]
    if not failed:
        for spec, one, engine in zip(specs, settings, engines, strict=True):
            save_recording(folder / f"{spec.name}.npz", one.subject.cohort, engine)
    return failed


class _Agenda:
    """A cohort's cases by method. Cases hold closures, so each process lists them for itself."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting

    def __getstate__(self) -> dict[str, Setting]:
        return {"setting": self.setting}

    @cached_property
    def groups(self) -> list[list[Case]]:
        """The cases of a group run in turn, since they reuse each other's cached answers."""
        by_method = groupby(all_cases(self.setting.subject), key=lambda case: case.method)
        return [list(cases) for _, cases in by_method]


class _Group(NamedTuple):
    agenda: _Agenda
    position: int

    @property
    def cases(self) -> list[Case]:
        return self.agenda.groups[self.position]

    @property
    def method(self) -> str:
        return self.cases[0].method

    @property
    def summary(self) -> CohortSummary:
        return self.agenda.setting.subject.cohort.summary

    @property
    def size(self) -> int:
        return self.summary.samples * self.summary.genes * len(self.cases)


def _conduct_all(
    settings: Sequence[Setting], methods: Sequence[str], live: bool, progress: Progress, n_jobs: int
) -> list[tuple[Case, Trial, Check]]:
    agendas = [_Agenda(setting) for setting in settings]
    groups = [_Group(one, position) for one in agendas for position in range(len(one.groups))]
    known = dict.fromkeys(group.method for group in groups)
    if unknown := [method for method in methods if method not in known]:
        raise InputError(f"No check of '{unknown[0]}' applies. Choose from {', '.join(known)}")
    groups = [group for group in groups if not methods or group.method in methods]
    largest_first = sorted(groups, key=lambda group: group.size, reverse=True)
    task = progress.add_task("Checking", total=sum(len(group.cases) for group in groups))

    def advance(position: int) -> None:
        group = largest_first[position]
        progress.update(task, description=f"Checked {group.method} on {group.summary.name}")
        progress.advance(task, len(group.cases))

    with warnings.catch_warnings(), sent_once(agendas):
        # Each side's warnings are compared, and listed with its call.
        warnings.simplefilter("ignore", UserWarning)
        found = map_parallel(partial(_conduct_group, live), largest_first, n_jobs, advance)
    by_group, done = dict(zip(largest_first, found, strict=True)), []
    for group in groups:
        for case, (check, scripts) in zip(group.cases, by_group[group], strict=True):
            trial = Trial(group.agenda.setting.store)
            trial.scripts = scripts
            done.append((case, trial, check))
    return done


def _conduct_group(live: bool, group: _Group) -> list[tuple[Check, dict[str, Script]]]:
    setting = group.agenda.setting
    is_live = live and not setting.subject.cohort.original

    def conduct_case(case: Case) -> tuple[Check, dict[str, Script]]:
        trial = Trial(setting.store)
        return conduct(case, group.summary.name, trial, is_live), trial.scripts

    # Unlike a loop, a map stops between cases after Ctrl-C.
    return map_threads(conduct_case, group.cases, n_jobs=1)


def python_versions() -> dict[str, str]:
    """Of this process, and of the active cluster's workers."""
    return own_versions() | worker_versions()
