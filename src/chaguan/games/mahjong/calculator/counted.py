"""The hand that a line's faan were counted from. It is kept, as its winds may yet change."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.score_sheet import Field, SheetEntry, read_fields
from chaguan.core.text import MAX_NOTE_LENGTH, read_line
from chaguan.games.mahjong.calculator.hand import GROUPS, read_hand
from chaguan.games.mahjong.calculator.judging import judge
from chaguan.games.mahjong.calculator.verdict import Verdict
from chaguan.games.mahjong.hands.tiles import SEATS, WINDS
from chaguan.games.mahjong.hands.wins import Pattern

_MAX_TILES_LENGTH = 200
_SWITCHES = ("self_drawn", "robbed", "last_tile", "heavenly", "earthly")
_WAYS = (
    *(Field(name, "choice", choices=tuple(WINDS)) for name in ("seat_wind", "round_wind")),
    *(Field(name, "switch") for name in _SWITCHES),
    Field("replacement", "number", high=GROUPS, default=0),
)


def read_counted(given: object) -> FrozenDict:
    """Its `tiles`, the ways in which it won, and the `words` that it put in the line's note."""
    if not isinstance(given, Mapping):
        raise InvalidInput("entry.bad-counted")
    said = dict(given)
    try:
        tiles = read_hand(read_line(said.pop("tiles", ""), "tiles", _MAX_TILES_LENGTH)).to_text()
        words = read_line(said.pop("words", ""), "words", MAX_NOTE_LENGTH)
        return FrozenDict(tiles=tiles, words=words, **read_fields(_WAYS, said, SEATS))
    except InvalidInput:
        raise InvalidInput("entry.bad-counted") from None


def is_miscounted(game: Game, entry: SheetEntry, conditions: FrozenDict) -> bool:
    """Whether the hand, under the winds and rules that the line now has, is worth other faan."""
    if "counted" not in entry:
        return False
    now = {
        "seat_wind": conditions["seat_winds"][entry["winner"]],
        "round_wind": conditions["round_wind"],
        "self_drawn": entry["fed_by"] is None,
    }
    verdict = _verdict_on(game, FrozenDict({**entry["counted"], **now}))
    return verdict is None or verdict.faan != entry["faan"]


def brings_liability(game: Game, entry: SheetEntry) -> bool:
    """Whether the entry's counted hand is one that a single player may have to pay for."""
    verdict = _verdict_on(game, entry["counted"])
    return verdict is not None and verdict.liability and entry["fed_by"] is None


def patterns_of(game: Game, entry: SheetEntry) -> tuple[Pattern, ...]:
    """The patterns for which a counted hand was paid. Empty if the rules no longer give them."""
    verdict = _verdict_on(game, entry["counted"]) if "counted" in entry else None
    return verdict.patterns if verdict and verdict.faan == entry["faan"] else ()


# Each change to a sheet asks again about all of its lines.
@lru_cache(maxsize=4096)
def _verdict_on(game: Game, counted: FrozenDict) -> Verdict | None:
    ways = {field.name: counted[field.name] for field in _WAYS}
    try:
        return judge(replace(read_hand(counted["tiles"]), **ways), game)
    except InvalidInput:
        return None
