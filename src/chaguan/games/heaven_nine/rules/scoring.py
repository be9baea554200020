"""Payments, and how a match goes on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, NamedTuple

from chaguan.core.deal import Deal
from chaguan.core.errors import InvalidInput
from chaguan.core.events import Event, event
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import Option
from chaguan.core.payments import Payment, scores_from
from chaguan.core.text import read_list, read_number
from chaguan.games.heaven_nine.rules.endings import BONUSES, Outcome
from chaguan.games.heaven_nine.rules.options import (
    HAND_SIZE,
    MAX_STREAK,
    RULE_SETS,
    RULES,
    SEATS,
    RuleSet,
    rule_set,
)

STRAIGHTS = ("seven-straight", "eight-straight")
ENDINGS_TOGETHER = ({"supreme", "eight-straight"}, {"full-set", "eight-straight"})


class Dealer(NamedTuple):
    seat: int
    streak: int


@dataclass(frozen=True)
class Settlement:
    scores: tuple[int, ...]
    payments: tuple[Payment, ...]


def bonus_payments(payee: int, kind: str, dealer: Dealer) -> Iterable[Payment]:
    for payer in range(SEATS):
        if payer != payee:
            base = event("heaven-nine.bonus", kind=kind, amount=BONUSES[kind])
            factors = _dealer_factor(dealer, payer, payee)
            yield Payment(payer, payee, BONUSES[kind] * _product(factors), (base, *factors))


def final_payments(rules: RuleSet, outcome: Outcome, dealer: Dealer) -> Iterable[Payment]:
    winner = outcome.winner
    endings = [
        event(
            "heaven-nine.times-ending",
            ending=ending,
            name=outcome.name_of(ending),
            times=rules.endings[ending],
        )
        for ending in outcome.endings
    ]
    for loser, won in enumerate(outcome.won):
        if loser == winner:
            continue
        debt, base = _debt(loser, won)
        is_plain = debt < 0 and loser == dealer.seat and not rules.multiplies_dealers_credit
        factors = endings if is_plain else [*_dealer_factor(dealer, loser, winner), *endings]
        amount = abs(debt) * _product(factors)
        if debt < 0:
            yield Payment(winner, loser, amount, (base, *factors))
        elif debt > 0 and outcome.caught_seat not in (None, loser):
            paying_for = event("heaven-nine.pays-for", seat=loser)
            yield Payment(outcome.caught_seat, winner, amount, (base, *factors, paying_for))
        else:
            yield Payment(loser, winner, amount, (base, *factors))


def _debt(loser: int, won: int) -> tuple[int, Event]:
    if won == 0:
        return 5, event("heaven-nine.debt-none", seat=loser, amount=5)
    code = "heaven-nine.debt" if won <= 4 else "heaven-nine.credit"
    return 4 - won, event(code, seat=loser, count=won, amount=abs(4 - won))


def _dealer_factor(dealer: Dealer, *parties: int) -> list[Event]:
    if dealer.seat in parties and dealer.streak:
        return [event("heaven-nine.times-dealer", times=dealer.streak + 1)]
    return []


def _product(factors: Iterable[Event]) -> int:
    return int(prod(factor.values["times"] for factor in factors))


def settle(
    won: Sequence[int],
    winner: int,
    dealer: int,
    streak: int | None = None,
    endings: Iterable[str] = (),
    caught_seat: int | None = None,
    rules: str = "wong",
) -> Settlement:
    """The payments at the end of a deal. `streak` defaults to that of a match's first dealer."""
    chosen = RULE_SETS[str(RULES.read(rules))]
    last_seat = SEATS - 1
    outcome = Outcome(
        won=tuple(read_number(n, "won", 0, HAND_SIZE) for n in read_list(won, "won", SEATS)),
        winner=read_number(winner, "winner", 0, last_seat),
        endings=_read_endings(chosen, endings),
        caught_seat=(
            None if caught_seat is None else read_number(caught_seat, "caught_seat", 0, last_seat)
        ),
    )
    check_outcome(chosen, outcome)
    streak = read_number(chosen.first_streak if streak is None else streak, "streak", 0, MAX_STREAK)
    dealing = Dealer(read_number(dealer, "dealer", 0, last_seat), streak)
    payments = tuple(final_payments(chosen, outcome, dealing))
    return Settlement(scores_from(payments, SEATS), payments)


def _read_endings(rules: RuleSet, endings: object) -> tuple[str, ...]:
    known = Option("endings", None, choices=tuple(rules.endings))
    given = endings if isinstance(endings, Iterable) and not isinstance(endings, str) else [endings]
    named = {known.read(ending) for ending in given if ending is not None}
    ordered = tuple(ending for ending in rules.endings if ending in named)
    if len(named) > 1 and named not in ENDINGS_TOGETHER:
        raise InvalidInput("heaven-nine.endings-clash", endings=ordered)
    return ordered


def check_outcome(rules: RuleSet, outcome: Outcome) -> None:
    won, winner, endings, caught_seat, _ = outcome
    may_end_at_seven = endings == ("seven-straight",) or (
        endings == ("eight-straight",) and rules.sure_eighth_counts
    )
    ended_at_seven = may_end_at_seven and won[winner] == sum(won) == HAND_SIZE - 1
    if sum(won) != HAND_SIZE and not ended_at_seven:
        raise InvalidInput("heaven-nine.won-total", found=sum(won))
    if not won[winner]:
        raise InvalidInput("heaven-nine.winner-won-none", seat=winner)
    if set(endings) & set(STRAIGHTS) and won[winner] != sum(won):
        raise InvalidInput("heaven-nine.not-straight")
    if ("caught" in endings) != (caught_seat is not None) or caught_seat == winner:
        raise InvalidInput("heaven-nine.caught-seat")


def opening_totals(game: Game, options: FrozenDict) -> tuple[int, ...]:
    return (options["bank"],) * SEATS


def next_conditions(game: Game, options: FrozenDict, deals: Sequence[Deal]) -> dict[str, Any]:
    if not deals:
        return {"streak": rule_set(game.options).first_streak}
    last = deals[-1]
    kept_the_deal = last.winner == last.conditions["dealer"]
    return {"dealer": last.winner, "streak": last.conditions["streak"] + 1 if kept_the_deal else 1}
