"""Check the method of a run against live R, on the run's own data."""

import time
import warnings
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from rich.progress import Progress

from parity.cohorts import Cohort, CohortSpec
from parity.cohorts.cohort import assemble
from parity.comparison.evidence import Outcome, Report, Verdict
from parity.comparison.trial import Trial, conduct
from parity.report import overview
from parity.report.document import Paragraph, Span, Text
from parity.run.findings import Scope
from parity.runner import gather_report, run_checks
from parity.store import Store

_FEWEST_GENES = 50
_MATRICES = ("expression", "counts")


@dataclass(frozen=True)
class Parity:
    report: Report | None
    note: str
    """What was checked, or why nothing was."""

    @property
    def banner(self) -> Paragraph:
        if self.report is None:
            words: Text = [Span("Parity was not checked.", "strong"), f" {self.note}"]
            return Paragraph(words, "banner recorded")
        if self.report.outcome == Outcome.HOLDS and (
            skipped := self.report.counts[Verdict.NOT_RUN]
        ):
            # Those that did not run may be the very ones about this run's model.
            words = [
                Span("Parity was checked only in part.", "strong"),
                f" {skipped} of {len(self.report.checks)} checks did not run, and the rest hold. ",
                f"{_why_not_run(self.report)} {self.note}",
            ]
            return Paragraph(words, "banner recorded")
        outcome = overview.outcome(self.report)
        return replace(outcome, text=[outcome.text, f" {self.note}"])

    @property
    def exit_code(self) -> int:
        return self.report.outcome.exit_code if self.report else 0


def quick_subset(scope: Scope) -> Cohort:
    """All samples, with the genes that matter most and then others at even intervals."""
    cohort = scope.cohort
    if scope.quick_values is None:
        return scope.fewer_samples or cohort
    frames = cohort.frames
    name = next(name for name in _MATRICES if name in frames)
    whole = frames[name]
    most = max(scope.quick_values // len(whole), _FEWEST_GENES)
    if whole.shape[1] <= most:
        return cohort
    is_kept = whole.columns.isin(scope.genes_first[: most // 2])
    others = np.flatnonzero(~is_kept)
    is_kept[others[np.linspace(0, others.size - 1, most - is_kept.sum()).astype(int)]] = True
    reason = f"{whole.shape[1] - most:,} genes outside the subset that is checked"
    return with_frames(cohort, [reason], **{name: whole.loc[:, is_kept]})


def with_frames(cohort: Cohort, left_out: list[str], **changed: pd.DataFrame | None) -> Cohort:
    """The cohort with some frames replaced or, by None, removed; and its size and hash to match."""
    frames = {name: one for name, one in (cohort.frames | changed).items() if one is not None}
    if "clinical" not in changed and cohort.subtype is not None:
        frames["clinical"] = frames["clinical"].assign(subtype=cohort.subtype)
    summary = cohort.summary.model_copy(update={"left_out": cohort.summary.left_out + left_out})
    return assemble(summary, frames)


def extent(part: Cohort, whole: Cohort) -> str:
    if part is whole:
        return "your data"
    kind = "samples" if part.summary.samples < whole.summary.samples else "genes"
    some, every = (getattr(cohort.summary, kind) for cohort in (part, whole))
    return f"a subset of your data, {some:,} of {every:,} {kind}"


def check_scope(
    scope: Scope, cohort: Cohort, live: Store, command: str, n_jobs: int, progress: Progress
) -> Parity:
    """`cohort` is the scope's, or a subset of it."""
    report = _own_report(scope, cohort, live, command, progress)
    if scope.methods:
        spec = CohortSpec(
            name=cohort.summary.name,
            title=cohort.summary.title,
            synthetic=False,
            credit=cohort.summary.credit,
            has_survival=cohort.clinical is not None,
            has_counts=cohort.counts is not None,
            checks=scope.settings,
            load=lambda: cohort,
        )
        usual = run_checks(
            [spec], live, command=command, methods=scope.methods, n_jobs=n_jobs, progress=progress
        )
        report = _joined(usual, report)
    if report.counts[Verdict.NOT_RUN] == len(report.checks):
        return Parity(None, _why_not_run(report))
    used = ", and their report says what each used of it" if scope.methods else ""
    more = "" if cohort is scope.cohort else " --parity full gives them all the data."
    return Parity(report, f"The checks were given {extent(cohort, scope.cohort)}{used}.{more}")


def _why_not_run(report: Report) -> str:
    reasons = [check.summary for check in report.checks if check.verdict == Verdict.NOT_RUN]
    return " ".join(dict.fromkeys(reasons))


def _own_report(
    scope: Scope, cohort: Cohort, live: Store, command: str, progress: Progress
) -> Report:
    began, done = time.perf_counter(), []
    for case in scope.own_cases(cohort):
        task, trial = progress.add_task(f"{case.method}, against R", total=None), Trial(live)
        with warnings.catch_warnings():
            # Each side's warnings are listed with its call.
            warnings.simplefilter("ignore", UserWarning)
            done.append((case, trial, conduct(case, cohort.summary.name, trial, live=True)))
        progress.remove_task(task)
    return gather_report(
        done, [cohort.summary], command=command, live=True, r_versions=live.versions(), began=began
    )


def _joined(first: Report, second: Report) -> Report:
    requirements = {one.key: one for one in first.requirements + second.requirements}
    return first.model_copy(
        update={
            "checks": first.checks + second.checks,
            "requirements": list(requirements.values()),
            "scripts": first.scripts | second.scripts,
            "seconds": round(first.seconds + second.seconds, 1),
        }
    )
