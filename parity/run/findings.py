"""What an analysis hands back, and what the check against R should then cover."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from parity.cohorts import CheckSettings, Cohort
from parity.comparison.evidence import Plot
from parity.comparison.trial import Case
from parity.report.document import Block


@dataclass(frozen=True, kw_only=True)
class Scope:
    cohort: Cohort
    """The data as the analysis used them."""
    checks: Sequence[str] | Callable[[Cohort], list[Case]]
    """The methods whose checks `survparity check` would run, or else the run's own cases, where
    those would leave out what it computes."""
    settings: CheckSettings = field(default_factory=CheckSettings)
    quick_values: int | None = None
    """How many values R gets through without a long wait. None if size is no concern."""
    genes_first: Sequence[str] = ()
    """The genes that matter most to the result, with which a subset starts."""
    fewer_samples: Cohort | None = None
    """For a quick check of a method whose genes cannot be thinned."""


@dataclass(frozen=True, kw_only=True)
class Findings:
    title: str
    summary: Sequence[str]
    """A few sentences, for the screen and the top of the page."""
    plots: Sequence[Plot] = ()
    blocks: Sequence[Block] = ()
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    matrices: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """Samples × genes."""
    left_out: Sequence[str] = ()
    """By the method, beyond what reading the files left out."""
    scope: Scope
