"""The parts of a page, free of any format. A report is composed once and rendered many ways."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from parity.comparison.evidence import Plot

# Control characters, direction overrides, and the code points that XML forbids.
_HIDDEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


@dataclass(frozen=True)
class Span:
    """A run of text. `style` is a class in style.css, and `anchor` makes it a link."""

    text: str
    style: str = ""
    anchor: str = ""


Text: TypeAlias = str | Span | Sequence["Text"]


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    anchor: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: Text
    style: str = ""


@dataclass(frozen=True)
class Table:
    """A table without rows is left out. On a phone, the style "cards" stacks each row's cells."""

    headers: Sequence[str]
    rows: Sequence[Sequence[Text]]
    style: str = ""


@dataclass(frozen=True)
class Listing:
    text: str


@dataclass(frozen=True)
class Plots:
    plots: Sequence[Plot]


@dataclass(frozen=True)
class Fold:
    """Collapsed on screen unless `is_open`, and always printed in full."""

    summary: Text
    blocks: Sequence["Block"]
    is_open: bool = False
    anchor: str = ""


Block: TypeAlias = Heading | Paragraph | Table | Listing | Plots | Fold


def spans(text: Text) -> list[Span]:
    if isinstance(text, str):
        return [Span(text)]
    if isinstance(text, Span):
        return [text]
    return [span for part in text for span in spans(part)]


def join(separator: str, parts: Iterable[Text]) -> list[Text]:
    return [piece for part in parts for piece in (separator, part)][1:]


def visible(text: str) -> str:
    """Spell out, as `\\x1b`, each character that would corrupt a file or steer a terminal."""
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], text)


def plain(text: Text) -> str:
    return visible("".join(span.text for span in spans(text)))


def number(value: float) -> str:
    """Three significant digits, with exponents as short as 1e-5."""
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{value:.3g}")


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"
