"""For a method without an optimiser to tune: make its check's calls to both installations."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from parity.comparison.compare import differences
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Case, Trial
from parity.drift.duel import Duel
from parity.store import Source, Store
from r_reference.calls import RAnswer, RCall


@dataclass(frozen=True)
class _Mirror(Store):
    """Answers as A does, so that a call that builds on an answer is the same for both."""

    duel: Duel
    gaps: dict[str, list[float]] = field(default_factory=dict)

    def versions(self) -> Mapping[str, str]:
        return self.duel.versions()

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        first = self.duel.sides[0].run(call)
        # A path that is fitted only to predict from. Paths have cases of their own.
        if call.function == "fit_coxnet":
            return first, "computed"
        second = self.duel.sides[1].run(call)
        for name in {**first.values, **second.values}:
            errors, misfit = differences(first.values.get(name), second.values.get(name), "mixed")
            gaps = self.gaps.setdefault(f"{call.function}: {name}", [])
            gaps.append(np.inf if misfit else errors.max(initial=0))
        self.duel.compare_warned([first.warnings, second.warnings])
        return first, "computed"


def mirror(case: Case, duel: Duel) -> None:
    """The two are held to the tolerance to which the check holds Python."""
    store = _Mirror(duel)
    probe = Trial(store)
    case.run(probe)
    keys = [measured.tolerance for measured in probe.measurements]
    tolerance = max(keys, key=lambda key: TOLERANCES[key].limit, default="exact")
    # A check of counts and choices alone has no tolerance for the numbers behind them.
    tolerance = "prediction" if tolerance == "exact" else tolerance
    for output, gaps in store.gaps.items():
        duel.measure(tolerance, output, max(gaps))
