from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parity.comparison.evidence import (
    Call,
    CohortSummary,
    Explanation,
    GeneLists,
    Requirement,
    Script,
    Tolerance,
    Verdict,
)
from parity.report import read_report
from parity.report.document import Fold, Heading, Listing, Paragraph, Span, Table, visible
from parity.report.markdown import render_markdown
from tests.parity.report.examples import checked, line, measured, plotted, reported
from tests.parity.report.reading import MARKDOWN, Page, printed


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
