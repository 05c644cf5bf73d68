"""Render blocks as one self-contained HTML page."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from parity.report.document import Block, spans, visible
from parity.report.plots import draw


def render_html(title: str, blocks: Sequence[Block]) -> str:
    environment = Environment(
        loader=PackageLoader("parity.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(spans=spans, draw=draw, kind=lambda block: type(block).__name__)
    return visible(environment.get_template("page.html").render(title=title, blocks=blocks))
