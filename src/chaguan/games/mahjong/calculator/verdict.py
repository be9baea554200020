"""The calculator's verdict on a hand: what it is worth and who pays, or what it waits for."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from chaguan.core.errors import InvalidInput
from chaguan.core.events import Event, event
from chaguan.core.frozen import Tiles
from chaguan.core.game import Game, make_game, split_options
from chaguan.core.payments import Payment
from chaguan.games.mahjong.calculator import checks
from chaguan.games.mahjong.calculator.hand import Hand
from chaguan.games.mahjong.hands.tiles import COPIES, KINDS, SEATS, Group
from chaguan.games.mahjong.hands.wins import Pattern, Win
from chaguan.games.mahjong.rule_sets import rule_set
from chaguan.games.mahjong.rule_sets.base import RuleSet
from chaguan.games.mahjong.rules.rulebook import RULEBOOK

# A hand by itself has no seats, and any three will do to find out who pays what.
_WINNER, _FEEDER, _ONLOOKER = 0, 1, 2
_KINDS_BY_COPIES = {1: "chow", 3: "pung", 4: "kong"}


@dataclass(frozen=True)
class Due:
    """What each player in one role pays the winner."""

    role: Literal["each", "discarder", "robbed", "onlooker", "liable"]
    amount: int
    working: tuple[Event, ...]


@dataclass(frozen=True)
class Wait:
    """A tile that would win, and the faan that it would make. They are None if none are counted."""

    tile: str
    on_discard: int | None
    self_drawn: int | None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The answer for one hand. Its fields are sent to the page as they are."""

    verdict: Literal["win", "too-small", "waiting"]
    faan: int | None = None
    """The faan before the limit. `paid_faan` is after it."""
    paid_faan: int | None = None
    short_by: int = 0
    """How many faan it lacks for the minimum."""
    patterns: tuple[Pattern, ...] = ()
    groups: tuple[Tiles, ...] = ()
    """The concealed tiles, split into their groups and pair."""
    win: str | None = None
    self_drawn: bool = False
    by_flowers: bool = False
    """Whether only a seventh or an eighth flower makes it a win."""
    payments: tuple[Due, ...] = ()
    total: int = 0
    liability: bool = False
    """Whether the player who fed the group that showed the hand pays the total."""
    waits: tuple[Wait, ...] = ()


def game_with(options: Mapping[str, object]) -> Game:
    """Return the game to score by: `hong-kong` unless told otherwise. Match options are ignored."""
    rule_options, _ = split_options(RULEBOOK, options)
    return make_game(RULEBOOK, {"rules": "hong-kong", **rule_options})


def verdict_on(hand: Hand, game: Game) -> Verdict:
    """Score a hand that is complete or waiting. Otherwise raise InvalidInput, saying why not."""
    rules = rule_set(game.options)
    try:
        checks.check_tiles_so_far(hand, rules)
        return _verdict(hand, rules)
    except InvalidInput as error:
        raise checks.reword_for_player(error) from None


def _verdict(hand: Hand, rules: RuleSet) -> Verdict:
    win = None if hand.missing else _win_with(hand, rules)
    # Whoever goes on to win on a discard has let the win by flowers pass.
    flowers = rules.flower_wins.get(len(hand.flowers)) if win is None or hand.self_drawn else None
    if flowers and (win is None or (win.faan or 0) <= flowers.faan):
        win = Win(_WINNER, None, None, (), flowers.faan, (flowers,))
    if win is not None:
        return _verdict_on_win(win, rules, has_flower_win=flowers is not None)
    if hand.missing == 1:
        return Verdict(verdict="waiting", waits=_waits(hand, rules))
    raise checks.why_incomplete(hand, rules)


def _win_with(hand: Hand, rules: RuleSet) -> Win | None:
    """Return the win that a full hand makes, or None if it is not complete."""
    checks.check_ways(hand)
    # The order of the groups decides liability. A hand does not say it, so claimed ones go last.
    groups = [Group("kong", tiles, fed_by=None) for tiles in hand.concealed_kongs]
    for tiles in hand.exposed:
        groups.append(Group(_KINDS_BY_COPIES[tiles.count(tiles[0])], tiles, _FEEDER))
    fed_by = None if hand.self_drawn else _FEEDER
    return rules.make_win(hand.to_winning_hand(has_flowers=rules.flowers), _WINNER, fed_by, groups)


def _verdict_on_win(win: Win, rules: RuleSet, *, has_flower_win: bool) -> Verdict:
    """Pay a win, unless it is too small. With a win by flowers on offer, there is no minimum."""
    shortfall = max(rules.min_faan - (win.faan or 0), 0)
    is_enough = rules.why_barred(win, by_flowers=has_flower_win) is None
    # Liability is shown as one due for all three players, so their payments are taken without it.
    payments = rules.payments(replace(win, liable=None)) if is_enough else ()
    return Verdict(
        verdict="win" if is_enough else "too-small",
        faan=win.faan,
        paid_faan=min(win.faan, rules.limit) if payments and win.faan is not None else None,
        short_by=0 if is_enough else shortfall,
        patterns=win.patterns,
        groups=win.groups,
        win=win.tile,
        self_drawn=win.fed_by is None,
        by_flowers=win.is_by_flowers or (has_flower_win and shortfall > 0),
        payments=_dues(payments, win),
        total=sum(payment.amount for payment in payments),
        liability=win.liable is not None and is_enough,
    )


def _dues(payments: Sequence[Payment], win: Win) -> tuple[Due, ...]:
    """Group the payments between seats by the payer's role."""
    if win.liable is not None and payments:
        working = (*payments[0].working, event("mahjong.liable-for-all", count=len(payments)))
        return (Due("liable", sum(payment.amount for payment in payments), working),)
    owed = {payment.payer: (payment.amount, payment.working) for payment in payments}
    if SEATS - 1 in Counter(owed.values()).values():
        return (Due("each", *owed[_FEEDER]),)
    dues = []
    if _FEEDER in owed:
        dues.append(Due("robbed" if win.robbed else "discarder", *owed[_FEEDER]))
    if _ONLOOKER in owed:
        dues.append(Due("onlooker", *owed[_ONLOOKER]))
    return tuple(dues)


def _waits(hand: Hand, rules: RuleSet) -> tuple[Wait, ...]:
    """Return the waits of a hand that is one short. Raise InvalidInput if it has none."""
    completing = [tile for tile in KINDS if rules.is_complete((*hand.concealed, tile))]
    if not completing:
        raise checks.why_incomplete(hand, rules)
    available = [tile for tile in completing if hand.tiles.count(tile) < COPIES[tile]]
    if not available:
        raise InvalidInput("faan.dead-wait", tiles=completing)
    return tuple(_wait_for(tile, hand, rules) for tile in available)


def _wait_for(tile: str, hand: Hand, rules: RuleSet) -> Wait:
    """Score the tile as a discard and as a draw, each with the rarer ways that can go with it."""
    full = hand.won_on(tile)
    robbed = hand.robbed and tile not in hand.tiles
    fed = replace(full, self_drawn=False, replacement=0, heavenly=False, robbed=robbed)
    drawn = replace(full, self_drawn=True, robbed=False, earthly=False)
    wins = [_win_with(each, rules) for each in (fed, drawn)]
    return Wait(tile, *(win.faan if win else None for win in wins))
