"""Read a report back as a browser or a terminal shows it."""

from html.parser import HTMLParser
from io import StringIO

from markdown_it import MarkdownIt
from rich.console import Console

from parity.report import print_summary

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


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
            self.in_cell = False
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True
        elif tag == "br":
            self.handle_data("\n")

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th", "thead", "table")

    def handle_data(self, data):
        self.text += data
        if self.in_cell:
            self.rows[-1][-1] += data

    def row(self, start):
        return next(row for row in self.rows if row[0].startswith(start))

    def values(self, attribute):
        return [value for name, value in self.attributes if name == attribute]


def printed(report):
    console = Console(file=StringIO(), width=80)
    print_summary(report, console)
    return console.file.getvalue()
