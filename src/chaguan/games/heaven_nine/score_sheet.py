"""Heaven-Nine on a score sheet: its entries, and the checks that they could have happened."""

from collections import Counter
from collections.abc import Iterable, Sequence

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment
from chaguan.core.score_sheet import SEAT, WINNER, EntryKind, Field, OnlyIf, SheetEntry, SheetRules
from chaguan.games.heaven_nine.rules import scoring
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS, RuleSet, rule_set
from chaguan.games.heaven_nine.rules.scoring import BONUSES, FULL_SET, Bonus, Dealer, Outcome

_LONGEST_FIRST_STREAK = 100
_TILES_IN_SET = {"supreme": 2, "scholar-supreme": 2, "full-set": FULL_SET}
_ENDINGS_BY_A_SUPREMES_TILE = {"supreme", "thin-chicken", "caught"}


def sheet_rules(game: Game) -> SheetRules:
    """Return the entries: a win with the tiles won, and a set that is paid during the deal."""
    rules = rule_set(game.options)
    ending_words = "entry.ending-or-sixes" if rules.scholar_supreme else "entry.ending"
    win = (
        WINNER,
        Field("won", "counts", high=HAND_SIZE, total=HAND_SIZE),
        Field("endings", "choices", choices=tuple(rules.endings), words=ending_words),
        Field("caught_seat", "seat", other_than="winner", only_if=OnlyIf("endings", "caught")),
    )
    sets = tuple(name for name in BONUSES if rules.scholar_supreme or name != "scholar-supreme")
    bonus = (SEAT, Field("bonus", "choice", choices=sets, words="entry.bonus"))
    return SheetRules(
        kinds=(
            EntryKind("win", win, _pay_for_win, check_win),
            EntryKind("bonus", bonus, _pay_for_bonus, ends_deal=False),
        ),
        first_fields=(
            Field("dealer", "seat", default=0),
            Field("streak", "number", high=_LONGEST_FIRST_STREAK, default=rules.first_streak),
        ),
        show_conditions=lambda conditions: {**conditions, "times": conditions["streak"] + 1},
        check_deal=check_deal,
    )


def outcome_in(entry: SheetEntry) -> Outcome:
    return Outcome(entry["won"], entry["winner"], entry["endings"], entry["caught_seat"])


def _dealer(conditions: FrozenDict) -> Dealer:
    return Dealer(conditions["dealer"], conditions["streak"])


def check_win(game: Game, entry: SheetEntry) -> None:
    """Refuse an impossible win. This is stricter than `settle`, since here a typo is likely."""
    outcome = outcome_in(entry)
    won, endings = outcome.won[outcome.winner], set(outcome.endings)
    if len(endings) > 1 and endings not in scoring.ENDINGS_TOGETHER:
        raise InvalidInput("entry.endings-clash", endings=outcome.endings)
    if not won:
        raise InvalidInput("entry.winner-won-none")
    scoring.check_outcome(rule_set(game.options), outcome)
    if won == HAND_SIZE and endings.isdisjoint(scoring.STRAIGHTS):
        raise InvalidInput("entry.which-straight")
    for ending, tiles in _TILES_IN_SET.items():
        if ending in endings and won < tiles:
            raise InvalidInput("entry.too-few-for-ending", ending=ending, tiles=tiles, found=won)
    if outcome.caught_seat is not None and not outcome.won[outcome.caught_seat]:
        raise InvalidInput("entry.caught-won-none")


def check_deal(game: Game, entries: Sequence[SheetEntry]) -> None:
    """Refuse sets and endings that one deal's tiles and tricks could not have made together."""
    rules = rule_set(game.options)
    bonuses = [Bonus(each["seat"], each["bonus"]) for each in entries if each["kind"] == "bonus"]
    outcome = next((outcome_in(each) for each in entries if each["kind"] == "win"), None)
    _check_sets_exist(rules, bonuses, outcome.endings if outcome else ())
    if outcome and not _were_tricks_won(bonuses, outcome):
        raise InvalidInput("entry.too-few-for-sets")


def _check_sets_exist(rules: RuleSet, bonuses: Sequence[Bonus], endings: Sequence[str]) -> None:
    """Refuse more sets, or endings by them, than the dominoes can form."""
    paid = Counter(bonus.kind for bonus in bonuses)
    # Eight tiles leave room for only one trick of four before the last trick.
    most = {"full-set": 1 if rules.full_set_goes_to_trick else SEATS}
    for kind, times in paid.items():
        is_twice_to_one = len({bonus for bonus in bonuses if bonus.kind == kind}) < times
        if times > most.get(kind, 1) or is_twice_to_one:
            raise InvalidInput("entry.set-paid-again", bonus=kind)
    if sum(_TILES_IN_SET[kind] for kind in paid) >= HAND_SIZE:
        raise InvalidInput("entry.no-last-trick")
    supremes_left = 1 + rules.scholar_supreme - paid["supreme"] - paid["scholar-supreme"]
    for ending in endings:
        is_spent = ending in _ENDINGS_BY_A_SUPREMES_TILE and not supremes_left
        if is_spent or (ending == "full-set" and paid[ending] == SEATS):
            raise InvalidInput("entry.ending-was-played", ending=ending)


def _were_tricks_won(bonuses: Sequence[Bonus], outcome: Outcome) -> bool:
    """Return whether the tiles won cover the sets. Each kind was one trick, won by a payee."""
    spare = list(outcome.won)
    spare[outcome.winner] -= max([1, *(_TILES_IN_SET.get(each, 1) for each in outcome.endings)])
    for seat, kind in bonuses:
        if kind != "full-set":
            spare[seat] -= _TILES_IN_SET[kind]
    with_full_sets = [spare[seat] for seat, kind in bonuses if kind == "full-set"]
    return min(spare) >= 0 and max(with_full_sets, default=FULL_SET) >= FULL_SET


def _pay_for_win(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterable[Payment]:
    return scoring.final_payments(rule_set(game.options), outcome_in(entry), _dealer(conditions))


def _pay_for_bonus(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterable[Payment]:
    return scoring.bonus_payments(entry["seat"], entry["bonus"], _dealer(conditions))
