"""A cohort before it is loaded."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from parity.cohorts.cohort import Cohort
from parity.cohorts.settings import CheckSettings
from parity.comparison.evidence import CohortSummary


@dataclass(frozen=True)
class CohortSpec:
    """What is known of a cohort before its data are read."""

    name: str
    title: str
    synthetic: bool
    credit: str
    has_survival: bool
    has_counts: bool
    checks: CheckSettings
    load: Callable[[], Cohort]
    """Reads or generates the data. Raises InputError, naming the file and the culprit."""
    original: bool = False
    """It brings an original program's stored answers, so R is not asked."""

    @classmethod
    def of(cls, summary: CohortSummary, **fields: Any) -> Self:
        return cls(summary.name, summary.title, summary.synthetic, summary.credit, **fields)
