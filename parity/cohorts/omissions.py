"""The account of what was left out of a cohort."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from python_impl.inputs.tables import Data, InputError

_EXAMPLES = 3


@dataclass
class Omissions:
    lines: list[str] = field(default_factory=list)

    def note(self, names: pd.Index, kind: str, reason: str) -> None:
        if len(names):
            plural = "s" if len(names) > 1 else ""
            examples = ", ".join(names[:_EXAMPLES]) + (", …" if len(names) > _EXAMPLES else "")
            self.lines.append(f"{len(names):,} {kind}{plural} {reason} ({examples})")

    def drop_samples(self, frame: pd.DataFrame, unwanted: Data, reason: str) -> pd.DataFrame:
        """Raises InputError if no sample would remain."""
        return frame.loc[self._kept(frame.index, unwanted, "sample", reason)]

    def drop_genes(self, frame: pd.DataFrame, unwanted: Data, reason: str) -> pd.DataFrame:
        """Raises InputError if no gene would remain."""
        return frame.loc[:, self._kept(frame.columns, unwanted, "gene", reason)]

    def _kept(self, names: pd.Index, unwanted: Data, kind: str, reason: str) -> Data:
        unwanted = np.asarray(unwanted, dtype=bool)
        self.note(names[unwanted], kind, reason)
        if unwanted.all():
            raise InputError(f"no {kind} remains after leaving out {'; '.join(self.lines)}")
        # A slice spares a copy of the table.
        return ~unwanted if unwanted.any() else slice(None)
