"""`scale_genes` against R's `scale`."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from parity.checks.excerpts import extent, is_real_or, thin
from parity.comparison.evidence import Requirement
from parity.comparison.subject import Subject
from parity.comparison.trial import Case, Trial

REQUIREMENT = Requirement(
    key="scale_genes", text="Genes are scaled as by R's scale, on their own or by a reference."
)
_MOST_GENES = 4000


def cases(subject: Subject) -> Iterator[Case]:
    if subject.has_survival and is_real_or(subject, "degenerate"):
        x = thin(subject.x, _MOST_GENES)
        yield Case("scale_genes", extent(x, subject.x), (REQUIREMENT,), partial(_check, x, None))
        run = partial(_check, x.iloc[::2], x.iloc[1::2, ::-1])
        name = f"{extent(x.iloc[::2], subject.x)}, by the other samples"
        yield Case("scale_genes", name, (REQUIREMENT,), run)


def _check(x: pd.DataFrame, reference: pd.DataFrame | None, trial: Trial) -> None:
    trial.compare("preprocessing", "scaled values", *trial.both("scale_genes", x, reference))
