"""Bonuses during a deal, the ways in which it can end, and what each pays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from chaguan.core.errors import InvalidInput
from chaguan.core.events import Event, event
from chaguan.core.frozen import Tiles
from chaguan.core.options import Option
from chaguan.core.payments import Payment, scores_from
from chaguan.core.text import read_list, read_number
from chaguan.games.heaven_nine.rules import options
from chaguan.games.heaven_nine.rules import tiles as dominoes
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, MAX_STREAK, SEATS, RuleSet
from chaguan.games.heaven_nine.rules.tiles import FAT_CHICKEN, SUPREME, THIN_CHICKEN
from chaguan.games.heaven_nine.rules.tricks import Trick, best_play, is_scholar_supreme, outranks

BONUSES = {"supreme": 2, "scholar-supreme": 2, "full-set": 4}
"""What each other player pays for these sets, in any trick but the last."""

FULL_SET = 4

STRAIGHTS = ("seven-straight", "eight-straight")
ENDINGS_TOGETHER = ({"supreme", "eight-straight"}, {"full-set", "eight-straight"})


class Bonus(NamedTuple):
    """A set that a seat is paid for during the deal. `kind` is a key of `BONUSES`."""

    seat: int
    kind: str


class Outcome(NamedTuple):
    """How a deal ended. `won` has each seat's number of tiles won."""

    won: tuple[int, ...]
    winner: int
    endings: tuple[str, ...] = ()
    caught_seat: int | None = None
    by_sixes: bool = False
    """The Big-Head-Six stood in for the Thin-Chicken, or a pair of them for the Supreme."""

    def name_of(self, ending: str) -> str:
        """Return the ending's key in the catalogue."""
        return f"{ending}-six" if self.by_sixes and "straight" not in ending else ending


def bonus_for(rules: RuleSet, trick: Trick) -> Bonus | None:
    """Return the bonus that the latest play earns, in any trick but the last."""
    latest, winner = trick[-1], best_play(trick).seat
    is_finished = len(trick) == SEATS
    if latest.face_up and latest.tiles == SUPREME:
        return Bonus(latest.seat, "supreme")
    if is_scholar_supreme(rules, trick[0].tiles):
        return Bonus(winner, "scholar-supreme") if is_finished else None
    is_due = is_finished if rules.full_set_goes_to_trick else latest.face_up
    return Bonus(winner, "full-set") if latest.size == FULL_SET and is_due else None


def outcome_after(
    rules: RuleSet, trick: Trick, won: tuple[int, ...], shown: Tiles, hands: tuple[Tiles, ...]
) -> Outcome | None:
    """Return the outcome, if this finished trick ends the deal. `won` and `shown` include it."""
    best, led = best_play(trick), trick[0]
    if won[best.seat] == sum(won) == HAND_SIZE - 1:
        all_eight = tuple(HAND_SIZE if count else 0 for count in won)
        is_eight = rules.sure_eighth_counts and _is_sure_eighth(rules, hands[best.seat][0], shown)
        return Outcome(all_eight, best.seat, ("eight-straight" if is_eight else "seven-straight",))
    if sum(won) < HAND_SIZE:
        return None

    by_sixes = rules.scholar_supreme and led.tiles[0] == dominoes.BIG_HEAD_SIX
    if best.tiles[0] == _catching_tiles(rules).get(led.tiles[0]):
        return Outcome(won, best.seat, ("caught",), led.seat, by_sixes)
    endings = [_ending_by(rules, best.tiles, shown)]
    if won[best.seat] == HAND_SIZE:
        endings.append("eight-straight")
    return Outcome(won, best.seat, tuple(filter(None, endings)), by_sixes=by_sixes)


def _catching_tiles(rules: RuleSet) -> dict[str, str]:
    """Map each smallest tile to the one that catches it in the last trick."""
    sixes = {dominoes.BIG_HEAD_SIX: dominoes.LONG_LEG_SEVEN} if rules.scholar_supreme else {}
    return {THIN_CHICKEN: FAT_CHICKEN} | sixes


def _ending_by(rules: RuleSet, tiles: Tiles, shown: Tiles) -> str | None:
    """Return the ending, if any, for taking the last trick with this set."""
    if tiles == SUPREME or is_scholar_supreme(rules, tiles):
        return "supreme"
    if len(tiles) == FULL_SET:
        return "full-set"
    if tiles == (THIN_CHICKEN,) and rules.thin_chicken_needs_risk and FAT_CHICKEN in shown:
        return None
    return "thin-chicken" if len(tiles) == 1 and tiles[0] in _catching_tiles(rules) else None


