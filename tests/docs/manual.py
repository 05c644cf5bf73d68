"""The manual's pages and examples, and the commands that they name."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt
from typer.main import get_command

from parity.cli import app

ROOT = Path(__file__).parents[2]
CLI = get_command(app)
_MARKDOWN = MarkdownIt().enable("table")


@dataclass(frozen=True)
class Block:
    """A fenced block. Its marks are the words after its language."""

    language: str
    marks: frozenset[str]
    text: str

    @property
    def needs_r(self):
        uses_reference = self.language == "python" and "r_reference" in self.text
        return "needs-r" in self.marks or uses_reference

    @property
    def file_name(self):
        named = re.match(r"# (\w+\.(?:py|toml))\n", self.text)
        return named and named[1]

    def commands(self):
        """Each `survparity` line's arguments, and the exit code that its comment announces."""
        variables = {}
        for line in self.text.replace("\\\n", " ").splitlines():
            if assigned := re.fullmatch(r'(\w+)="(.*)"', line):
                variables[assigned[1]] = assigned[2]
            elif called := re.match(r"(?:\$ )?(?:\w+=\S+ )*(?:\S*/)?survparity (.*)", line):
                words = shlex.split(Template(called[1]).safe_substitute(variables), comments=True)
                code = re.search(r"# exits (\d)", line)
                yield words, int(code[1]) if code else 0


class Page:
    def __init__(self, path):
        self.path, self.name = path, path.relative_to(ROOT).as_posix()
        self.text = path.read_text("utf-8")
        self._tokens = _MARKDOWN.parse(self.text)
        self._inline = [child for token in self._tokens for child in token.children or ()]

    def __str__(self):
        return self.name

    @property
    def blocks(self):
        fences = [(t.info.split() or [""], t.content) for t in self._tokens if t.type == "fence"]
        return [Block(info[0], frozenset(info[1:]), text) for info, text in fences]

    @property
    def code_spans(self):
        return [token.content for token in self._inline if token.type == "code_inline"]

    @property
    def links(self):
        """The file and the anchor of each link or image within the project."""
        targets = [token.attrs.get("href") or token.attrs.get("src") for token in self._inline]
        parts = [target.partition("#") for target in targets if target and "://" not in target]
        return [
            ((self.path.parent / file).resolve() if file else self.path, anchor)
            for file, _, anchor in parts
        ]


def anchors(path):
    """As GitHub derives them from the headings, and any that are written out."""
    text = re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.S | re.M)
    headings = re.findall(r"^#+ (.*)", text, re.M)
    derived = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return derived | set(re.findall(r'<a id="(.*?)"', text))


def find_command(words):
    """The command or group that the first words name, and the words that are left."""
    command, words = CLI, list(words)
    while words and words[0] in getattr(command, "commands", ()):
        command = command.commands[words.pop(0)]
    return command, words


def command_names(group=CLI, prefix="survparity"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from command_names(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}"


PAGES = [
    Page(path.resolve())
    for path in (ROOT / "README.md", ROOT / "reports/README.md", *sorted(ROOT.glob("docs/**/*.md")))
]
