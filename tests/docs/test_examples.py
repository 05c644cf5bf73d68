"""Follow each page as a reader would. docs/architecture.md says how blocks are marked."""

import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import python_impl
from parity.cli import app
from r_reference.bridge.installation import find_r_home
from tests.docs import stand_ins
from tests.docs.manual import PAGES, find_command

# By tests/parity/pairs/test_pairs.py and tests/parity/test_pytest_plugin.py.
PYTHON_RUN_ELSEWHERE = {"docs/own-method.md", "docs/regression.md"}
SOME_R_HOME = "/path/to/lib/R"


def examples(page):
    runs_python = page.name not in PYTHON_RUN_ELSEWHERE
    return [
        block
        for block in page.blocks
        if "run" in block.marks or block.file_name or (block.language == "python" and runs_python)
    ]


def with_marks(page):
    needs_r = any(block.needs_r for block in examples(page))
    return pytest.param(page, id=page.name, marks=[pytest.mark.r] if needs_r else [])


@pytest.mark.parametrize("page", [with_marks(page) for page in PAGES if examples(page)])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "".join(block.text for block in examples(page))
    assert "://" not in text, "An example that is run may name no address"
    assert "fetch" not in text, "An example that is run may download nothing"
    stand_ins.write_those_named(text)
    names = {"__name__": "__main__"}
    for block in examples(page):
        with monkeypatch.context() as patch:
            if not block.needs_r:
                patch.setenv("PATH", str(tmp_path))
                patch.delenv("R_HOME", raising=False)
            if block.file_name:
                Path(block.file_name).write_text(block.text, "utf-8")
            if block.language == "python":
                exec(compile(with_r_home(block.text), f"an example in {page}", "exec"), names)
            elif "run" in block.marks:
                run_commands(block)


def with_r_home(code):
    return code.replace(SOME_R_HOME, str(find_r_home())) if SOME_R_HOME in code else code


def run_commands(block):
    printed = ""
    for words, exit_code in block.commands():
        result = CliRunner().invoke(app, words)
        assert result.exit_code == exit_code, result.output
        printed += result.output
    assert printed
    for line in block.text.splitlines() if block.language == "console" else ():
        if not line.startswith("$"):
            assert " ".join(line.split()) in " ".join(printed.split())


def parse(words):
    """As the command would, but without running it."""
    command, arguments = find_command(words)
    if arguments != ["--help"] and words != ["--version"]:
        assert not hasattr(command, "commands"), f"No such command: {words}"
        methods = command.make_context("survparity", arguments).params.get("method") or ()
        assert {*([methods] if isinstance(methods, str) else methods)} <= {*python_impl.__all__}


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_the_other_blocks_parse(page):
    for block in page.blocks:
        assert block.marks <= {"run", "needs-r"}
        if block.language == "toml":
            tomllib.loads(block.text)
        elif block.language != "python":
            for words, _ in block.commands():
                parse(words)


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_commands_in_the_text_and_their_options_exist(page):
    """These may be parts of a line, with placeholders in capitals."""
    for span in page.code_spans:
        if span.startswith("survparity "):
            command, words = find_command(span.split()[1:])
            if hasattr(command, "commands"):
                assert not words or words[0].isupper() or words in (["--help"], ["--version"]), span
            else:
                known = {flag for one in command.params for flag in one.opts + one.secondary_opts}
                assert {word for word in words if word.startswith("--")} <= known | {"--help"}, span


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("chekc", "No such command"),
        ("check --metod voom", "No such option"),
        ("check --method vooom", "vooom"),
        ("check --reference stored", "stored"),
    ],
)
def test_a_wrong_line_does_not_parse(line, complaint):
    with pytest.raises(Exception, match=complaint):
        parse(line.split())
