"""Render blocks as GitHub's Markdown. Plots are left out."""

import re
from collections.abc import Sequence
from html import escape

from parity.report.document import (
    Block,
    Fold,
    Heading,
    Listing,
    Paragraph,
    Span,
    Table,
    Text,
    plain,
    spans,
    visible,
)

# Inline syntax; an underscore that is not inside a word; and what would start a bare link.
_SYNTAX = re.compile(r"[\\`*\[\]<>|$&~#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_LIST_MARKER = re.compile(r"^(\d*)((?<!\d)[-+]|(?<=\d)[.)](?!\d))")


def render_markdown(blocks: Sequence[Block]) -> str:
    return "\n".join(f"{text}\n" for text in map(_block, blocks) if text)


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {_anchor(block.anchor)}{_inline(block.text)}"
        case Paragraph():
            quote = "> " if block.style.startswith("banner") else ""
            return quote + _LIST_MARKER.sub(r"\1\\\2", _inline(block.text).strip())
        case Table() if block.rows:
            rows = [block.headers, ["---"] * len(block.headers), *block.rows]
            return "\n".join(f"| {' | '.join(map(_inline, row))} |" for row in rows)
        case Listing():
            fence = "``" + max(re.findall("`+", block.text), key=len, default="`")
            return f"{fence}\n{visible(block.text).rstrip()}\n{fence}"
        case Fold():
            # Markdown is not read on a line of HTML, so the summary is escaped as HTML.
            summary = _anchor(block.anchor) + escape(plain(block.summary)).replace("\n", "<br>")
            start = f"<details{' open' * block.is_open}><summary>{summary}</summary>"
            return f"{start}\n\n{render_markdown(block.blocks)}\n</details>"
    return ""


def _anchor(anchor: str) -> str:
    return f'<a id="{anchor}"></a>' if anchor else ""


def _inline(text: Text) -> str:
    return "".join(map(_span, spans(text)))


def _span(span: Span) -> str:
    text = _SYNTAX.sub(r"\\\g<0>", visible(span.text)).replace("\n", "<br>")
    if span.style in ("strong", "code"):
        text = f"<{span.style}>{text}</{span.style}>"
    return f"[{text}](#{span.anchor})" if span.anchor else text
