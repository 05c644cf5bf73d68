"""Render the evidence of a run as HTML, Markdown, JSON, JUnit and a terminal summary."""

from parity.report.storage import read_report, write_report
from parity.report.terminal import print_summary

__all__ = ["print_summary", "read_report", "write_report"]
