"""Say what was found of R, rpy2 and the reference packages, and how to mend what was not."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from r_reference import LiveR, RError
from r_reference.bridge.installation import find_r_home, find_rpy2, packages_command
from r_reference.calls import OPTIONAL_PACKAGES, PACKAGES, RCall

Found = TypeVar("Found")


class _Findings:
    """Prints a line for each part as it is examined, and keeps the remedies for the end."""

    def __init__(self) -> None:
        # Wrapping would break a command that is meant to be pasted.
        self.console = Console(soft_wrap=True, highlight=False, markup=False, emoji=False)
        self.remedies: list[str] = []

    def show(self, part: str, state: object, style: str = "green") -> None:
        self.console.print(Text.assemble((f"{part:<16}", "bold"), (str(state), style)))

    def attempt(self, part: str, probe: Callable[[], Found]) -> Found | None:
        try:
            return probe()
        except RError as error:
            self.show(part, "not usable", "red")
            self.remedies.append(str(error))
            return None


def diagnose(given_home: Path | None = None) -> bool:
    """Print the state of the R set-up, and return whether all that is required works."""
    findings = _Findings()
    if rpy2 := findings.attempt("rpy2", find_rpy2):
        findings.show("rpy2", rpy2)
    if r_home := findings.attempt("R home", partial(find_r_home, given_home)):
        findings.show("R home", r_home)
    if rpy2 and r_home:
        _examine_r(findings, r_home)
    for line in findings.remedies or ["Every required reference can run in live R."]:
        findings.console.print(f"\n{line}")
    return not findings.remedies


def _examine_r(findings: _Findings, r_home: Path) -> None:
    with LiveR(r_home) as engine:
        versions = findings.attempt("R", engine.versions)
        if versions is None:
            return
        findings.show("R", versions["R"])
        findings.show("BLAS", versions["BLAS"])
        for name in PACKAGES | OPTIONAL_PACKAGES:
            # A package that was built for another R is installed, and yet does not load.
            load = RCall("doctor.R", "load_packages", {}, (name,))
            if name not in versions and name in OPTIONAL_PACKAGES:
                install = packages_command(r_home, [name])
                findings.show(name, f"optional, and not installed. To add it: {install}", "yellow")
            elif name not in versions:
                findings.show(name, "not installed", "red")
            elif findings.attempt(name, partial(engine.run, load)):
                findings.show(name, versions[name])
    if missing := [name for name in PACKAGES if name not in versions]:
        command = packages_command(r_home, missing)
        findings.remedies.append(f"R lacks {', '.join(missing)}. Run: {command}")
