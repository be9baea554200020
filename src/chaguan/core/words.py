"""The catalogue: every word that a player reads, as templates in three languages.

Shared entries are in `locales/LANGUAGE/*.toml`, and a game's in its own `locales/LANGUAGE.toml`.

In a template, `{name}` is a value, `{name:seat}` the player in that seat, and `{name:prefix}` the
entry `prefix.VALUE`. `{name:notation}` is a move such as `bar/22`, with each word that has an entry
`notation.WORD` replaced. A list is joined with `list-separator`. When `count` is 1, `KEY-one` is
used if it exists. The browser's `words.js` fills the same templates.

The language is English, whatever the machine's locale, until a caller asks for another.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from chaguan.core.frozen import FrozenDict

ENGLISH = "en"
TRADITIONAL = "zh-Hant"
SIMPLIFIED = "zh-Hans"
LANGUAGES = (ENGLISH, TRADITIONAL, SIMPLIFIED)

PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.-]+))?\}")
_MID_SENTENCE = re.compile("[a-z,] $")

_SHARED_FOLDER = Path(__file__).parents[1] / "locales"
_game_folders: list[Path] = []
_language = ContextVar("language", default=ENGLISH)


def set_language(language: str) -> None:
    """Change the language until the end of the `in_language` block around the caller."""
    _language.set(language)


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """Use this language inside the block."""
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def add_game_words(folders: Iterable[Path]) -> None:
    """Add each game's `locales` folder. The registry calls this before any word is needed."""
    _game_folders.extend(folders)


def word_files(language: str) -> list[Path]:
    """Return the TOML files of a language: the shared ones, and then one for each game."""
    games = [file for folder in _game_folders for file in folder.glob(f"{language}.toml")]
    return sorted((_SHARED_FOLDER / language).glob("*.toml")) + games


@cache
def written_entries(language: str) -> Mapping[str, str]:
    """Return the templates in a language's own files, by dotted key."""
    entries: dict[str, str] = {}
    for file in word_files(language):
        entries.update(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return entries


def catalogue(language: str | None = None) -> Mapping[str, str]:
    """Return all the templates of a language, by default the current one."""
    return _completed(language or _language.get())


@cache
def _completed(language: str) -> Mapping[str, str]:
    """Return a language's entries, with the English one for each that it lacks."""
    own = written_entries(language)
    english = written_entries(ENGLISH)
    lacking = {key: text for key, text in english.items() if key.removesuffix("-one") not in own}
    return {**lacking, **own}


def say(key: str, values: Mapping[str, object] | None = None, names: Sequence[str] = ()) -> str:
    """Fill the entry `key` with `values`. `names` are the players' names by seat."""
    given = values or {}
    entries = catalogue()
    if given.get("count") == 1 and f"{key}-one" in entries:
        key = f"{key}-one"

    def fill(placeholder: re.Match[str]) -> str:
        name, prefix = placeholder.groups()
        value = given[name]
        items = value if isinstance(value, list | tuple) else [value]
        words = [_word(item, prefix, names) for item in items]
        if prefix == "seat":
            words = _with_lower_case_you(words, placeholder)
        return entries["list-separator"].join(words)

    return PLACEHOLDER.sub(fill, entries[key])


def seat_name(seat: int, names: Sequence[str] = ()) -> str:
    return names[seat] if names else say("seat", {"seat": seat})


def in_notation(text: str) -> str:
    """Translate the words in an action's text, such as `pass` and `win`."""
    entries = catalogue()
    return re.sub("[a-z]+", lambda word: entries.get(f"notation.{word[0]}", word[0]), text)


def _word(value: Any, prefix: str | None, names: Sequence[str]) -> str:
    if prefix is None:
        return str(value)
    if prefix == "seat":
        return seat_name(value, names)
    if prefix == "notation":
        return in_notation(str(value))
    return say(f"{prefix}.{value}")


def _with_lower_case_you(names: list[str], placeholder: re.Match[str]) -> list[str]:
    """Lower the capital of "You", where it stands for a name in the middle of a sentence."""
    you = catalogue()["terminal.you"]
    follows_a_word = _MID_SENTENCE.search(placeholder.string, 0, placeholder.start())
    return [
        name.lower() if name == you and (follows_a_word or place > 0) else name
        for place, name in enumerate(names)
    ]


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


class Paragraph(NamedTuple):
    """Words as data, for any language: a key of the catalogue and its values.

    In the entry's text, each pair of `**` encloses a term to stress.
    """

    key: str
    values: FrozenDict

    def __str__(self) -> str:
        return say(self.key, self.values)


def paragraph(key: str, /, **values: Any) -> Paragraph:
    return Paragraph(key, FrozenDict(values))
