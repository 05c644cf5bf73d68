"""Run every check on every cohort, and gather the report."""

import platform
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from rich.progress import Progress
from threadpoolctl import threadpool_info

from parity.checks import all_cases
from parity.cohorts import CohortSpec
from parity.cohorts.digest import digest_json
from parity.comparison.evidence import Check, CohortSummary, Report, Verdict
from parity.comparison.subject import Subject
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Case, Trial, conduct
from parity.store import RecordingEngine, Source, Store, load_recording, save_recording
from python_impl.inputs.tables import InputError
from python_impl.runtime.parallel import map_threads
from r_reference.calls import PACKAGES, RAnswer, RCall, RUnavailableError

RECORDINGS = Path(__file__).parent / "recordings"
_PYTHON_PACKAGES = ("survparity", "numpy", "scipy", "pandas", "numba")

Item = TypeVar("Item")
Done = TypeVar("Done")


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
    settings = _tracked(prepare, specs, "Loading cohorts", progress, n_jobs)
    done = _conduct_all(settings, methods, live is not None, progress, n_jobs)
    return gather_report(
        done,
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
    checks = [check for _, _, check in _conduct_all(settings, (), True, progress, n_jobs)]
    failed = [check for check in checks if check.verdict in (Verdict.ERROR, Verdict.DISAGREE)]
    if not failed:
        for spec, one, engine in zip(specs, settings, engines, strict=True):
            save_recording(folder / f"{spec.name}.npz", one.subject.cohort, engine)
    return failed


def _conduct_all(
    settings: Sequence[Setting],
    methods: Sequence[str],
    live: bool,
    progress: Progress,
    n_jobs: int,
) -> list[tuple[Case, Trial, Check]]:
    # One method's cases on one cohort run in turn, since they reuse each other's cached answers.
    groups = [
        (one, list(cases))
        for one in settings
        for _, cases in groupby(all_cases(one.subject), key=lambda case: case.method)
    ]
    known = dict.fromkeys(cases[0].method for _, cases in groups)
    if unknown := [method for method in methods if method not in known]:
        raise InputError(f"No check of '{unknown[0]}' applies. Choose from {', '.join(known)}")
    groups = [group for group in groups if not methods or group[1][0].method in methods]
    task = progress.add_task("Checking", total=sum(len(cases) for _, cases in groups))

    def conduct_group(position: int) -> list[tuple[Case, Trial, Check]]:
        (one, cases), done = groups[position], []
        cohort = one.subject.cohort.summary.name
        is_live = live and not one.subject.cohort.original
        for case in cases:
            progress.update(task, description=f"{case.method} on {cohort}")
            trial = Trial(one.store)
            done.append((case, trial, conduct(case, cohort, trial, is_live)))
            progress.advance(task)
        return done

    def size(position: int) -> int:
        summary = groups[position][0].subject.cohort.summary
        return summary.samples * summary.genes * len(groups[position][1])

    largest_first = sorted(range(len(groups)), key=size, reverse=True)
    with warnings.catch_warnings():
        # Each side's warnings are compared, and listed with its call.
        warnings.simplefilter("ignore", UserWarning)
        results = dict(
            zip(largest_first, map_threads(conduct_group, largest_first, n_jobs), strict=True)
        )
    progress.update(task, description="Checked")
    return [entry for position in range(len(groups)) for entry in results[position]]


def _tracked(
    function: Callable[[Item], Done],
    items: Sequence[Item],
    title: str,
    progress: Progress,
    n_jobs: int,
) -> list[Done]:
    task = progress.add_task(title, total=len(items))

    def step(item: Item) -> Done:
        done = function(item)
        progress.advance(task)
        return done

    return map_threads(step, items, n_jobs)


def python_versions() -> dict[str, str]:
    libraries = {
        f"{pool['internal_api']} {pool['version']}"
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    return {
        "Python": platform.python_version(),
        **{name: version(name) for name in _PYTHON_PACKAGES},
        "BLAS": ", ".join(sorted(libraries)),
        "platform": f"{platform.system()} {platform.machine()}",
        "source SHA-256": _source_hash(),
    }


def _source_hash() -> str:
    """Of the code that was checked and the code that checked it, edited or not."""
    root = Path(__file__).parent.parent
    packages = ("python_impl", "r_reference", "parity")
    files = sorted(path for name in packages for path in (root / name).rglob("*.py"))
    return digest_json(
        {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in files}
    )
