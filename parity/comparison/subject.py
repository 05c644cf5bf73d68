"""A cohort as the checks use it.

Whatever is sent to R is derived by exact operations only, such as ranking, so that a recording
replays on any processor.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from parity.cohorts import CheckSettings, Cohort
from parity.cohorts.settings import Model
from python_impl.inputs.tables import InputError

_MOST_COX_GENES = 8
_EVENTS_PER_COX_GENE = 10


@dataclass(frozen=True)
class Subject:
    cohort: Cohort
    settings: CheckSettings

    @property
    def has_survival(self) -> bool:
        return self.cohort.clinical is not None

    @property
    def x(self) -> pd.DataFrame:
        return self.cohort.expression

    @property
    def clinical(self) -> pd.DataFrame:
        return self.cohort.clinical

    @property
    def outcome(self) -> tuple[pd.Series, pd.Series]:
        return self.clinical["time"], self.clinical["event"]

    @property
    def subtype(self) -> pd.Series | None:
        """The name of each sample's subtype, if the cohort has subtypes."""
        return self.cohort.subtype

    def columns(self, *names: str) -> dict[str, pd.Series]:
        """Those of the named clinical columns that the cohort has."""
        return {name: self.clinical[name] for name in names if name in self.clinical}

    @property
    def extras(self) -> dict[str, pd.Series]:
        return self.columns("weights", "offset", "strata", "start")

    def coxnet_options(self, model: Model) -> dict[str, Any]:
        options = {**model.model_dump(exclude_defaults=True), **self.extras}
        if model.penalty_factor:
            self._require_genes(list(model.penalty_factor))
            factors = pd.Series(model.penalty_factor)
            options["penalty_factor"] = factors.reindex(self.x.columns, fill_value=1.0)
        return options

    @cached_property
    def few_genes(self) -> pd.DataFrame:
        """As many as a model without a penalty can bear."""
        if self.settings.cox_genes:
            self._require_genes(self.settings.cox_genes)
            return self.x[self.settings.cox_genes]
        count = np.clip(self.outcome[1].sum() // _EVENTS_PER_COX_GENE, 2, _MOST_COX_GENES)
        widest = np.argsort(-np.ptp(self.x.to_numpy(), axis=0), kind="stable")
        return self.x.iloc[:, widest[: int(count)]]

    @property
    def score(self) -> pd.Series:
        """A risk score with ties: one gene, to the nearest eighth."""
        return np.floor(self.few_genes.iloc[:, 0] * 8)

    @property
    def thirds(self) -> pd.Series:
        """Three groups of equal size, by that gene."""
        return (self.few_genes.iloc[:, 0].rank(method="first") - 1) * 3 // len(self.x)

    def _require_genes(self, names: list[str]) -> None:
        if absent := [name for name in names if name not in self.x.columns]:
            raise InputError(f"checks names the gene '{absent[0]}', which the cohort lacks")
