"""Between the library's English names and the words that the terminal shows for them."""

from collections.abc import Iterable

from chaguan.core.action import Action
from chaguan.core.game import Game
from chaguan.core.options import Value
from chaguan.core.text import MAX_TEXT_LENGTH, fold
from chaguan.core.words import ENGLISH, LANGUAGES, catalogue, in_notation, say


def title_of(game: Game) -> str:
    rules = say(f"{game.name}.rules.{game.options['rules']}")
    return say("terminal.title", {"game": say(f"{game.name}.name"), "rules": rules})


def action_in_words(game: str, action: Action) -> str:
    """Write an action for the menu, in a form that can also be typed."""
    if not action.tiles:
        return in_notation(action.text)
    verb = catalogue().get(f"{game}.verb.{action.verb}") or in_notation(action.verb)
    # A pung or a kong is written with just one of its tiles.
    written = action.text.split()[1:]
    tiles = written if set(written) <= set(action.tiles) else action.tiles
    return " ".join([verb, *(say(f"sketch.tile.{game}", {"tile": tile}) for tile in tiles)])


def value_in_words(value: Value) -> str:
    """Write an option's value as the browser's form shows it."""
    if value is None:
        return say("choice.no-limit")
    if isinstance(value, bool | str):
        return say(f"choice.{str(value).lower()}")
    return str(value)


def in_figures(returns: float, decimals: int) -> str:
    return f"{returns:+z.{decimals}f}"


def is_word_for(key: str, typed: str) -> bool:
    """Tell whether the text is one of the entry's words, in any language."""
    word = fold(typed[:MAX_TEXT_LENGTH])
    return any(word in catalogue(language)[key].split() for language in LANGUAGES)


def translated(english: str, keys: Iterable[str]) -> str:
    """Translate text that was reported in English, if it is one of these entries."""
    return next((say(key) for key in keys if catalogue(ENGLISH)[key] == english), english)
