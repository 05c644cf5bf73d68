"""Find the checks that fare worse than they did in an earlier report."""

from parity.comparison.evidence import Regression, Report, Verdict, gravest


def with_regressions(report: Report, baseline: Report) -> Report:
    """In the baseline's order. A check that is new, or has improved, is none."""
    current = {(one.method, one.cohort, one.case): one.verdict for one in report.checks}
    found = [
        Regression(method=one.method, cohort=one.cohort, case=one.case, was=one.verdict, now=now)
        for one in baseline.checks
        if _is_worse(one.verdict, now := current.get((one.method, one.cohort, one.case)))
    ]
    return report.model_copy(update={"regressions": found})


def _is_worse(before: Verdict, now: Verdict | None) -> bool:
    if now is None:
        return True
    if before == Verdict.NOT_RUN:
        return now in (Verdict.ERROR, Verdict.DISAGREE)
    return now == Verdict.NOT_RUN or gravest([before, now]) != before
