"""The account of what was left out of a cohort."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from python_impl.inputs.tables import Data, InputError

_EXAMPLES = 3


@dataclass
class Omissions:
    lines: list[str] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    """How the files were understood."""

    def include(self, part: "Omissions", heading: str) -> None:
        if part is not self:
            self.lines += [f"{heading}: {line}" for line in part.lines]

    def note(self, names: Sequence[str] | pd.Index, kind: str, reason: str) -> None:
        if len(names):
            plural = "s" if len(names) > 1 else ""
            examples = ", ".join(names[:_EXAMPLES]) + (", …" if len(names) > _EXAMPLES else "")
            self.lines.append(f"{len(names):,} {kind}{plural} {reason} ({examples})")

    def drop_samples(self, frame: pd.DataFrame, unwanted: Data, reason: str) -> pd.DataFrame:
        """Raises InputError if no sample would remain."""
        return frame.iloc[self.kept(frame.index, unwanted, "sample", reason)]

    def drop_genes(
        self, frame: pd.DataFrame, unwanted: Data, reason: str, kind: str = "gene"
    ) -> pd.DataFrame:
        """Raises InputError if no gene would remain."""
        return frame.iloc[:, self.kept(frame.columns, unwanted, kind, reason)]

    def kept(self, names: pd.Index, unwanted: Data, kind: str, reason: str) -> Data:
        """The positions of the others."""
        unwanted = np.asarray(unwanted, dtype=bool)
        self.note(names[unwanted], kind, reason)
        if unwanted.all():
            raise InputError(f"no {kind} remains after leaving out {'; '.join(self.lines)}")
        kept = np.flatnonzero(~unwanted)
        # A slice spares a copy of the table.
        return slice(kept[0], kept[-1] + 1) if kept[-1] - kept[0] < kept.size else kept
