"""Reading a game, rule set, option or level from the command line, in English or Chinese."""

from collections.abc import Sequence
from typing import Any

from chaguan.bots import LEVELS
from chaguan.core.errors import InvalidInput
from chaguan.core.game import split_options
from chaguan.core.options import by_any_name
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
            table = f"{rulebook.name}.rules" if name == "rules" else "choice"
            choices = [str(choice).lower() for choice in declared[name].choices]
            choices += ["no-limit"] if declared[name].may_be_unlimited else []
            value = name_meant(value, {choice: f"{table}.{choice}" for choice in choices})
        options[name] = value
    return options


def read_rule_options(
    game: str, rules: str | None, texts: Sequence[str] | None, refusal: str
) -> dict[str, Any]:
    """Read the options of a command that plays no match. A match option raises `refusal`."""
    given = read_options(game, rules, texts or ())
    options, match_options = split_options(find_rulebook(game), given)
    if match_options:
        raise InvalidInput(refusal, name=next(iter(match_options)))
    return options
