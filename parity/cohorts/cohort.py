"""A cohort that is ready for the methods."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from parity.cohorts.digest import digest_array, digest_json
from parity.comparison.evidence import CohortSummary

FRAMES = ("expression", "clinical", "counts", "design")


@dataclass(frozen=True, eq=False)
class Cohort:
    """Every frame has samples as rows, text labels and float64 values."""

    summary: CohortSummary
    expression: pd.DataFrame | None = None
    """On a log scale. With `clinical`, ready for a Cox model."""
    clinical: pd.DataFrame | None = None
    """The rows of `expression`: time, event, and maybe weights, offset, strata, start, patient,
    and subtype (a position in `summary.subtypes`)."""
    counts: pd.DataFrame | None = None
    """May hold more samples and genes than `expression`."""
    design: pd.DataFrame | None = None
    """The rows of `counts`, with an intercept."""
    original: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """Instead of the frames: an original program's input and output, as they are stored."""
    found: tuple[str, ...] = ()
    """How a real cohort's files were understood: the columns used, the scale, and so on."""

    @property
    def subtype(self) -> pd.Series | None:
        """The name of each sample's subtype, if the cohort has subtypes."""
        if self.clinical is None or not self.summary.subtypes:
            return None
        return self.clinical["subtype"].map(dict(enumerate(self.summary.subtypes)))

    @property
    def frames(self) -> dict[str, pd.DataFrame]:
        return {name: frame for name in FRAMES if (frame := getattr(self, name)) is not None}


def assemble(summary: CohortSummary, frames: Mapping[str, pd.DataFrame]) -> Cohort:
    """Complete `summary` with the hash of `frames` and the size of expression, else of counts."""
    if "subtype" in frames.get("clinical", ()):
        codes, names = pd.factorize(frames["clinical"]["subtype"], sort=True)
        frames = {**frames, "clinical": frames["clinical"].assign(subtype=codes)}
        summary = summary.model_copy(update={"subtypes": names.tolist()})
    frames = {name: _as_floats(frame) for name, frame in frames.items()}
    content = {
        name: [frame.index.tolist(), frame.columns.tolist(), digest_array(frame.to_numpy())]
        for name, frame in frames.items()
    }
    samples, genes = frames.get("expression", frames.get("counts", pd.DataFrame())).shape
    facts = {
        "samples": samples,
        "genes": genes,
        "events": int(frames["clinical"]["event"].sum()) if "clinical" in frames else None,
        "hashes": {**summary.hashes, "input": digest_json(content)},
    }
    return Cohort(summary.model_copy(update=facts), **frames)


def _as_floats(frame: pd.DataFrame) -> pd.DataFrame:
    # pandas 2 would copy a table that needs no change.
    return frame if (frame.dtypes == "float64").all() else frame.astype(float)
