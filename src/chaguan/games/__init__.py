"""The registry of games. No other shared file names a game; they all find it through here."""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game, Rulebook, make_game, split_options
from chaguan.core.match import Match
from chaguan.core.replay import replay_record
from chaguan.core.spec import GameSpec
from chaguan.core.text import fold_name, quote
from chaguan.core.words import add_game_words

if TYPE_CHECKING:
    from chaguan.core.score_sheet import SheetRules

__all__: list[str] = []

# In the order in which pages list them. A game's folder has its name, with `_` for `-`.
GAMES = (
    "mahjong",
    "heaven-nine",
    "shuanglu",
    "ta-gou-ta-doi",
)


def load(name: str, **options: Any) -> Game:
    """Return the game of this name, with the given rule options.

    >>> load("mahjong", rules="majiang").num_seats
    4
    """
    spec, implied = _look_up(name)
    defaults = {option: value for option, value in implied.items() if options.get(option) is None}
    game = make_game(spec.rulebook, options | defaults)
    for option, value in implied.items():
        if game.options[option] != value:
            found = f"{option}={game.options[option]}"
            raise InvalidInput("options-clash", first=fold_name(name), second=found)
    return game


def replay(record: Mapping[str, Any]) -> Match:
    """Play a record through the rules again, and return its match.

    Raise InvalidInput, naming the first thing in the record that is wrong.
    """
    return replay_record(record, open_match)


def open_match(name: str, options: Mapping[str, Any], seed: int | None = None) -> Match:
    """Start a match from one mapping that has both its rule options and its match options."""
    rule_options, match_options = split_options(find_rulebook(name), options)
    return Match(load(name, **rule_options), seed, **match_options)


def find_rulebook(name: str) -> Rulebook:
    """Return a game's rulebook, by its name or an alias as a user may type it."""
    spec, _ = _look_up(name)
    return spec.rulebook


def folder_of(name: str) -> Path:
    """Return the folder of one of `GAMES`, without importing the game."""
    return Path(__file__).with_name(name.replace("-", "_"))


@cache
def spec_of(name: str) -> GameSpec[Any]:
    """Return the spec of one of `GAMES`. A game is imported when it is first asked for."""
    spec: GameSpec[Any] = import_module(f"{__name__}.{folder_of(name).name}").SPEC
    return spec


@lru_cache(maxsize=256)
def sheet_rules_of(game: Game) -> "SheetRules":
    """Return the game's score sheet rules. They are cached, since every line asks for them."""
    return spec_of(game.name).sheet_rules(game)


def _look_up(name: str) -> tuple[GameSpec[Any], Mapping[str, str]]:
    """Return the spec for a typed name, and the rule options that the name stands for."""
    folded = fold_name(name)
    if folded in GAMES:
        return spec_of(folded), {}
    for spec in map(spec_of, GAMES):
        if folded in spec.aliases:
            return spec, spec.aliases[folded]
    raise InvalidInput("unknown-game", name=quote(name), choices=list(GAMES))


add_game_words(folder_of(name) / "locales" for name in GAMES)
