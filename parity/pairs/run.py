"""Check pairs against live R or their recordings, and gather the report."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from parity.commands.verdicts import RECORDINGS_ASKED_FOR, Reference
from parity.comparison.evidence import Check, Report, Requirement, Standing, Verdict
from parity.comparison.trial import Case, Trial, conduct
from parity.pairs.pair import Pair
from parity.pairs.r_side import prepare
from parity.pairs.recording import load_pair, save_pair
from parity.pairs.trial import EXACT, PairTrial, compare_on, declared_tolerances
from parity.runner import gather_report
from parity.store import CachedEngine, RecordingEngine, Store, StoredFileError
from r_reference.calls import RUnavailableError


@dataclass(frozen=True)
class _Setting:
    """A pair, with whatever answers for R and the inputs that it answers on."""

    pair: Pair
    store: Store
    inputs: Mapping[str, Mapping[str, Any]]
    packages: tuple[str, ...] = ()


def check_pairs(
    recordings: Mapping[Pair, Path],
    live: CachedEngine,
    *,
    reference: Reference,
    record: bool,
    remedy: str,
    command: str,
) -> tuple[Report, list[Path]]:
    """The report, and the recordings that were written: none of a pair that met an error.

    `recordings` says where each pair's is kept, and `remedy` how to make one afresh.
    """
    began, why = time.perf_counter(), RECORDINGS_ASKED_FOR * (reference == Reference.RECORDED)
    try:
        settings = [] if why else [_live(pair, live, record) for pair in recordings]
    except RUnavailableError as error:
        if reference == Reference.LIVE:
            raise
        why = str(error)
    if why:
        settings = [_recorded(pair, path, remedy, why) for pair, path in recordings.items()]
    done = [entry for setting in settings for entry in _conduct(setting, live=not why)]
    erred = {check.method for _, _, check in done if check.verdict == Verdict.ERROR}
    written = []
    for setting in settings:
        if isinstance(setting.store, RecordingEngine) and setting.pair.name not in erred:
            written.append(recordings[setting.pair])
            save_pair(written[-1], setting.pair, setting.store)
    report = gather_report(
        done,
        [],
        command=command,
        live=not why,
        r_versions={name: v for one in settings for name, v in one.store.versions().items()},
        why_recorded=why,
        began=began,
    )
    declared = [one for pair in recordings for one in declared_tolerances(pair).values()]
    return report.model_copy(update={"tolerances": [*declared, EXACT]}), written


def _live(pair: Pair, live: CachedEngine, record: bool) -> _Setting:
    store, packages = prepare(pair, live)
    return _Setting(pair, RecordingEngine(store) if record else store, pair.inputs, packages)


def _recorded(pair: Pair, path: Path, remedy: str, why: str) -> _Setting:
    try:
        inputs, replay = load_pair(path, pair, remedy)
    except StoredFileError as error:
        raise StoredFileError(f"{error}. {why}") from error
    return _Setting(pair, replay, inputs)


def _conduct(setting: _Setting, live: bool) -> Iterator[tuple[Case, Trial, Check]]:
    name = setting.pair.name
    text = f"{name} gives the same outputs, warnings and refusals in Python as in R."
    standing = Standing.OWN_LIVE if live else Standing.OWN_RECORDED
    for label, arguments in setting.inputs.items():
        run = partial(compare_on, arguments)
        case = Case(name, "all outputs", (Requirement(key=name, text=text),), run)
        trial = PairTrial(setting.pair, setting.store, setting.packages)
        check = conduct(case, label, trial, live)
        yield case, trial, check.model_copy(update={"standing": standing})
