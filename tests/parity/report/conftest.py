import pytest

from parity.report import write_report
from tests.parity.report.reading import MARKDOWN, Page


@pytest.fixture(params=["report.html", "report.md"])
def page(request, tmp_path):
    def render(report):
        write_report(report, tmp_path)
        text = (tmp_path / request.param).read_text(encoding="utf-8")
        return Page(MARKDOWN.render(text) if request.param == "report.md" else text)

    return render
