"""`chaguan score`. Each game that it can score supplies a `ScoreCommand`, with its own flags."""

import json
from collections.abc import Mapping
from functools import cache, cached_property
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from rich.text import Text
from typer.main import get_command

from chaguan.cli.arguments import read_game, read_rule_options
from chaguan.cli.help import Command
from chaguan.cli.language import LanguageFlag
from chaguan.cli.screen import console, show_payments, show_scores, title_of
from chaguan.core.calculator import Flag, ScoreCommand, ScoreReport, seat_names
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.frozen import to_plain
from chaguan.core.payments import scores_from
from chaguan.core.text import fold_name
from chaguan.core.words import ENGLISH, in_language
from chaguan.games import GAMES, find_rulebook, load, spec_of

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
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME")],
    hand: Annotated[list[str] | None, typer.Argument(metavar="HAND")] = None,
    rules: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    option: Annotated[list[str] | None, typer.Option("--option", "-o", metavar="PAIR")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    language: LanguageFlag = None,
) -> None:
    """Score a hand or a deal that was played with real tiles."""
    try:
        game = read_game(game)
        name = find_rulebook(game).name
        if name not in _commands():
            raise InvalidInput("score.other-game", game=name, choices=list(_commands()))
        given = _given_flags(context.obj, name)
        options = read_rule_options(game, rules, option, "score.match-option")
        if fold_name(game) not in GAMES:
            # An alias of a game may stand for one of its rule sets.
            options["rules"] = load(game, **options).options["rules"]
        report = _commands()[name].run(options, hand or [], **given)
    except Refusal as refusal:
        if as_json:
            with in_language(ENGLISH):
                _print_json({"error": refusal.to_json()})
        raise
    if as_json:
        _print_json({"game": name, "options": report.game.options, **report.fields})
    else:
        _print_report(report)


def _given_flags(values: Mapping[Flag, object], game: str) -> dict[str, object]:
    """Return the games' flags that were given. Refuse one that belongs to another game."""
    given = {}
    for flag, owner in _flag_owners().items():
        if values[flag] in (None, False, ()):
            continue
        if owner != game:
            raise InvalidInput("score.other-flag", flag=flag.spelling, game=owner)
        given[flag.name] = values[flag]
    return given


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


@cache
def _commands() -> dict[str, ScoreCommand]:
    return {name: command for name in GAMES if (command := spec_of(name).score_command())}


def _flag_owners() -> dict[Flag, str]:
    return {flag: name for name, command in _commands().items() for flag in command.flags}


def _game_options() -> list[Any]:
    """Build the games' flags. Typer makes options only from a function's signature."""
    parameters = []
    for flag, game in _flag_owners().items():
        kind = bool if flag.metavar is None else list[str] if flag.is_repeatable else str
        option = typer.Option(None, flag.spelling, metavar=flag.metavar, rich_help_panel=game)
        parameter = Parameter(flag.name, Parameter.KEYWORD_ONLY, default=option, annotation=kind)
        parameters.append(parameter)

    def declaration() -> None: ...

    declaration.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    app = typer.Typer(add_completion=False)
    app.command()(declaration)
    return get_command(app).params


class CommandWithGameFlags(Command):
    """Adds the games' flags to `score`, and hands it their values as `context.obj`.

    They are added on first use, so that other commands do not wait for every game to be imported.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._shared = vars(self).pop("params")

    @cached_property
    def params(self) -> list[Any]:  # type: ignore[override]
        game, hand, *options = self._shared
        return [game, hand, *_game_options(), *options]

    def invoke(self, ctx: Any) -> Any:
        ctx.obj = {flag: ctx.params.pop(flag.name) for flag in _flag_owners()}
        return super().invoke(ctx)
