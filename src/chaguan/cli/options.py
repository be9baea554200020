"""`chaguan options`: a game's rule sets and options, with their defaults."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer
from rich.padding import Padding
from rich.text import Text

from chaguan.cli.arguments import read_game, read_options
from chaguan.cli.language import LanguageFlag
from chaguan.cli.screen import console
from chaguan.core.match import all_options
from chaguan.core.options import Option, Value
from chaguan.core.words import say
from chaguan.games import open_match


def options(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    rules: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    language: LanguageFlag = None,
) -> None:
    """List a game's rule sets, and the options of one of them."""
    game = read_game(game)
    match = open_match(game, read_options(game, rules))
    defaults = all_options(match)
    rule_sets, *others = match.game.rulebook.options

    console.print(say("terminal.rule-sets"), style="bold")
    for name in rule_sets.choices:
        about = say(f"{match.game.name}.rules-about.{name}")
        # A Chinese spelling is understood, but the rule set's one Chinese name is the catalogue's.
        spellings = filter(str.isascii, rule_sets.spellings)
        other_names = [word for word in spellings if rule_sets.spellings[word] == name]
        _show(str(name), say(f"{match.game.name}.rules.{name}"), about, other_names)

    console.print()
    console.print(say("terminal.options", defaults), style="bold")
    elsewhere = []
    for option in others:
        if defaults["rules"] in (*option.refused_under, *option.idle_under):
            elsewhere.append(option.name)
        else:
            about = say(f"option-about.{option.name}")
            name = say("terminal.option", {"name": option.name})
            _show(name, _values(option, defaults), about, list(option.other_names))
    if elsewhere:
        console.print()
        console.print(say("terminal.other-options", {"names": elsewhere}))


def _values(option: Option, defaults: Mapping[str, Any]) -> str:
    if option.choices:
        values = say("list-separator").join(map(_as_typed, option.choices))
    elif option.is_amount:
        values = say("money.range", {"high": option.high})
    else:
        key = "terminal.range-or-none" if option.may_be_unlimited else "terminal.range"
        values = say(key, {"low": option.low, "high": option.high})
    if option.name not in defaults:
        return values
    default = _as_typed(defaults[option.name])
    return say("terminal.with-default", {"values": values, "default": default})


def _as_typed(value: Value) -> str:
    if isinstance(value, str):
        return say("terminal.choice", {"name": value})
    if isinstance(value, bool):
        return say("terminal.on" if value else "terminal.off")
    return say("terminal.none") if value is None else str(value)


def _show(name: str, note: str, about: str, other_names: list[str]) -> None:
    if other_names:
        about = say("terminal.also-called", {"about": about, "names": other_names})
    console.print(Text.assemble("  ", (name, "bold cyan"), "  ", (note, "dim")))
    console.print(Padding(Text(about), (0, 0, 0, 6), expand=False), soft_wrap=False)
