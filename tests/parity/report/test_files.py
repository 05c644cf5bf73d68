import re
from xml.etree import ElementTree

import pytest

from parity.comparison.evidence import (
    CohortSummary,
    Verdict,
)
from parity.report import read_report, write_report
from python_impl.inputs.tables import InputError
from tests.parity.report.examples import (
    checked,
    full_size_report,
    reported,
)
from tests.parity.report.reading import Page

FILES = ["junit.xml", "report.html", "report.json", "report.md"]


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
