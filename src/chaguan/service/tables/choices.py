"""What can be chosen for a table: the list that clients are offered, and reading their choices."""

from typing import Any

from chaguan.bots import LEVELS
from chaguan.bots.warming import KERNEL_LEVEL
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game, Rulebook
from chaguan.core.match import Match
from chaguan.core.options import Option
from chaguan.core.spec import KernelUse
from chaguan.core.text import read_list, read_number, read_player_name
from chaguan.core.words import say
from chaguan.games import GAMES, find_rulebook, load, open_match
from chaguan.service.kernels import Kernels
from chaguan.service.tables.auto_play import PACES
from chaguan.service.tables.entries import TableSetup
from chaguan.service.tables.messages import NewTable
from chaguan.service.tables.presence import PHRASES
from chaguan.service.tables.seats import HUMAN
from chaguan.service.tables.state import Timing

_SEAT_KIND = Option("seats", None, choices=(HUMAN, *LEVELS))
LEVEL = Option("level", None, choices=LEVELS)
PACE = Option("pace", None, choices=tuple(PACES))
PHRASE = Option("phrase", None, choices=PHRASES)
_TURN_SECONDS = (5, 600)
_CLAIM_SECONDS = (1, 30)


def menu(kernels: Kernels | None = None) -> dict[str, Any]:
    """Describe the games and their options, and list the levels, paces and phrases.

    If `master` is offered under only some rule sets, a game has the others as `without_master`.
    """
    games = [_describe_game(find_rulebook(name)) for name in GAMES]
    lacking = [_without_master(game, kernels or Kernels()) for game in games]
    has_master = lacking != [game["rule_sets"] for game in games]
    for game, rule_sets in zip(games, lacking, strict=True):
        if has_master and rule_sets:
            game["without_master"] = rule_sets
    levels = [level for level in LEVELS if level != KERNEL_LEVEL or has_master]
    return {"games": games, "levels": levels, "paces": list(PACES), "phrases": list(PHRASES)}


def read_setup(body: NewTable, kernels: Kernels) -> TableSetup:
    """Check a request for a new table, and raise InvalidInput for the first thing that is wrong."""
    match = open_match(body.game, body.options)
    kinds = _read_seats(body.seats, match.game, kernels)
    return TableSetup(match, kinds, _read_timing(body, match), body.hints)


def read_name(name: str | None) -> str | None:
    """Check a player's name. A blank one counts as none."""
    return read_player_name(name) if name and name.strip() else None


def _read_seats(seats: list[str] | None, game: Game, kernels: Kernels) -> list[str]:
    if seats is None:
        return [HUMAN] + ["regular"] * (game.num_seats - 1)
    typed = read_list(seats, "seats", game.num_seats)
    kinds = [read_kind(_SEAT_KIND, kind, game, kernels) for kind in typed]
    if HUMAN not in kinds:
        raise InvalidInput("server.no-human")
    return kinds


def read_kind(option: Option, typed: object, game: Game, kernels: Kernels) -> str:
    """Check a seat's kind or a bot's level. `master` is not offered everywhere."""
    kind = str(option.read(typed))
    if kind == KERNEL_LEVEL:
        kernels.require(KernelUse.MASTER, game)
    return kind


def _read_timing(body: NewTable, match: Match) -> Timing:
    turn, claim = body.turn_seconds, body.claim_seconds
    if claim is not None and not match.game.rulebook.has_claims:
        raise InvalidInput("server.no-claims")
    return Timing(
        str(PACE.read(body.pace)),
        None if turn is None else read_number(turn, "turn_seconds", *_TURN_SECONDS),
        None if claim is None else read_number(claim, "claim_seconds", *_CLAIM_SECONDS),
    )


def _without_master(described: dict[str, Any], kernels: Kernels) -> list[str]:
    games = {rules: load(described["name"], rules=rules) for rules in described["rule_sets"]}
    return [rules for rules, game in games.items() if not kernels.offers(KernelUse.MASTER, game)]


def _describe_game(rulebook: Rulebook) -> dict[str, Any]:
    options = [_describe_option(option, "rule") for option in rulebook.rule_options]
    options += [_describe_option(option, "match") for option in rulebook.match_options]
    return {
        "name": rulebook.name,
        "title": say(f"{rulebook.name}.name"),
        "seats": rulebook.seats,
        "has_claims": rulebook.has_claims,
        "rule_sets": next(option["choices"] for option in options if option["name"] == "rules"),
        "options": options,
        "quick_options": dict(rulebook.quick_match),
        "first_rules": dict(rulebook.first_rules),
        "exhibits": list(rulebook.exhibits()),
    }


def _describe_option(option: Option, scope: str) -> dict[str, Any]:
    return {
        "name": option.name,
        "scope": scope,
        "about": say(f"option-about.{option.name}"),
        "default": option.default,
        "choices": list(option.choices) or None,
        "range": None if option.choices else [option.low, option.high],
        "is_amount": option.is_amount,
        "may_be_unlimited": option.may_be_unlimited,
        "default_under": [
            {"option": other, "value": value, "default": default}
            for other, defaults in option.default_under.items()
            for value, default in defaults.items()
        ],
        "refused_under": list(option.refused_under),
        "idle_under": list(option.idle_under),
        "instead_of": option.instead_of,
        "needs": option.needs,
        "section": option.section,
    }
