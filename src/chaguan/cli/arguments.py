"""Reading a game, rule set, option or level from the command line, in English or Chinese."""

from collections.abc import Sequence
from typing import Any

from chaguan.bots import LEVELS
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Rulebook
from chaguan.core.options import Option, by_any_name
from chaguan.core.text import fold, fold_name, name_meant, quote
from chaguan.games import GAMES, find_rulebook


def read_game(typed: str) -> str:
    return name_meant(typed, {game: f"{game}.name" for game in GAMES})


def read_level(typed: str) -> str:
    return name_meant(typed, {level: f"level.{level}" for level in LEVELS})


def read_options(game: str, rules: str | None, texts: Sequence[str] = ()) -> dict[str, Any]:
    """Read the options that `--rules` and each `-o NAME=VALUE` give."""
    rulebook = find_rulebook(game)
    declared = by_any_name(rulebook.options)
    labels = {option.name: f"option.{option.name}" for option in rulebook.options}
    options: dict[str, Any] = {}
    for text in [*texts, *([f"rules={rules}"] if rules else [])]:
        name, equals, value = text.replace("＝", "=").partition("=")
        name = fold_name(name_meant(name, labels)).replace("-", "_")
        if not equals:
            raise InvalidInput("terminal.bad-option", text=quote(text))
        if name in options:
            raise InvalidInput("terminal.option-twice", name=quote(name))
        if name in declared and fold(value):
            value = name_meant(value, _value_keys(rulebook, declared[name]))
        options[name] = value
    return options


def _value_keys(rulebook: Rulebook, option: Option) -> dict[str, str]:
    table = f"{rulebook.name}.rules" if option.name == "rules" else "choice"
    names = [str(choice).lower() for choice in option.choices]
    if option.may_be_unlimited:
        names.append("no-limit")
    return {name: f"{table}.{name}" for name in names}
