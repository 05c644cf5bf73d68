"""The page that shows how many wrong ports were caught, and how many correct ones were flagged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from parity.audit.diagnosis import title
from parity.audit.proof.faults import Hunt
from parity.comparison.evidence import Report, Verdict
from parity.report import overview
from parity.report.document import Block, Heading, Listing, Paragraph, Span, Table, Text, count
from parity.report.pages import write_page

TITLE = "Does an audit catch wrong ports, and only those?"
_DIAGNOSED_SHARE = 0.8


@dataclass(frozen=True)
class Proof:
    hunts: Sequence[Hunt]
    by_seed: Sequence[Sequence[tuple[str, Report]]]

    @cached_property
    def correct(self) -> pd.DataFrame:
        """A row for each check of a correct port."""
        rows = [
            (seed, port, check.method, check.cohort, check.case, check.verdict, check.summary)
            for seed, reports in enumerate(self.by_seed, start=1)
            for port, report in reports
            for check in report.checks
        ]
        columns = ["seed", "port", "method", "cohort", "case", "verdict", "summary"]
        return pd.DataFrame(rows, columns=columns)

    @property
    def flagged(self) -> pd.DataFrame:
        return self.correct[self.correct["verdict"].isin(overview.PROBLEMS)]

    @property
    def holds(self) -> bool:
        return (
            all(hunt.is_caught for hunt in self.hunts)
            and sum(hunt.is_diagnosed for hunt in self.hunts) >= _DIAGNOSED_SHARE * len(self.hunts)
            and self.flagged.empty
            and bool((self.correct["verdict"] == Verdict.AGREE).any())
        )

    @property
    def headline(self) -> str:
        hunts, diagnosed = self.hunts, sum(hunt.is_diagnosed for hunt in self.hunts)
        misnamed = sum(bool(hunt.causes) and not hunt.is_diagnosed for hunt in hunts)
        compared = (self.correct["verdict"] != Verdict.NOT_RUN).sum()
        return (
            f"{sum(hunt.is_caught for hunt in hunts)} of {len(hunts)} wrong ports are caught. "
            f"{diagnosed} ({diagnosed / len(hunts):.0%}) get the right cause, and {misnamed} "
            f"another. Of {count(compared, 'check')} of correct ports over "
            f"{count(len(self.by_seed), 'seed')}, {len(self.flagged)} are flagged."
        )


def write_proof(proof: Proof, folder: Path, command: str) -> None:
    faults = pd.DataFrame(
        vars(hunt.fault) | {"caught": hunt.is_caught, "named": " ".join(hunt.causes)}
        for hunt in proof.hunts
    )
    tallies = proof.correct.groupby(["seed", "port", "method", "verdict"]).size()
    tables = {"wrong-ports": faults, "correct-ports": tallies.reset_index(name="checks")}
    write_page(folder, TITLE, list(_blocks(proof, command)), tables)


def _blocks(proof: Proof, command: str) -> Iterator[Block]:
    yield Heading(1, TITLE)
    yield Paragraph(Span(proof.headline, "strong"), f"banner {'holds' if proof.holds else 'fails'}")
    yield overview.reference(proof.by_seed[0][0][1].model_copy(update={"checks": []}))
    yield Listing(command)
    yield Heading(2, "Wrong ports")
    cohorts = {cohort.name: None for hunt in proof.hunts for cohort in hunt.report.cohorts}
    yield Paragraph(
        "Each is a correct textbook port, which shares no code with survparity, with one piece "
        f"replaced. It is audited in its own process on synthetic cohorts: {', '.join(cohorts)}. "
        "A cause counts as right if it is the one that most often closes the gap. The faults and "
        "the experiments were written together, so the share that is diagnosed shows that the "
        "experiments work, and is no forecast for other faults. For "
        f"{sum(not hunt.fault.cause for hunt in proof.hunts)} of the faults no experiment exists."
    )
    headers = ["Method and fault", "Caught", "Cause", "The audit says"]
    yield Table(headers, [_row(hunt) for hunt in proof.hunts], "cards")
    yield Heading(2, "Correct ports")
    yield Paragraph(
        "The textbook ports and survparity's own functions, against live R, on those cohorts drawn "
        "anew from each seed. A check does not run if it needs a keyword that the port lacks, or "
        "if R's answer is no yardstick."
    )
    ports = list(proof.correct["port"].unique())
    rows: list[list[Text]] = [
        [str(method), *(_tally(checks[checks["port"] == port]) for port in ports)]
        for method, checks in proof.correct.groupby("method", sort=False)
    ]
    yield Table(["Method", *ports], rows, "cards")
    flagged = proof.flagged.astype(str)
    yield Table([name.title() for name in flagged], flagged.to_numpy().tolist(), "cards")


def _tally(checks: pd.DataFrame) -> Text:
    return [[span, " "] for span in overview.tally(checks["verdict"])]


def _row(hunt: Hunt) -> list[Text]:
    fault, counts = hunt.fault, hunt.report.counts
    change = Span(f"{fault.old.strip()}  →  {fault.new.strip()}", "code")
    compared = len(hunt.report.checks) - counts[Verdict.NOT_RUN]
    caught = f"{'✓' if hunt.is_caught else '✗'} in {counts[Verdict.DISAGREE]} of {compared}"
    cause = Span("○ none found", "not-run")
    if hunt.causes:
        mark, style = ("✓", "agree") if hunt.is_diagnosed else ("✗", "disagree")
        cause = Span(f"{mark} {title(hunt.causes)}", style)
    shown = hunt.named or [check for check in hunt.report.checks if check.finding]
    return [
        [Span(fault.method, "strong"), f"\n{fault.text}\n", change],
        Span(caught, "agree" if hunt.is_caught else "disagree"),
        cause,
        next((check.finding.sentence for check in shown if check.finding), ""),
    ]
