"""Everything that a report states. `report.json` is a `Report`, field for field."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict, computed_field


class Verdict(StrEnum):
    """In ascending order of gravity."""

    NOT_RUN = "not run"
    AGREE = "agree"
    EXPLAINED = "explained"
    ERROR = "error"
    DISAGREE = "disagree"


def gravest(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=list(Verdict).index, default=Verdict.NOT_RUN)


class Standing(StrEnum):
    LIVE = "original package, live"
    RECORDED = "original package, recorded"
    REWRITTEN = "written for this project from the paper"
    OWN_LIVE = "the pair's own R code, live"
    OWN_RECORDED = "the pair's own R code, recorded"


class Record(BaseModel):
    # JSON has no infinity or NaN, and a failed comparison may measure either.
    model_config = ConfigDict(frozen=True, ser_json_inf_nan="strings")


class Tolerance(Record):
    key: str
    output: str
    limit: float
    scale: str
    """What the error is measured in, such as "relative"."""
    reason: str


class Measurement(Record):
    """The worst error of one output, over all of its values."""

    tolerance: str
    """The key of the tolerance that applies."""
    output: str
    worst: float
    limit: float
    compared: int
    """How many values were compared."""
    where: str = ""
    """The gene, sample or penalty at which the error is worst."""
    explained_by: str | None = None
    """The key of the explanation that accounts for an error past the limit."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def holds(self) -> bool:
        return self.worst <= self.limit


class Explanation(Record):
    """A difference whose cause was tested on the case at hand."""

    key: str
    title: str
    cause: str
    """In plain words. The same wherever this key appears."""
    evidence: str
    """The experiment on this case, with its figures."""


class GeneLists(Record):
    """How the genes that each side selects differ, over the penalties compared."""

    penalties: int
    penalties_differing: int
    only_python: list[str] = []
    only_r: list[str] = []
    borderline: list[str] = []
    """Selected by one side only, but at the very edge of entering: not a disagreement."""
    duplicates: list[list[str]] = []
    """Groups that are one column after scaling, so only their sum is identifiable."""


class Coverage(Record):
    """How many penalties of a path were compared with R, and how many only the judge saw."""

    matched: int
    judge_only: int


class Series(Record):
    label: str
    style: Literal["python", "r", "line", "points", "limit"]
    """Python is a line and R is dots on top; "line" is of neither side, "points" is a grey cloud,
    and "limit" is dashed."""
    x: list[float]
    y: list[float]


class Plot(Record):
    title: str
    x_label: str
    y_label: str
    series: list[Series]
    x_scale: Literal["linear", "log", "reversed log"] = "linear"
    y_scale: Literal["linear", "log"] = "linear"


class Call(Record):
    """One call as it was made, with arrays shown by shape and hash."""

    side: Literal["python", "r"]
    text: str
    seconds: float
    source: Literal["computed", "cached", "recorded"] = "computed"
    script: str | None = None
    """For R, the key into `Report.scripts`."""
    warnings: list[str] = []


class Finding(Record):
    """Why a port's answer differs, as found by experiment."""

    keys: list[str]
    """Of the causes. Empty if none that is known fits."""
    title: str
    sentence: str
    closes: bool
    """Doing the method that way brought every output within its tolerance."""
    judgement: str = ""
    """Which side is nearer the optimum."""


class Check(Record):
    """One question about one method on one cohort, and its answer."""

    method: str
    cohort: str
    case: str
    """Unique within the method and cohort, such as "lasso, matched"."""
    verdict: Verdict
    summary: str
    standing: Standing
    requirements: list[str] = []
    measurements: list[Measurement] = []
    explanations: list[Explanation] = []
    finding: Finding | None = None
    notes: list[str] = []
    genes: GeneLists | None = None
    coverage: Coverage | None = None
    plots: list[Plot] = []
    calls: list[Call] = []
    seconds: float = 0.0


class CohortSummary(Record):
    name: str
    title: str
    synthetic: bool
    credit: str = ""
    samples: int = 0
    genes: int = 0
    events: int | None = None
    subtypes: list[str] = []
    left_out: list[str] = []
    """Each group of samples or genes that was dropped, with its count and reason."""
    hashes: dict[str, str] = {}
    """SHA-256 of each source file, and of the prepared input under "input"."""


class Requirement(Record):
    key: str
    text: str


class Script(Record):
    sha256: str
    source: str


class SmallestInput(Record):
    """A small input on which a port shows a finding, and scripts that need no survparity."""

    method: str
    title: str
    summary: str
    files: dict[str, str]
    """The text of each, by file name."""


class Audit(Record):
    port: str
    about: str = ""
    versions: dict[str, str]
    """Of the port's interpreter, and the packages that it imported."""
    declared: list[str] = []
    outputs: dict[str, list[str]] = {}
    """Those that were compared, by method."""
    causes: dict[str, str] = {}
    """What each cause that was found means, by its key."""
    smallest: list[SmallestInput] = []


class Regression(Record):
    """A check of the baseline that now fares worse."""

    method: str
    cohort: str
    case: str
    was: Verdict
    now: Verdict | None
    """None if the check has disappeared."""


class Outcome(StrEnum):
    HOLDS = "holds"
    FAILS = "fails"
    INCOMPLETE = "incomplete"

    @property
    def exit_code(self) -> int:
        return list(Outcome).index(self)


class Report(Record):
    format_version: Literal[1] = 1
    created: datetime
    command: str
    """Reproduces this report."""
    reference: Literal["live", "recorded"]
    reference_note: str = ""
    """Why R was not live."""
    python_versions: dict[str, str]
    r_versions: dict[str, str]
    cohorts: list[CohortSummary]
    tolerances: list[Tolerance]
    requirements: list[Requirement]
    scripts: dict[str, Script]
    checks: list[Check]
    seconds: float
    audit: Audit | None = None
    """Present if the Python side is somebody else's port."""
    regressions: list[Regression] | None = None
    """None if the run had no baseline."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> dict[Verdict, int]:
        seen = Counter(check.verdict for check in self.checks)
        return {verdict: seen[verdict] for verdict in Verdict}

    @computed_field  # type: ignore[prop-decorator]
    @property
    def outcome(self) -> Outcome:
        if self.counts[Verdict.DISAGREE] or self.regressions:
            return Outcome.FAILS
        compared = self.counts[Verdict.AGREE] + self.counts[Verdict.EXPLAINED]
        has_gaps = self.cohorts_not_compared or self.functions_not_compared
        if self.counts[Verdict.ERROR] or not compared or has_gaps:
            return Outcome.INCOMPLETE
        return Outcome.HOLDS

    @property
    def cohorts_not_compared(self) -> list[str]:
        """Real cohorts were asked for by name, so a run that passed one over is not complete."""
        compared = {check.cohort for check in self.checks if check.verdict != Verdict.NOT_RUN}
        asked = [cohort.name for cohort in self.cohorts if not (cohort.synthetic and compared)]
        return [name for name in asked if name not in compared]

    @property
    def functions_not_compared(self) -> list[str]:
        """A port's function, or a pair, needs a verdict of its own."""
        own = (Standing.OWN_LIVE, Standing.OWN_RECORDED)
        offered = [one.method for one in self.checks if self.audit or one.standing in own]
        compared = {check.method for check in self.checks if check.verdict != Verdict.NOT_RUN}
        return [name for name in dict.fromkeys(offered) if name not in compared]
