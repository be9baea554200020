"""Shuanglu on a score sheet: wins, and the tokens that are gained during a game."""

from collections import Counter
from collections.abc import Iterable, Sequence

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment
from chaguan.core.score_sheet import SEAT, WINNER, EntryKind, Field, SheetEntry, SheetRules
from chaguan.games.shuanglu.rules import scoring
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.scoring import Gain
from chaguan.games.shuanglu.rules.variants import Variant


def sheet_rules(game: Game) -> SheetRules:
    """Return the variant's entries. Its tokens come from a common pile."""
    variant = rule_set(game.options)
    ways, gains = scoring.ways_to_win(variant), tuple(scoring.tokens_by_kind(variant))
    way = Field("way", "choice", choices=ways, words="entry.way")
    kinds = [EntryKind("win", (WINNER, way) if len(ways) > 1 else (WINNER,), _pay_for_win)]
    if gains:
        gain = Field("gain", "choice", choices=gains, words="entry.gain")
        kinds.append(EntryKind("gain", (SEAT, gain), _pay_for_gain, ends_deal=False))
    # No conditions are shown: handicaps are options, and the first thrower is drawn at the table.
    return SheetRules(
        kinds=tuple(kinds), show_conditions=lambda _: {}, check_deal=_check_deal, has_pile=True
    )


def _check_deal(game: Game, entries: Sequence[SheetEntry]) -> None:
    """Refuse a second gain of a token that a player can earn only once in a game."""
    pattern = rule_set(game.options).pattern
    paid_once = [scoring.LIFTED_HEAD]
    if pattern and pattern.reward == "token-once":
        paid_once.append(pattern.name)
    gains = Counter(Gain(each["seat"], each["gain"]) for each in entries if "gain" in each)
    for gain, times in gains.items():
        if times > 1 and gain.kind in paid_once:
            raise InvalidInput("entry.gained-twice", gain=gain.kind)


def way_in(variant: Variant, entry: SheetEntry) -> str:
    """Return how an entry's game was won. A variant with only one way does not ask."""
    return entry.get("way") or scoring.ways_to_win(variant)[0]


def _pay_for_win(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterable[Payment]:
    variant = rule_set(game.options)
    yield scoring.tokens_for_win(variant, entry["winner"], way_in(variant, entry))


def _pay_for_gain(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterable[Payment]:
    yield scoring.tokens_for_gain(rule_set(game.options), Gain(entry["seat"], entry["gain"]))
