"""Find the checks that fare worse than they did in an earlier report."""

from dataclasses import dataclass

from parity.comparison.evidence import Check, Report, Verdict

_GRAVITY = list(Verdict)


@dataclass(frozen=True)
class Regression:
    before: Check
    now: Check | None

    def __str__(self) -> str:
        name = f"{self.before.method} on {self.before.cohort} ({self.before.case})"
        if self.now is None:
            return f"{name}: was {self.before.verdict}, and has disappeared."
        return f"{name}: was {self.before.verdict}, now {self.now.verdict}. {self.now.summary}"


def regressions(baseline: Report, report: Report) -> list[Regression]:
    """In the baseline's order. A check that is new, or has improved, is none."""
    current = {_identity(check): check for check in report.checks}
    paired = [Regression(check, current.get(_identity(check))) for check in baseline.checks]
    return [
        one for one in paired if one.now is None or _is_worse(one.before.verdict, one.now.verdict)
    ]


def _is_worse(before: Verdict, now: Verdict) -> bool:
    if before == Verdict.NOT_RUN:
        return now in (Verdict.ERROR, Verdict.DISAGREE)
    return now == Verdict.NOT_RUN or _GRAVITY.index(now) > _GRAVITY.index(before)


def _identity(check: Check) -> tuple[str, str, str]:
    return check.method, check.cohort, check.case
