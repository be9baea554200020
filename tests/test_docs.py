import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

import chaguan
from chaguan.games import GAMES, find_rulebook

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"```pycon\n(.*?)```", re.DOTALL)


def read(page):
    return page.read_text(encoding="utf-8")


FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
SOURCE = ROOT / "src"
WITH_EXAMPLES = [f.relative_to(SOURCE) for f in sorted(SOURCE.rglob("*.py")) if ">>> " in read(f)]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if "```py" in read(p)], ids=lambda p: p.name)
def test_the_examples_run_as_shown(page):
    assert "```python" not in read(page), "write examples as pycon, so that they are run"
    examples = "\n".join(EXAMPLE.findall(read(page)))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


@pytest.mark.parametrize("name", GAMES)
def test_a_games_page_names_its_rule_sets_and_options(name):
    page, rulebook = read(ROOT / "docs" / f"{name}.md"), find_rulebook(name)
    names = [*rulebook.options[0].choices, *(option.name for option in rulebook.options)]
    assert [each for each in names if f"`{each}`" not in page] == []


@pytest.mark.parametrize("file", WITH_EXAMPLES, ids=lambda file: file.as_posix())
def test_the_examples_in_docstrings_run_as_shown(file):
    module = import_module(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
    result = doctest.testmod(module, extraglobs={"chaguan": chaguan}, optionflags=FLAGS)
    assert result.attempted
    assert not result.failed
