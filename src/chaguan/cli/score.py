"""`chaguan score`. Each game that it can score supplies a `ScoreCommand`, with its own flags."""

import inspect
import json
from collections.abc import Mapping
from typing import Annotated, Any

import typer
from rich.text import Text

from chaguan.cli.choosing import read_game, read_options
from chaguan.cli.language import LanguageFlag
from chaguan.cli.screen import console, show_payments, show_scores
from chaguan.cli.wording import title_of
from chaguan.core.calculator import Flag, ScoreReport, seat_names
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.frozen import to_plain
from chaguan.core.game import split_options
from chaguan.core.payments import scores_from
from chaguan.core.text import fold_name
from chaguan.core.words import ENGLISH, in_language
from chaguan.games import GAMES, find_rulebook, load, spec_of

_COMMANDS = {name: command for name in GAMES if (command := spec_of(name).score_command())}
_OWNERS = {flag: name for name, command in _COMMANDS.items() for flag in command.flags}
_STYLES = {
    "plain": "",
    "faint": "dim",
    "strong": "bold",
    "piece": "bold cyan",
    "success": "bold green",
    "failure": "bold yellow",
    "warning": "yellow",
}


def score(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    hand: Annotated[list[str] | None, typer.Argument(metavar="HAND")] = None,
    *,
    rules: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    option: Annotated[list[str] | None, typer.Option("--option", "-o", metavar="PAIR")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    language: LanguageFlag = None,
    **flags: object,
) -> None:
    """Score a hand or a deal that was played with real tiles."""
    try:
        game = read_game(game)
        name = find_rulebook(game).name
        if name not in _COMMANDS:
            raise InvalidInput("score.other-game", game=name, choices=list(_COMMANDS))
        given = _given_flags(flags, name)
        report = _COMMANDS[name].run(_rule_options(game, rules, option or []), hand or [], **given)
    except Refusal as refusal:
        if as_json:
            with in_language(ENGLISH):
                _print_json({"error": refusal.to_json()})
        raise
    if as_json:
        _print_json({"game": name, "options": report.game.options, **report.fields})
    else:
        _print_report(report)


def _given_flags(values: Mapping[str, object], game: str) -> dict[str, object]:
    """Return the games' flags that were given. Refuse one that belongs to another game."""
    given = {}
    for flag, owner in _OWNERS.items():
        if values[flag.name] in (None, False):
            continue
        if owner != game:
            raise InvalidInput("score.other-flag", flag=flag.spelling, game=owner)
        given[flag.name] = values[flag.name]
    return given


def _rule_options(game: str, rules: str | None, texts: list[str]) -> dict[str, Any]:
    options, match_options = split_options(find_rulebook(game), read_options(game, rules, texts))
    if match_options:
        raise InvalidInput("score.match-option", name=next(iter(match_options)))
    if fold_name(game) not in GAMES:
        # An alias of a game may stand for one of its rule sets.
        options["rules"] = load(game, **options).options["rules"]
    return options


def _print_json(value: object) -> None:
    typer.echo(json.dumps(to_plain(value), indent=2))


def _print_report(report: ScoreReport) -> None:
    console.print(title_of(report.game), style="bold")
    for line in report.lines:
        console.print(Text.assemble(*((text, _STYLES[style]) for text, style in line)))
    if report.payments:
        show_payments(report.payments, seat_names())
        console.print()
        show_scores(scores_from(report.payments, report.game.num_seats), seat_names())


def _parameter_for(flag: Flag, game: str) -> inspect.Parameter:
    """Declare a game's flag as Typer reads one: as an annotated parameter."""
    value_type = bool if flag.metavar is None else list[str] if flag.is_repeatable else str
    option = typer.Option(flag.spelling, metavar=flag.metavar, rich_help_panel=game)
    return inspect.Parameter(
        flag.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[value_type, option],
    )


def _signature_with_flags() -> inspect.Signature:
    """Return the signature of `score`, with each game's flags in place of `**flags`."""
    game, hand, *shared, _ = inspect.signature(score).parameters.values()
    own = (_parameter_for(flag, owner) for flag, owner in _OWNERS.items())
    return inspect.Signature([game, hand, *own, *shared])


score.__signature__ = _signature_with_flags()  # type: ignore[attr-defined]
