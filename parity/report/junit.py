"""Render a report as JUnit XML, for a CI server."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from parity.comparison.evidence import Report, Verdict
from parity.report import overview
from parity.report.document import plain, visible

_TAGS = {Verdict.DISAGREE: "failure", Verdict.ERROR: "error", Verdict.NOT_RUN: "skipped"}
_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(report: Report) -> str:
    """One test case a check, and one more for each regression or gap in the run."""
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name="survparity", time=f"{report.seconds:.3f}")
    properties = SubElement(suite, "properties")
    SubElement(properties, "property", name="outcome", value=report.outcome)
    reference = plain(overview.reference(report).text)
    SubElement(properties, "property", name="reference", value=reference)
    for check in report.checks:
        name, seconds = f"{check.cohort}: {check.case}", f"{check.seconds:.3f}"
        case = SubElement(suite, "testcase", classname=check.method, name=name, time=seconds)
        if tag := _TAGS.get(check.verdict):
            SubElement(case, tag, message=check.summary).text = overview.diagnosis(check)
        else:
            SubElement(case, "system-out").text = f"{check.verdict}: {check.summary}"
    for regression in report.regressions or ():
        name = overview.regression_name(regression)
        case = SubElement(suite, "testcase", classname="baseline", name=name)
        SubElement(case, "failure", message=overview.regression_change(regression))
    for gap in overview.gaps(report):
        case = SubElement(suite, "testcase", classname="survparity", name="the run is complete")
        SubElement(case, "error", message=gap)
    for total, tag in _TOTALS.items():
        for element in (root, suite):
            element.set(total, str(len(suite.findall(f".//{tag}"))))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{visible(tostring(root, "unicode"))}\n'
