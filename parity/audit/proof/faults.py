"""Plant faults in correct ports, and audit them."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from parity.audit.port import open_port
from parity.audit.run import Battery, audit_port
from parity.comparison.evidence import Check, Outcome, Report, Verdict

_FOLDER = Path(__file__).parent
TEXTBOOK = (_FOLDER / "cox_models.py", _FOLDER / "other_methods.py")


@dataclass(frozen=True)
class Fault:
    method: str
    text: str
    old: str
    new: str
    cause: str = ""

    @property
    def source(self) -> str:
        sources = (path.read_text("utf-8") for path in TEXTBOOK)
        correct = next(source for source in sources if f"def {self.method}(" in source)
        if correct.count(self.old) != 1:
            raise ValueError(f"{self.old!r} must occur once in the port of {self.method}")
        return correct.replace(self.old, self.new)


@dataclass(frozen=True)
class Hunt:
    """The audit of one wrong port."""

    fault: Fault
    report: Report

    @property
    def is_caught(self) -> bool:
        return self.report.outcome == Outcome.FAILS

    @property
    def named(self) -> list[Check]:
        """The disagreements with the most common cause among those that close their gap."""
        closed = [
            (tuple(check.finding.keys), check)
            for check in self.report.checks
            if check.verdict == Verdict.DISAGREE and check.finding and check.finding.closes
        ]
        commonest = [keys for keys, _ in Counter(keys for keys, _ in closed).most_common(1)]
        return [check for keys, check in closed if keys in commonest]

    @property
    def causes(self) -> list[str]:
        return next((check.finding.keys for check in self.named if check.finding), [])

    @property
    def is_diagnosed(self) -> bool:
        return self.causes == [self.fault.cause]


def all_faults() -> list[Fault]:
    described = tomllib.loads((_FOLDER / "faults.toml").read_text("utf-8"))
    return [Fault(**one) for one in described["fault"]]


def hunt(fault: Fault, battery: Battery) -> Hunt:
    """The audit is told the method, and nothing of the fault."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "port.py"
        path.write_text(fault.source, "utf-8")
        with open_port(f"{path}:{fault.method}") as port:
            return Hunt(fault, audit_port(port, battery, command="", shrinks=False))
