"""The games by name. Every other layer finds its part of a game through this map."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game, make_game, split_options
from chaguan.core.match import Match
from chaguan.core.replay import replay_record
from chaguan.core.rulebook import Rulebook
from chaguan.core.text import fold_name, quote

__all__: list[str] = []

PACKAGES = {
    "mahjong": "mahjong",
    "heaven-nine": "heaven_nine",
    "shuanglu": "shuanglu",
    "ta-gou-ta-doi": "ta_gou_ta_doi",
}

# Other names of a game, each with the rule options that it stands for.
_ALIASES: dict[str, tuple[str, dict[str, str]]] = {
    "majiang": ("mahjong", {"rules": "majiang"}),
    "pushuang": ("shuanglu", {}),
}


def load(name: str, **options: Any) -> Game:
    """A game by name, with its rule options, such as `load("mahjong", rules="majiang")`."""
    game_name, implied = _look_up(name)
    defaults = {option: value for option, value in implied.items() if options.get(option) is None}
    game = make_game(find_rulebook(game_name), options | defaults)
    for option, value in implied.items():
        if game.options[option] != value:
            found = f"{option}={game.options[option]}"
            raise InvalidInput("options-clash", first=fold_name(name), second=found)
    return game


def replay(record: Mapping[str, Any]) -> Match:
    """The match in a record. Raises InvalidInput, naming the first thing that is wrong."""
    return replay_record(record, open_match)


def open_match(name: str, options: Mapping[str, Any], seed: int | None = None) -> Match:
    """A new match, from rule and match options alike."""
    rule_options, match_options = split_options(find_rulebook(name), options)
    return Match(load(name, **rule_options), seed, **match_options)


def find_rulebook(name: str) -> Rulebook:
    game_name, _ = _look_up(name)
    rulebook: Rulebook = import_module(f"{__name__}.{PACKAGES[game_name]}.rulebook").RULEBOOK
    return rulebook


def _look_up(name: str) -> tuple[str, dict[str, str]]:
    folded = fold_name(name)
    if folded in PACKAGES:
        return folded, {}
    if folded in _ALIASES:
        return _ALIASES[folded]
    raise InvalidInput("unknown-game", name=quote(name), choices=list(PACKAGES))
