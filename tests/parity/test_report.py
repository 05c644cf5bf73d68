import json
import re
from datetime import UTC, datetime
from hashlib import sha256
from html.parser import HTMLParser
from io import StringIO
from math import inf, isnan, nan
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.cells import cell_len
from rich.console import Console

from parity.comparison.evidence import (
    Call,
    Check,
    CohortSummary,
    Coverage,
    Explanation,
    GeneLists,
    Measurement,
    Plot,
    Report,
    Requirement,
    Script,
    Series,
    Standing,
    Tolerance,
    Verdict,
)
from parity.comparison.tolerances import TOLERANCES
from parity.report import print_summary, read_report, write_report
from parity.report.document import Fold, Heading, Listing, Paragraph, Span, Table, visible
from parity.report.markdown import render_markdown
from parity.report.plots import draw
from python_impl.inputs.tables import InputError

FILES = ["junit.xml", "report.html", "report.json", "report.md"]
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
LOOSE = Explanation(
    key="loose",
    title="glmnet's default stops short of the optimum",
    cause="By default glmnet stops when its steps become small, well before the optimum.",
    evidence="R violates the conditions by 0.31 of λ, and Python's objective is lower throughout.",
)


class Page(HTMLParser):
    """What a browser would make of a page: its tags, attributes, text and table rows."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.rows, self.text = set(), [], [], ""
        self.in_cell = False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self.in_cell:
            self.rows[-1][-1] += data

    def row(self, start):
        return next(row for row in self.rows if row[0].startswith(start))

    def values(self, attribute):
        return [value for name, value in self.attributes if name == attribute]


def measured(worst, **changes):
    fields = {"tolerance": "coefficient", "output": "coefficients", "limit": 1e-5, "compared": 4000}
    return Measurement(worst=worst, **fields | changes)


def checked(verdict=Verdict.AGREE, **changes):
    fields = {"method": "fit_coxnet", "cohort": "wide", "case": "lasso", "standing": Standing.LIVE}
    summary = "Python and R give the same answer, to within 3.1e-7."
    return Check(verdict=verdict, **fields | {"summary": summary} | changes)


def reported(*checks, **changes):
    fields = {
        "created": datetime(2026, 1, 2, 3, 4, tzinfo=UTC),
        "command": "survparity check --data data",
        "reference": "live",
        "python_versions": {"Python": "3.11.2", "numpy": "2.4.6"},
        "r_versions": {"R": "4.2.2", "BLAS": "libblas.so.3", "glmnet": "4.1-6", "limma": "3.54.1"},
        "cohorts": [CohortSummary(name="wide", title="More genes than samples", synthetic=True)],
        "tolerances": list(TOLERANCES.values()),
        "requirements": [Requirement(key=f"R{n}", text="Coxnet gives R's path.") for n in range(9)],
        "scripts": {"coxnet.R": Script(sha256="ab" * 32, source="f <- function(x) {\n  x$a\n}")},
        "seconds": 84.0,
    }
    return Report(checks=list(checks), **fields | changes)


def plotted(*series, **changes):
    fields = {"title": "Coefficient paths", "x_label": "λ", "y_label": "Coefficient"}
    return Plot(series=list(series), **fields | changes)


def line(label, style, x, y):
    x, y = ([float(f"{value:.4g}") for value in values] for values in (x, y))
    return Series(label=label, style=style, x=x, y=y)


def example_plots(method, rng):
    x = np.geomspace(0.3, 0.003, 100)
    depth = np.linspace(0, 1, 100)
    if method == "fit_coxnet":
        paths = [rng.normal() * np.maximum(depth - n / 25, 0) ** 0.7 for n in range(12)]
        series = [line(f"GENE{n}", "python", x, y) for n, y in enumerate(paths)]
        series += [line(f"GENE{n}", "r", x[:50], y[:50]) for n, y in enumerate(paths)]
        kkt = plotted(
            line("Python", "python", x, 10 ** rng.normal(-10, 1, 100)),
            line("R's default", "r", x, 10 ** rng.normal(-2, 0.3, 100)),
            line("Limit", "limit", x[[0, -1]], [1e-6, 1e-6]),
            title="Distance from the optimum",
            y_label="KKT violation",
            x_scale="reversed log",
            y_scale="log",
        )
        return [plotted(*series, x_scale="reversed log"), kkt]
    y = 1 + (depth - 0.4) ** 2
    if method in ("cv_coxnet", "kaplan_meier"):
        curves = [line("Deviance", "python", x, y), line("Deviance", "r", x[:50], y[:50])]
        return [plotted(*curves, title="CV curve", y_label="Deviance", x_scale="reversed log")]
    if method != "voom":
        return []
    cloud = line("Genes", "points", rng.beta(3, 3, 1500), rng.normal(1.1, 0.2, 1500))
    trends = [line("Trend", "python", depth, y), line("Trend", "r", depth[::3], y[::3])]
    return [plotted(cloud, *trends, title="Mean-variance trend", x_label="Mean", y_label="√SD")]


def example_check(method, cohort, case, plots, rng):
    text = f"{method}(x=<200×1000 3fa91c02>, time=<200 77b0c1de>, event=<200 0c9d11aa>, alpha=1)"
    keys = rng.choice(list(TOLERANCES), 4, replace=False)
    measurements = [
        measured(limit * rng.random() / 9, tolerance=key, output=key, limit=limit, where="GENE7")
        for key in keys.tolist()
        for limit in [TOLERANCES[key].limit]
    ]
    fields = {
        "requirements": [f"R{len(method) % 8}"],
        "calls": [
            Call(side="python", text=text, seconds=0.02),
            Call(side="r", text=text, seconds=1.3, script="coxnet.R"),
        ],
    }
    if "matched" in case:
        fields["coverage"] = Coverage(matched=50, judge_only=50)
        fields["genes"] = GeneLists(penalties=50, penalties_differing=0, duplicates=[["G1", "G2"]])
    if "users" in case:
        measurements.append(measured(rng.random() / 9, explained_by="loose", where="λ = 0.01"))
        names = [f"GENE{n}" for n in range(20)]
        fields["genes"] = GeneLists(penalties=100, penalties_differing=48, only_r=names)
        fields |= {"verdict": Verdict.EXPLAINED, "explanations": [LOOSE]}
    return checked(
        method=method, cohort=cohort, case=case, measurements=measurements, plots=plots, **fields
    )


def full_size_report():
    """Made-up figures in the shape of a whole run: 16 cohorts, 262 checks and 70 plots."""
    rng = np.random.default_rng(0)
    real = ["tcga_gbm", "tcga_luad", "tcga_lusc", "gse50081"]
    names = "wide tall blocks ties_days ties_years censored duplicates separable small noise counts"
    cohorts = [
        CohortSummary(
            name=name,
            title="A made-up cohort",
            synthetic=name not in real,
            samples=200,
            genes=1000,
            events=120,
            left_out=["3 samples without a survival time"],
            hashes={"input": sha256(name.encode()).hexdigest()},
        )
        for name in [*names.split(), "counts_zeros", *real]
    ]
    metrics = ["fit_cox", "logrank_test", "kaplan_meier", "concordance_index", "roc_auc"]
    cases = {
        "fit_coxnet": ["lasso, matched", "lasso, optimality", "lasso, as users call R"],
        "cv_coxnet": ["lasso, matched", "lasso, folds", "lasso, as users call R"],
        "voom": ["default"],
        **{method: ["default", "tied"] for method in metrics},
    }
    checks = [
        example_check(method, cohort.name, case, [] if n else example_plots(method, rng), rng)
        for cohort in cohorts
        for method in cases
        for n, case in enumerate(cases[method])
        if method != "voom" or not cohort.synthetic or "counts" in cohort.name
    ]
    return reported(*checks, cohorts=cohorts)


def printed(report):
    console = Console(file=StringIO(), width=80)
    print_summary(report, console)
    return console.file.getvalue()


@pytest.fixture(params=["report.html", "report.md"])
def page(request, tmp_path):
    def render(report):
        write_report(report, tmp_path)
        text = (tmp_path / request.param).read_text(encoding="utf-8")
        return Page(MARKDOWN.render(text) if request.param == "report.md" else text)

    return render


def junit(report, folder):
    write_report(report, folder)
    return ElementTree.parse(folder / "junit.xml").getroot()


def test_a_full_size_report_is_small_self_contained_and_read_back_whole(tmp_path):
    report = full_size_report()
    write_report(report, tmp_path / "new")
    files = sorted((tmp_path / "new").iterdir())
    assert [file.name for file in files] == FILES
    assert max(file.stat().st_size for file in files) < 1_200_000
    assert read_report(tmp_path / "new/report.json") == report
    html = (tmp_path / "new/report.html").read_text(encoding="utf-8")
    assert html.count("<svg") == sum(len(check.plots) for check in report.checks)
    assert not re.search(r"<script|<link|src=|url\(|@import", html)
    ids = Page(html).values("id")
    assert len(ids) == len(set(ids))
    assert set(Page(html).values("href")) <= {f"#{name}" for name in ids}


def test_the_grid_shows_the_gravest_verdict_and_what_did_not_run(page):
    cohorts = [CohortSummary(name=n, title="", synthetic=n == "wide") for n in ("wide", "gbm")]
    report = reported(
        checked(Verdict.EXPLAINED),
        checked(Verdict.DISAGREE),
        checked(method="voom"),
        checked(Verdict.NOT_RUN, method="voom"),
        checked(Verdict.NOT_RUN, method="voom", cohort="gbm"),
        cohorts=cohorts,
    )
    assert page(report).rows[:3] == [
        ["Cohort", "Data", "fit_coxnet", "voom"],
        ["gbm", "real", "", "○"],
        ["wide", "synthetic", "✗", "✓○"],
    ]
    assert re.search(r"fit_coxnet +≈ 1 explained +✗ 1 disagree", printed(report))


@pytest.mark.parametrize(
    ("verdicts", "words"),
    [
        ([Verdict.AGREE, Verdict.EXPLAINED], "Parity holds."),
        ([Verdict.AGREE, Verdict.DISAGREE], "Parity fails. 1 check found a disagreement."),
        ([Verdict.ERROR, Verdict.ERROR], "incomplete. 2 checks ended in an error."),
        ([Verdict.NOT_RUN], "incomplete. Nothing was compared."),
        ([], "incomplete. Nothing was compared."),
    ],
)
def test_the_outcome_comes_with_its_reason(page, verdicts, words):
    report = reported(*map(checked, verdicts))
    assert words in page(report).text
    assert words in printed(report)


def test_a_recorded_reference_is_announced_before_the_grid(page):
    report = reported(checked(), reference="recorded", reference_note="R is missing.")
    top = page(report).text.split("Cohort")[0]
    for words in ("R was not run", "R is missing.", "glmnet 4.1-6"):
        assert words in top
    assert "R was not run" in printed(report)


def test_explained_errors_stand_apart_from_the_worst_error(page):
    explained = {"measurements": [measured(0.25, explained_by="loose")], "explanations": [LOOSE]}
    shown = page(
        reported(
            checked(measurements=[measured(1e-8), measured(3e-7, where="TP53")]),
            checked(Verdict.EXPLAINED, **explained),
            checked(Verdict.EXPLAINED, **explained),
        )
    )
    _, limit, worst, where, apart = shown.row("Coxnet coefficients")
    assert limit.startswith("1e-5")
    assert worst == "3e-7 ✓ within\nof 8,000 values"
    assert where == "1. fit_coxnet on wide: lasso\ncoefficients, TP53"
    assert apart == "2, up to 0.25"
    assert shown.row("Penalty grid")[2] == "not measured"
    assert shown.text.count(LOOSE.cause) == 1


@pytest.mark.parametrize("errors", [(1e-9, nan, inf), (nan, inf, 1e-9), (inf, 1e-9, nan)])
def test_nan_is_the_worst_error_and_survives_json(page, tmp_path, errors):
    shown = page(reported(checked(Verdict.DISAGREE, measurements=list(map(measured, errors)))))
    assert shown.row("Coxnet coefficients")[2].startswith("nan ✗ over")
    assert "coefficients: error inf (limit 1e-5)" in shown.text.split("Tolerances")[0]
    json.loads((tmp_path / "report.json").read_bytes(), parse_constant=pytest.fail)
    (check,) = read_report(tmp_path / "report.json").checks
    assert isnan(check.measurements[errors.index(nan)].worst)
    assert check.measurements[errors.index(inf)].worst == inf


def test_a_requirement_is_covered_only_by_a_check_that_compared_something(page):
    verdicts = [Verdict.AGREE, Verdict.NOT_RUN, Verdict.ERROR]
    shown = page(reported(*(checked(v, requirements=[f"R{n}"]) for n, v in enumerate(verdicts))))
    assert shown.row("R0")[1:] == ["✓ 1 agree", "fit_coxnet, lasso: 1"]
    assert all("not covered" in shown.row(key)[1] for key in ("R1", "R2", "R3"))


def test_gene_differences_and_penalty_counts_are_kept_apart(page):
    many = [f"G{n}" for n in range(9)]
    genes = GeneLists(
        penalties=9, penalties_differing=2, only_r=many, borderline=["B"], duplicates=[["C", "D"]]
    )
    shown = page(reported(checked(genes=genes, coverage=Coverage(matched=40, judge_only=60))))
    assert [row[1:] for row in shown.rows if row[0].startswith("1. ")] == [
        ["40", "60"],
        ["2 of 9", "", "G0, G1, G2, G3, G4, G5 and 3 more"],
        ["B"],
        ["C = D"],
    ]
    assert ", ".join(many) in shown.text


def test_junit_has_a_case_for_each_check(tmp_path):
    root = junit(reported(*(checked(verdict, case=verdict) for verdict in Verdict)), tmp_path)
    assert {case.get("name"): case[0].tag for case in root.iter("testcase")} == {
        "wide: not run": "skipped",
        "wide: agree": "system-out",
        "wide: explained": "system-out",
        "wide: error": "error",
        "wide: disagree": "failure",
    }
    assert root.attrib == {"tests": "5", "failures": "1", "errors": "1", "skipped": "1"}


@pytest.mark.parametrize("checks", [[], [checked(Verdict.NOT_RUN, cohort="gbm")], [checked()]])
def test_junit_is_not_green_when_a_real_cohort_was_not_compared(tmp_path, checks):
    report = reported(*checks, cohorts=[CohortSummary(name="gbm", title="", synthetic=False)])
    assert junit(report, tmp_path).get("errors") == "1"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"format_version": 2}', "format version 2, but this survparity reads only version 1"),
        (b"[]", "no format version"),
        (b'{"format_version": 1}', "not a valid report"),
        (b'{"format_version": 1, "chec', "not a valid report"),
        (b"\xff\x00\xfe", "not a valid report"),
    ],
)
def test_another_format_is_refused(tmp_path, content, message):
    (tmp_path / "report.json").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_report(tmp_path / "report.json")


def report_that_says_everywhere(text):
    genes = GeneLists(penalties=1, penalties_differing=1, only_r=[text], duplicates=[[text, text]])
    check = checked(
        Verdict.DISAGREE,
        **dict.fromkeys(["method", "cohort", "case", "summary"], text),
        notes=[text],
        requirements=[text],
        genes=genes,
        measurements=[measured(1, tolerance=text, output=text, where=text)],
        explanations=[Explanation(key=text, title=text, cause=text, evidence=text)],
        calls=[Call(side="r", text=text, seconds=0, script=text, warnings=[text])],
        plots=[plotted(line(text, "r", [1], [1]), title=text, x_label=text, y_label=text)],
    )
    return reported(
        check,
        command=text,
        reference_note=text,
        r_versions={text: text},
        cohorts=[CohortSummary(name=text, title=text, synthetic=False, hashes={text: text})],
        tolerances=[Tolerance(key=text, output=text, limit=0, scale=text, reason=text)],
        requirements=[Requirement(key=text, text=text)],
        scripts={text: Script(sha256=text, source=text)},
    )


@pytest.mark.parametrize(
    "text",
    ['"><script>', "a\\|b|", "$x_ *y* 基因", "[red]x[/]", "```", "\x1b[2J\x00\uffff", '{"method":'],
)
def test_names_stay_text_in_every_format(page, tmp_path, text):
    ordinary = page(report_that_says_everywhere("NAME"))
    report = report_that_says_everywhere(text)
    shown = page(report)
    assert shown.tags == ordinary.tags
    assert shown.text == ordinary.text.replace("NAME", visible(text))
    assert read_report(tmp_path / "report.json") == report
    failure = ElementTree.parse(tmp_path / "junit.xml").find(".//failure")
    assert failure.get("message") == visible(text)
    assert f"{visible(text)}: error 1" in printed(report)
    assert "\x1b" not in printed(report)


@given(st.text("ab1. \n-+=_*`#|\\<>[]()!&;~", min_size=1).map(str.strip).filter(bool))
def test_markdown_shows_any_text_as_it_is(text):
    for block in [
        Paragraph(text),
        Paragraph(Span(text, "strong")),
        Paragraph(Span(text, anchor="a")),
        Heading(2, text),
        Listing(text),
        Table([""], [[text]]),
        Fold(text, []),
    ]:
        assert Page(MARKDOWN.render(render_markdown([block]))).text.strip() == text


def test_the_summary_keeps_every_method_within_80_columns():
    cohort = "a_cohort_with_a_name_far_too_long_for_its_column"
    checks = [
        checked(verdict, method=f"method_{n}", cohort=cohort)
        for n in range(20)
        for verdict in (Verdict.AGREE, Verdict.NOT_RUN)
    ]
    text = printed(reported(*checks))
    assert max(map(cell_len, text.splitlines())) <= 80
    assert text.count("✓ 1 agree  ○ 1 not run") == 20


def strokes(plot, colour):
    """The points of each stroke in that colour, as the SVG places them."""
    paths = ElementTree.fromstring(draw(plot).svg).iter("path")
    for path in (path for path in paths if colour in path.get("style")):
        steps = re.findall(r"[Mmlh](-?\d+) ?(-?\d+)?", path.get("d"))
        yield {tuple(point) for point in np.cumsum([(int(x), int(y or 0)) for x, y in steps], 0)}


def test_r_is_drawn_on_pythons_line_in_its_colour():
    x, y = [1, 0.1, 0.01], [0, 2, 1]
    plot = plotted(line("A", "python", x, y), line("A", "r", x, y), x_scale="reversed log")
    drawing = draw(plot)
    ((label, colour, _),) = drawing.legend
    python, r = strokes(plot, colour)
    first, second, third = sorted(python)
    assert (label, drawing.key) == ("A", "Line: Python · Dots: R")
    assert python == r
    assert second[0] == pytest.approx((first[0] + third[0]) / 2, abs=1)
    assert first[1] > third[1] > second[1]


@pytest.mark.parametrize("style", ["r", "points"])
def test_every_dot_of_a_long_series_is_drawn(style):
    plot = plotted(line("A", style, range(300), range(300)))
    ((_, colour, _),) = draw(plot).legend
    assert [len(dots) for dots in strokes(plot, colour)] == [300]


@pytest.mark.parametrize(
    ("y", "missing"), [([], 0), ([1], 0), ([0, 0], 2), ([nan, inf, -1, 1], 3), ([1e-300, 1e300], 2)]
)
def test_values_that_a_scale_cannot_show_are_counted(y, missing):
    key = draw(plotted(line("A", "python", range(len(y)), y), y_scale="log")).key
    assert re.findall(r"Not drawn: (\d+)", key) == ([str(missing)] if missing else [])
