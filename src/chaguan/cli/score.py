"""`chaguan score`. Each game that it scores has a module `score_GAME`."""

import json
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any

import typer

from chaguan.cli.choosing import read_game, read_options
from chaguan.cli.language import LanguageFlag
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.frozen import to_plain
from chaguan.core.game import split_options
from chaguan.core.text import fold_name
from chaguan.core.words import ENGLISH, in_language
from chaguan.games import GAMES, find_rulebook, folder_of, load

_mahjong = partial(typer.Option, rich_help_panel="mahjong")
_heaven_nine = partial(typer.Option, rich_help_panel="heaven-nine")


def score(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME")],
    hand: Annotated[list[str] | None, typer.Argument(metavar="HAND")] = None,
    win: Annotated[str | None, _mahjong(metavar="TILE")] = None,
    exposed: Annotated[list[str] | None, _mahjong(metavar="TILES")] = None,
    concealed_kongs: Annotated[list[str] | None, _mahjong(metavar="TILES")] = None,
    flowers: Annotated[list[str] | None, _mahjong(metavar="TILES")] = None,
    self_drawn: Annotated[bool, _mahjong("--self-drawn")] = False,
    seat_wind: Annotated[str | None, _mahjong(metavar="WIND")] = None,
    round_wind: Annotated[str | None, _mahjong(metavar="WIND")] = None,
    replacement: Annotated[str | None, _mahjong(metavar="NUMBER")] = None,
    robbed: Annotated[bool, _mahjong("--robbed")] = False,
    last_tile: Annotated[bool, _mahjong("--last-tile")] = False,
    heavenly: Annotated[bool, _mahjong("--heavenly")] = False,
    earthly: Annotated[bool, _mahjong("--earthly")] = False,
    won: Annotated[list[str] | None, _heaven_nine(metavar="COUNTS")] = None,
    winner: Annotated[str | None, _heaven_nine(metavar="WIND")] = None,
    dealer: Annotated[str | None, _heaven_nine(metavar="WIND")] = None,
    streak: Annotated[str | None, _heaven_nine(metavar="NUMBER")] = None,
    endings: Annotated[list[str] | None, _heaven_nine(metavar="NAME")] = None,
    caught_seat: Annotated[str | None, _heaven_nine(metavar="WIND")] = None,
    bonus: Annotated[list[str] | None, _heaven_nine(metavar="BONUS")] = None,
    rules: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    option: Annotated[list[str] | None, typer.Option("--option", "-o", metavar="PAIR")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    language: LanguageFlag = None,
) -> None:
    """Score a mahjong hand or a Heaven-Nine deal that was played with real tiles."""
    try:
        game = read_game(game)
        name = find_rulebook(game).name
        scorer = _scorer_of(name)
        flags = _flags_given(context, name)
        options = _rule_options(game, rules, option or [])
        scored = scorer.score(options, hand or [], **flags)
    except Refusal as refusal:
        if as_json:
            with in_language(ENGLISH):
                problem = {"code": refusal.code, "values": refusal.values, "detail": str(refusal)}
            _print_json({"error": problem})
        raise
    if as_json:
        _print_json(scored.to_json())
    else:
        scored.show()


def _scorer_of(game: str) -> Any:
    modules = {name: f"{__package__}.score_{folder_of(name).name}" for name in GAMES}
    if not find_spec(modules[game]):
        choices = [name for name, module in modules.items() if find_spec(module)]
        raise InvalidInput("score.other-game", game=game, choices=choices)
    return import_module(modules[game])


def _flags_given(context: typer.Context, game: str) -> dict[str, Any]:
    """Those that belong to one game, which must be this one."""
    given = {}
    for parameter in context.command.params:
        name = str(parameter.name)
        owner, value = getattr(parameter, "rich_help_panel", None), context.params[name]
        if not owner or value is None or value is False or value == ():
            continue
        if owner != game:
            raise InvalidInput("score.other-flag", flag=parameter.opts[0], game=owner)
        given[name] = value
    return given


def _rule_options(game: str, rules: str | None, texts: list[str]) -> dict[str, Any]:
    options, match_options = split_options(find_rulebook(game), read_options(game, rules, texts))
    if match_options:
        raise InvalidInput("score.match-option", name=next(iter(match_options)))
    if fold_name(game) not in GAMES:
        # Another name for a game may stand for one of its rule sets.
        options["rules"] = load(game, **options).options["rules"]
    return options


def _print_json(value: object) -> None:
    typer.echo(json.dumps(to_plain(value), indent=2))
