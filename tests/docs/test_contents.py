"""The manual leads somewhere, and leaves nothing public out."""

import re

import pytest

import python_impl
from python_impl import estimators
from tests.docs.manual import PAGES, ROOT, anchors, command_names

BY_NAME = {page.name: page for page in PAGES}
INDEX = BY_NAME["docs/methods/README.md"]
METHOD_PAGES = [page for page in PAGES if page.path.parent == INDEX.path.parent and page != INDEX]


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_lead_to_files_and_headings(page):
    assert {file for file, _ in page.links if not file.exists()} == set()
    assert [(file, to) for file, to in page.links if to and to not in anchors(file)] == []


def test_the_readme_links_every_page():
    linked = {file for file, _ in BY_NAME["README.md"].links}
    assert [page.name for page in PAGES if page.path not in linked] == ["README.md"]


def test_paths_in_the_manual_exist():
    in_project = re.compile(r"(python_impl|r_reference|parity|tests|scripts)/[a-z_/.-]+")
    spans = {span for page in PAGES for span in page.code_spans if in_project.fullmatch(span)}
    assert spans
    assert [span for span in spans if not (ROOT / span).exists()] == []


def test_pages_that_the_source_names_exist():
    packages = [ROOT / name for name in ("python_impl", "r_reference", "parity")]
    sources = [file for one in packages for kind in ("*.py", "*.toml") for file in one.rglob(kind)]
    named = {
        n for file in sources for n in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))
    }
    assert named
    assert named <= BY_NAME.keys()


@pytest.mark.parametrize("name", python_impl.__all__)
def test_the_index_lists_each_public_name_and_its_page_describes_it(name):
    row = re.search(rf"^\|[^|]*`{name}`.*", INDEX.text, re.M)
    assert row
    if not name.endswith("Error"):
        page = BY_NAME["docs/methods/" + re.search(r"\(([\w-]+\.md)\) \|$", row[0])[1]]
        assert re.search(rf"`{name}[`(]", page.text)


@pytest.mark.parametrize("name", estimators.__all__)
def test_each_estimator_is_described(name):
    assert f"`{name}(" in BY_NAME["docs/estimators.md"].text


@pytest.mark.parametrize("command", list(command_names()))
def test_each_command_is_shown(command):
    assert any(re.search(rf"{command}(?![\w-])", page.text) for page in PAGES)


@pytest.mark.parametrize("page", METHOD_PAGES, ids=str)
def test_each_method_page_has_an_example_and_its_departures(page):
    assert any(block.language == "python" for block in page.blocks)
    assert "departures-from-r-and-the-papers" in anchors(page.path)
