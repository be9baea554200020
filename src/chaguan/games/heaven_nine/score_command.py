"""`chaguan score heaven-nine`: its flags, and the payments of one deal."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from chaguan.core import calculator
from chaguan.core.calculator import Flag, ScoreCommand, ScoreReport, StyledText, read_seat
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game, make_game
from chaguan.core.options import Option
from chaguan.core.payments import scores_from
from chaguan.core.score_sheet import SheetEntry
from chaguan.core.text import fold, name_meant, quote, read_number
from chaguan.core.words import say
from chaguan.games.heaven_nine.rules.options import MAX_STREAK, SEATS, RuleSet, rule_set
from chaguan.games.heaven_nine.rules.rulebook import RULEBOOK
from chaguan.games.heaven_nine.rules.scoring import BONUSES, Bonus, Dealer, bonus_payments, settle
from chaguan.games.heaven_nine.score_sheet import check_deal, check_win

_FOUR_COUNTS = re.compile(r"[0-8]([ /-]?[0-8]){3}")
_FLAGS = (
    Flag("won", "COUNTS", is_repeatable=True),
    Flag("winner", "WIND"),
    Flag("dealer", "WIND"),
    Flag("streak", "NUMBER"),
    Flag("endings", "NAME", is_repeatable=True),
    Flag("caught_seat", "WIND"),
    Flag("bonus", "BONUS", is_repeatable=True),
)


def _run(
    options: Mapping[str, Any],
    words: Sequence[str],
    *,
    won: Sequence[str] = (),
    dealer: str = "E",
    streak: str | None = None,
    bonus: Sequence[str] = (),
    **ending: Any,
) -> ScoreReport:
    game = make_game(RULEBOOK, options)
    rules = rule_set(game.options)
    wins = rules.first_streak if streak is None else streak
    dealing = Dealer(read_seat(dealer), read_number(wins, "--streak", 0, MAX_STREAK))
    bonuses = [_read_bonus(typed, rules) for typed in _split_commas(bonus)]
    payments = [payment for each in bonuses for payment in bonus_payments(*each, dealing)]
    entries = [FrozenDict(kind="bonus", seat=seat, bonus=kind) for seat, kind in bonuses]
    # With spaces for commas, all but the first count of `--won 2 3 2 1` arrive as words.
    counts = [*won, *words]
    if counts or ending or not payments:
        win = _read_win(game, _read_won(counts), **ending)
        entries.append(win)
        outcome = {name: value for name, value in win.items() if name != "kind"}
        payments += settle(
            **outcome, dealer=dealing.seat, streak=dealing.streak, rules=game.options["rules"]
        ).payments
    check_deal(game, entries)
    fields = {
        "dealer": dealing.seat,
        "streak": dealing.streak,
        "scores": scores_from(payments, SEATS),
        "payments": payments,
    }
    heading = StyledText(say("command.score.dealing", dealing._asdict(), calculator.seat_names()))
    return ScoreReport(game, fields, [[heading]], payments)


def _read_win(
    game: Game,
    won: Sequence[int],
    winner: str | None = None,
    endings: Sequence[str] = (),
    caught_seat: str | None = None,
) -> SheetEntry:
    """Return the win as a score sheet's entry, checked as a sheet checks it."""
    if winner is None:
        raise InvalidInput("score.no-winner")
    choices = rule_set(game.options).endings
    chosen = {_read_name(typed, "--endings", choices) for typed in _split_commas(endings)}
    if caught_seat is not None:
        chosen.add("caught")
    named = tuple(name for name in choices if name in chosen)
    seat, caught = read_seat(winner), None if caught_seat is None else read_seat(caught_seat)
    if "caught" in named and caught in (None, seat):
        raise InvalidInput("score.who-was-caught")
    entry = FrozenDict(kind="win", won=won, winner=seat, endings=named, caught_seat=caught)
    check_win(game, entry)
    return entry


def _split_commas(texts: Sequence[str]) -> list[str]:
    """Return the values of a flag that may be repeated, or have commas between its values."""
    return [part for text in texts for part in re.split("[,，、+]", text) if part.strip()]


def _read_won(texts: Sequence[str]) -> list[int]:
    typed = " ".join(texts)
    if not texts:
        raise InvalidInput("score.no-deal")
    if not _FOUR_COUNTS.fullmatch(fold(typed)):
        raise InvalidInput("score.bad-won", text=quote(typed))
    return [int(digit) for digit in re.findall("[0-9]", fold(typed))]


def _read_bonus(typed: str, rules: RuleSet) -> Bonus:
    parts = re.split(" ?[:=] ?| ", fold(typed), maxsplit=1)
    if len(parts) != len(Bonus._fields):
        raise InvalidInput("score.bad-bonus", text=quote(typed))
    bonus = Bonus(read_seat(parts[0]), _read_name(parts[1], "--bonus", BONUSES))
    if bonus.kind == "scholar-supreme" and not rules.scholar_supreme:
        raise InvalidInput("score.no-scholar-supreme")
    return bonus


def _read_name(typed: str, flag: str, names: Iterable[str]) -> str:
    """Return the ending or set that was typed, by its name or by its Chinese words."""
    keys = {name: f"heaven-nine.ending.{name}" for name in names}
    return str(Option(flag, None, choices=tuple(keys)).read(name_meant(typed.strip(), keys)))


SCORE_COMMAND = ScoreCommand(_FLAGS, _run)