def _is_sure_eighth(rules: RuleSet, tile: str, shown: Tiles) -> bool:
    """Tell whether the tile left after seven straight is a smallest one, or cannot be beaten."""
    unseen = Counter(dominoes.COPIES) - Counter(shown)
    can_be_beaten = any(outranks(rules, (other,), (tile,)) for other in unseen)
    return tile in _catching_tiles(rules) or not can_be_beaten


class Dealer(NamedTuple):
    """The dealer's seat and streak. Payments to and from it are multiplied by the streak plus 1."""

    seat: int
    streak: int


@dataclass(frozen=True)
class Settlement:
    """The result of `settle`: each seat's score, and the payments behind it."""

    scores: tuple[int, ...]
    payments: tuple[Payment, ...]


def bonus_payments(payee: int, kind: str, dealer: Dealer) -> Iterable[Payment]:
    base = event("heaven-nine.bonus", kind=kind, amount=BONUSES[kind])
    for payer in range(SEATS):
        if payer != payee:
            factors = _dealer_factor(dealer, payer, payee)
            amount = BONUSES[kind] * prod(factor.values["times"] for factor in factors)
            yield Payment(payer, payee, amount, (base, *factors))


def final_payments(rules: RuleSet, outcome: Outcome, dealer: Dealer) -> Iterable[Payment]:
    """Yield each loser's payment. A caught seat pays the other losers' debts too."""
    winner = outcome.winner
    endings = []
    for ending in outcome.endings:
        name, times = outcome.name_of(ending), rules.endings[ending]
        endings.append(event("heaven-nine.times-ending", ending=ending, name=name, times=times))
    for loser, won in enumerate(outcome.won):
        if loser == winner:
            continue
        debt, base = _debt(loser, won)
        is_plain = debt < 0 and loser == dealer.seat and not rules.multiplies_dealers_credit
        factors = endings if is_plain else [*_dealer_factor(dealer, loser, winner), *endings]
        amount = abs(debt) * prod(factor.values["times"] for factor in factors)
        if debt < 0:
            yield Payment(winner, loser, amount, (base, *factors))
        elif debt > 0 and outcome.caught_seat not in (None, loser):
            paying_for = event("heaven-nine.pays-for", seat=loser)
            yield Payment(outcome.caught_seat, winner, amount, (base, *factors, paying_for))
        else:
            yield Payment(loser, winner, amount, (base, *factors))


def _debt(loser: int, won: int) -> tuple[int, Event]:
    """Return what a loser owes before multipliers (negative for a credit), and its working."""
    if won == 0:
        return 5, event("heaven-nine.debt-none", seat=loser, amount=5)
    code = "heaven-nine.debt" if won <= 4 else "heaven-nine.credit"
    return 4 - won, event(code, seat=loser, count=won, amount=abs(4 - won))


def _dealer_factor(dealer: Dealer, *parties: int) -> list[Event]:
    if dealer.seat in parties and dealer.streak:
        return [event("heaven-nine.times-dealer", times=dealer.streak + 1)]
    return []


def settle(
    won: Sequence[int],
    winner: int,
    dealer: int,
    streak: int | None = None,
    endings: Iterable[str] = (),
    caught_seat: int | None = None,
    rules: str = "wong",
) -> Settlement:
    """Work out the payments at the end of a deal. `streak` defaults to a first dealer's.

    >>> settle(won=[5, 2, 1, 0], winner=0, dealer=1).scores
    (10, -2, -3, -5)
    """
    chosen = options.RULE_SETS[str(options.RULES.read(rules))]
    last_seat = SEATS - 1
    counts = tuple(read_number(n, "won", 0, HAND_SIZE) for n in read_list(won, "won", SEATS))
    winner = read_number(winner, "winner", 0, last_seat)
    named = _read_endings(chosen, endings)
    if caught_seat is not None:
        caught_seat = read_number(caught_seat, "caught_seat", 0, last_seat)
    outcome = Outcome(counts, winner, named, caught_seat)
    check_outcome(chosen, outcome)
    streak = read_number(chosen.first_streak if streak is None else streak, "streak", 0, MAX_STREAK)
    dealer = read_number(dealer, "dealer", 0, last_seat)
    payments = tuple(final_payments(chosen, outcome, Dealer(dealer, streak)))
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
