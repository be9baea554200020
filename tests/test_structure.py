"""The rules of the source tree that import-linter cannot check. See docs/architecture.md."""

import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import chaguan
from chaguan.core import words
from chaguan.games import GAMES, folder_of

PACKAGE = Path(chaguan.__file__).parent
CODE = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".css", ".html")]


def files_with(pattern, paths):
    """An example in a docstring does not count."""
    texts = {path: re.sub(r">>> .*", "", path.read_text(encoding="utf-8")) for path in paths}
    found = (path for path, text in texts.items() if re.search(pattern, text, re.IGNORECASE))
    return sorted(path.relative_to(PACKAGE).as_posix() for path in found)


@pytest.mark.parametrize("game", GAMES)
def test_outside_its_folder_only_the_registry_names_a_game(game):
    outside = [path for path in CODE if folder_of(game) not in path.parents]
    assert files_with(game.replace("-", ".?"), outside) == ["games/__init__.py"]


def test_only_mahjong_knows_of_faan():
    assert files_with("faan", [p for p in CODE if folder_of("mahjong") not in p.parents]) == []


@pytest.mark.parametrize("language", words.LANGUAGES)
def test_no_entry_of_the_catalogue_is_in_two_files(language):
    tables = (tomllib.loads(file.read_text("utf-8")) for file in words.word_files(language))
    keys = Counter(key for table in tables for key, _ in words._flatten(table))
    assert [key for key, count in keys.items() if count > 1] == []


def test_no_game_imports_the_registry():
    own = [path for game in GAMES for path in folder_of(game).rglob("*.py")]
    assert files_with(r"from chaguan(\.games)? import", own) == []
