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
from parity.comparison.trial import Case, Trial, conduct
from parity.report import overview
from parity.report.document import Paragraph, Span, Text
from parity.run.findings import Scope
from parity.runner import gather_report, run_checks
from parity.store import Store

_FEWEST_GENES = 50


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
    name, whole = _matrix(cohort)
    most = max(scope.quick_values // len(whole), _FEWEST_GENES)
    if whole.shape[1] <= most:
        return cohort
    is_kept = whole.columns.isin(scope.genes_first[: most // 2])
    others = np.flatnonzero(~is_kept)
    is_kept[others[np.linspace(0, others.size - 1, most - is_kept.sum()).astype(int)]] = True
    reason = f"{whole.shape[1] - most:,} genes outside the subset that is checked"
    return with_frames(cohort, [reason], **{name: whole.loc[:, is_kept]})


def with_frames(cohort: Cohort, left_out: list[str], **changed: pd.DataFrame) -> Cohort:
    """The cohort with some frames replaced. Its hash is renewed only if it comes to be checked."""
    cohort = replace(cohort, **changed)
    samples, genes = _matrix(cohort)[1].shape
    facts = {"samples": samples, "genes": genes, "left_out": cohort.summary.left_out + left_out}
    return replace(cohort, summary=cohort.summary.model_copy(update=facts))


def _matrix(cohort: Cohort) -> tuple[str, pd.DataFrame]:
    name = "counts" if cohort.expression is None else "expression"
    return name, cohort.frames[name]


def _rehashed(cohort: Cohort) -> Cohort:
    frames = cohort.frames
    if cohort.subtype is not None:
        frames["clinical"] = frames["clinical"].assign(subtype=cohort.subtype)
    return assemble(cohort.summary, frames) if frames else cohort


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
    checked = _rehashed(cohort)
    if callable(scope.checks):
        report = _run_cases(scope.checks(checked), checked, live, command, progress)
    else:
        spec = CohortSpec(
            name=checked.summary.name,
            title=checked.summary.title,
            synthetic=False,
            credit=checked.summary.credit,
            has_survival=checked.clinical is not None,
            has_counts=checked.counts is not None,
            checks=scope.settings,
            load=lambda: checked,
        )
        report = run_checks(
            [spec], live, command=command, methods=scope.checks, n_jobs=n_jobs, progress=progress
        )
    if report.counts[Verdict.NOT_RUN] == len(report.checks):
        return Parity(None, _why_not_run(report))
    given = f"The checks were given {extent(cohort, scope.cohort)}"
    more = "" if cohort is scope.cohort else " --parity full gives them all the data."
    return Parity(report, f"{given}, and their report says what each used of it.{more}")


def _why_not_run(report: Report) -> str:
    reasons = [check.summary for check in report.checks if check.verdict == Verdict.NOT_RUN]
    return " ".join(dict.fromkeys(reasons))


def _run_cases(
    cases: list[Case], cohort: Cohort, live: Store, command: str, progress: Progress
) -> Report:
    began, done = time.perf_counter(), []
    for case in cases:
        task, trial = progress.add_task(f"{case.method}, against R", total=None), Trial(live)
        with warnings.catch_warnings():
            # Each side's warnings are listed with its call.
            warnings.simplefilter("ignore", UserWarning)
            done.append((case, trial, conduct(case, cohort.summary.name, trial, live=True)))
        progress.remove_task(task)
    return gather_report(
        done, [cohort.summary], command=command, live=True, r_versions=live.versions(), began=began
    )
