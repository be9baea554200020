"""The calculator's answer, and who pays what for a win."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from chaguan.core.events import Event, event
from chaguan.core.frozen import Tiles
from chaguan.core.payments import Payment
from chaguan.games.mahjong.hands.tiles import SEATS
from chaguan.games.mahjong.hands.wins import Pattern, Win
from chaguan.games.mahjong.rule_sets.base import RuleSet

# A lone hand has no seats, and any three will do to find out who pays what.
WINNER, FEEDER, ONLOOKER = 0, 1, 2


@dataclass(frozen=True)
class Due:
    """What each player in one role pays the winner."""

    role: Literal["each", "discarder", "robbed", "onlooker", "liable"]
    amount: int
    working: tuple[Event, ...]


@dataclass(frozen=True)
class Wait:
    """A tile, and the faan of a win on it. They are None where faan are not counted."""

    tile: str
    on_discard: int | None
    self_drawn: int | None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    verdict: Literal["win", "too-small", "waiting"]
    faan: int | None = None
    """Before the limit."""
    paid_faan: int | None = None
    short_by: int = 0
    """Of the minimum."""
    patterns: tuple[Pattern, ...] = ()
    groups: tuple[Tiles, ...] = ()
    """The concealed tiles, as they were read."""
    win: str | None = None
    self_drawn: bool = False
    by_flowers: bool = False
    """Only a seventh or an eighth flower makes it a win."""
    payments: tuple[Due, ...] = ()
    total: int = 0
    liability: bool = False
    """Whoever fed the group that showed the hand pays the total."""
    waits: tuple[Wait, ...] = ()


def verdict_on(
    win: Win, rules: RuleSet, *, has_flower_win: bool = False, liability: bool = False
) -> Verdict:
    """With a win by flowers on offer, a hand needs no minimum."""
    shortfall = max(rules.min_faan - (win.faan or 0), 0)
    is_enough = has_flower_win or not shortfall
    payments = rules.payments(win) if is_enough else ()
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
        payments=_dues(payments, win, liability),
        total=sum(payment.amount for payment in payments),
        liability=liability and is_enough,
    )


def _dues(payments: Sequence[Payment], win: Win, liability: bool) -> tuple[Due, ...]:
    if liability and payments:
        working = (*payments[0].working, event("mahjong.liable-for-all", count=len(payments)))
        return (Due("liable", sum(payment.amount for payment in payments), working),)
    owed = {payment.payer: (payment.amount, payment.working) for payment in payments}
    if SEATS - 1 in Counter(owed.values()).values():
        return (Due("each", *owed[FEEDER]),)
    dues = []
    if FEEDER in owed:
        dues.append(Due("robbed" if win.robbed else "discarder", *owed[FEEDER]))
    if ONLOOKER in owed:
        dues.append(Due("onlooker", *owed[ONLOOKER]))
    return tuple(dues)
