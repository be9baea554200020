"""What a trick can bring besides its tiles: a bonus during the deal, or an ending."""

from collections import Counter
from typing import NamedTuple

from chaguan.core.frozen import Tiles
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS, RuleSet
from chaguan.games.heaven_nine.rules.tiles import (
    BIG_HEAD_SIX,
    COPIES,
    FAT_CHICKEN,
    LONG_LEG_SEVEN,
    SUPREME,
    THIN_CHICKEN,
)
from chaguan.games.heaven_nine.rules.tricks import Trick, best_play, is_scholar_supreme, outranks

BONUSES = {"supreme": 2, "scholar-supreme": 2, "full-set": 4}
"""What each other player pays for these sets, in any trick but the last."""

FULL_SET = 4


class Bonus(NamedTuple):
    seat: int
    kind: str


class Outcome(NamedTuple):
    won: tuple[int, ...]
    winner: int
    endings: tuple[str, ...] = ()
    caught_seat: int | None = None
    by_sixes: bool = False
    """The Big-Head-Six had the Thin-Chicken's part, or the two of them the Supreme's."""

    def name_of(self, ending: str) -> str:
        """The ending's key in the catalogue."""
        return f"{ending}-six" if self.by_sixes and "straight" not in ending else ending


def bonus_for(rules: RuleSet, trick: Trick) -> Bonus | None:
    """What the latest play to a trick earns, if that is not the last trick."""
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
    """How the deal ends with this finished trick, if it does. `won` and `shown` include it."""
    best, led = best_play(trick), trick[0]
    if won[best.seat] == sum(won) == HAND_SIZE - 1:
        all_eight = tuple(HAND_SIZE if count else 0 for count in won)
        is_eight = rules.sure_eighth_counts and _is_sure(rules, hands[best.seat][0], shown)
        return Outcome(all_eight, best.seat, ("eight-straight" if is_eight else "seven-straight",))
    if sum(won) < HAND_SIZE:
        return None

    by_sixes = rules.scholar_supreme and led.tiles[0] == BIG_HEAD_SIX
    if best.tiles[0] == _catchers(rules).get(led.tiles[0]):
        return Outcome(won, best.seat, ("caught",), led.seat, by_sixes)
    endings = [_ending_by(rules, best.tiles, shown)]
    if won[best.seat] == HAND_SIZE:
        endings.append("eight-straight")
    return Outcome(won, best.seat, tuple(filter(None, endings)), by_sixes=by_sixes)


def _catchers(rules: RuleSet) -> dict[str, str]:
    """Each smallest tile, and the one that catches it in the last trick."""
    sixes = {BIG_HEAD_SIX: LONG_LEG_SEVEN} if rules.scholar_supreme else {}
    return {THIN_CHICKEN: FAT_CHICKEN} | sixes


def _ending_by(rules: RuleSet, tiles: Tiles, shown: Tiles) -> str | None:
    """The ending for taking the last trick with this set."""
    if tiles == SUPREME or is_scholar_supreme(rules, tiles):
        return "supreme"
    if len(tiles) == FULL_SET:
        return "full-set"
    if tiles == (THIN_CHICKEN,) and rules.thin_chicken_needs_risk and FAT_CHICKEN in shown:
        return None
    return "thin-chicken" if len(tiles) == 1 and tiles[0] in _catchers(rules) else None


def _is_sure(rules: RuleSet, tile: str, shown: Tiles) -> bool:
    unseen = Counter(COPIES) - Counter(shown)
    can_be_beaten = any(outranks(rules, (other,), (tile,)) for other in unseen)
    return tile in _catchers(rules) or not can_be_beaten
