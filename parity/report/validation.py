"""Compose the validation report, from the outcome down to each check's details."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from parity.comparison.evidence import Call, Check, CohortSummary, Report, Verdict
from parity.report import overview
from parity.report.accuracy import accuracy, gene_groups, status
from parity.report.document import (
    Block,
    Fold,
    Heading,
    Listing,
    Paragraph,
    Plots,
    Span,
    Table,
    Text,
    count,
    join,
    number,
)
from parity.report.findings import findings
from parity.report.overview import Entry, badge

TITLE = "Validation report: Python against R"

_CONTENTS = ("Accuracy", "Reproducibility", "Traceability", "Sign-off", "Checks")
# Not the comma between an array's shape and its hash.
_BETWEEN_ARGUMENTS = re.compile(r", (?![^<]*>)")
_MEANINGS = {
    Verdict.AGREE: "Every output that was compared is within its tolerance.",
    Verdict.EXPLAINED: "The two sides differ, and an experiment on this very case showed why. "
    "An explanation is never a waiver.",
    Verdict.DISAGREE: "The two sides differ, and no tested cause accounts for it. Parity fails.",
    Verdict.ERROR: "The comparison could not be finished. The run is incomplete.",
    Verdict.NOT_RUN: "The check was not attempted. It is evidence of nothing.",
}
_ELLIPSIS = (
    "In a call, … stands for the arguments with which that side's last call of the same function "
    "began. report.json has every call in full."
)
_CAVEAT = (
    "Agreeing with R does not prove correctness: both sides can share a mistake, and neither "
    "says whether a method suits your data. This report covers only the inputs, options and "
    "versions that it lists."
)


def title(report: Report) -> str:
    return f"Audit: {report.audit.port} against R" if report.audit else TITLE


def compose(report: Report) -> list[Block]:
    sections = (_opening, accuracy, _reproducibility, _traceability, _sign_off, _checks)
    return [block for section in sections for block in section(report)]


def _opening(report: Report) -> Iterator[Block]:
    yield Heading(1, title(report))
    links = [Span(name, anchor=name.lower()) for name in _CONTENTS]
    yield Paragraph(join(" · ", [f"{report.created:%Y-%m-%d %H:%M %Z}".strip(), *links]), "key")
    yield overview.outcome(report)
    yield overview.reference(report)
    yield overview.totals(report)
    yield from _regressions(report)
    yield overview.grid(report)
    yield overview.grid_key()
    if report.audit:
        yield from findings(report, report.audit)
    elif problems := overview.problems(report):
        yield Heading(2, "Disagreements and errors")
        rows: list[list[Text]] = [
            [entry.link, badge(entry.check.verdict), overview.diagnosis(entry.check)]
            for entry in problems
        ]
        yield Table(["Check", "Verdict", "Finding"], rows, "cards")


def _regressions(report: Report) -> Iterator[Block]:
    entries = overview.entries(report)
    anchors = {(e.check.method, e.check.cohort, e.check.case): e.anchor for e in entries}
    rows: list[list[Text]] = []
    for one in report.regressions or ():
        anchor = anchors.get((one.method, one.cohort, one.case), "")
        name = Span(overview.regression_name(one), anchor=anchor)
        rows.append([name, badge(one.was), badge(one.now) if one.now else "has disappeared"])
    yield Table(["Regression against the baseline", "Was", "Now"], rows, "cards")


def _reproducibility(report: Report) -> Iterator[Block]:
    yield Heading(2, "Reproducibility", "reproducibility")
    yield Paragraph(f"The run took {report.seconds:,.0f} s. This command reproduces it:")
    yield Listing(report.command)
    if report.cohorts:
        yield Heading(3, "Cohorts")
        headers = ["Cohort", "Size", "Left out", "SHA-256"]
        yield Table(headers, [cohort_row(cohort) for cohort in report.cohorts], "cards")
    yield Heading(3, "Versions")
    sides = {"Python": report.python_versions, f"R ({report.reference})": report.r_versions}
    if report.audit:
        sides = {"The port": report.audit.versions} | sides
    versions = ["\n".join(map(" ".join, side.items())) for side in sides.values()]
    yield Table(list(sides), [versions])
    if report.scripts:
        yield Heading(3, "R scripts")
    for name, script in report.scripts.items():
        summary: Text = [Span(name, "strong"), " SHA-256 ", Span(script.sha256, "code")]
        yield Fold(summary, [Listing(script.source)])


def cohort_row(cohort: CohortSummary) -> list[Text]:
    kind = "synthetic" if cohort.synthetic else "real"
    name: list[Text] = [Span(cohort.name, "strong"), f" ({kind})\n{cohort.title}"]
    # A cohort may be an outcome alone, or an original program's tables.
    sizes = {"sample": cohort.samples or None, "gene": cohort.genes or None, "event": cohort.events}
    counts = [count(size, noun) for noun, size in sizes.items() if size is not None]
    return [
        [name, Span(f"\n{cohort.credit}", "muted")] if cohort.credit else name,
        "\n".join(counts).replace(" ", "\xa0"),
        "\n".join(cohort.left_out) or "nothing",
        join("\n", ([f"{file}\n", Span(sha, "code")] for file, sha in cohort.hashes.items())),
    ]


def _traceability(report: Report) -> Iterator[Block]:
    numbered = overview.entries(report)
    rows: list[list[Text]] = [
        [
            [Span(requirement.key, "strong"), "\n", requirement.text],
            *_covered_by([e for e in numbered if requirement.key in e.check.requirements]),
        ]
        for requirement in report.requirements
    ]
    yield Heading(2, "Traceability", "traceability")
    yield Heading(3, "Requirements and their checks")
    yield Table(["Requirement", "Result", "Checks, by number"], rows, "cards")
    yield Heading(3, "What the verdicts mean")
    yield Table(["Verdict", "Meaning"], [[badge(v), meaning] for v, meaning in _MEANINGS.items()])


def _covered_by(covering: list[Entry]) -> list[Text]:
    verdicts = [entry.check.verdict for entry in covering]
    result = overview.tally(verdicts)
    if set(verdicts) <= {Verdict.NOT_RUN, Verdict.ERROR}:
        result.insert(0, Span("! not covered", "error"))
    cases: dict[str, list[Text]] = defaultdict(list)
    for entry in covering:
        link = Span(str(entry.number), anchor=entry.anchor)
        cases[f"{entry.check.method}, {entry.check.case}:"].append(link)
    lines = (join(" ", [case, *links]) for case, links in cases.items())
    return [join("\n", result), join("\n", lines)]


def _checks(report: Report) -> Iterator[Block]:
    yield Heading(2, "Checks", "checks")
    yield Paragraph(_ELLIPSIS, "key")
    for (method, cohort), cell in overview.cells(report).items():
        yield Heading(3, f"{method} on {cohort}", overview.cell_anchor(cell))
        for entry in cell:
            check = entry.check
            name = Span(f"{entry.number}. {check.case}", "strong")
            summary: Text = [badge(check.verdict), " ", name, " – ", check.summary]
            is_open = check.verdict in overview.PROBLEMS
            yield Fold(summary, list(_details(check)), is_open, entry.anchor)
        yield Plots(
            [
                plot.model_copy(update={"title": f"{plot.title} (check {entry.number})"})
                for entry in cell
                for plot in entry.check.plots
            ]
        )


def _details(check: Check) -> Iterator[Block]:
    rows: list[list[Text]] = [
        [m.output, [number(m.worst), " ", mark], number(m.limit), f"{m.compared:,}", m.where]
        for m in check.measurements
        # Without a badge on every row, the few that need a look stand out.
        for mark in ["✓" if m.holds else status(m)]
    ]
    yield Table(["Output", "Worst error", "Limit", "Values", "Where"], rows, "measurements")
    facts = [(each.title, each.evidence) for each in check.explanations]
    if check.coverage:
        matched, judge_only = check.coverage.matched, check.coverage.judge_only
        facts.append(("Penalties", f"{matched} R-matched, {judge_only} judge only"))
    if check.genes:
        facts += [(kind, ", ".join(names)) for kind, names in gene_groups(check.genes).items()]
    facts += [("Note", note) for note in check.notes]
    facts += [(f"{c.side.title()} warning", text) for c in check.calls for text in c.warnings]
    facts += [("Reference", check.standing), ("Requirements", ", ".join(check.requirements))]
    yield Paragraph(join("\n", ([Span(f"{a}:", "strong"), f" {b}"] for a, b in facts if b)))
    if check.calls:
        yield Listing("\n".join(_calls(check.calls)))


def _calls(calls: list[Call]) -> Iterator[str]:
    """Arguments that a call starts with again are left out, so that what changed stands out."""
    last: dict[tuple[str, str], list[str]] = {}
    for call in calls:
        function, bracket, rest = call.text.partition("(")
        arguments = _BETWEEN_ARGUMENTS.split(rest)
        pairs = zip(last.get((call.side, function), ()), arguments[:-1], strict=False)
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        last[call.side, function] = arguments
        source = call.source if call.side == "r" else None
        facts = [call.side.title(), call.script, source, f"{call.seconds:.2f} s"]
        yield f"# {', '.join(filter(None, facts))}"
        yield function + bracket + ", ".join(["…"] * bool(same) + arguments[same:])


def _sign_off(report: Report) -> Iterator[Block]:
    yield Heading(2, "Sign-off", "sign-off")
    yield overview.outcome(report)
    yield Paragraph(_CAVEAT)
    rows = [[role, "", "", ""] for role in ("Run by", "Reviewed by", "Approved by")]
    yield Table(["Role", "Name", "Date", "Signature"], rows, "signatures")
