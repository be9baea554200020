"""`chaguan score heaven-nine`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from chaguan.cli.score_seats import read_seat, seat_names
from chaguan.cli.screen import console, show_payments, show_scores
from chaguan.cli.wording import name_meant, title_of
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import Option
from chaguan.core.payments import Payment, scores_from
from chaguan.core.score_sheet import SheetEntry
from chaguan.core.text import fold, quote, read_number
from chaguan.core.words import say
from chaguan.games import load, sheet_rules_of
from chaguan.games.heaven_nine.rules.endings import BONUSES, Bonus
from chaguan.games.heaven_nine.rules.options import MAX_STREAK, SEATS, RuleSet, rule_set
from chaguan.games.heaven_nine.rules.scoring import Dealer, bonus_payments, settle

_FOUR_COUNTS = re.compile(r"[0-8]([ /-]?[0-8]){3}")


@dataclass(frozen=True)
class ScoredDeal:
    game: Game
    dealer: Dealer
    payments: tuple[Payment, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "options": self.game.options,
            "dealer": self.dealer.seat,
            "streak": self.dealer.streak,
            "scores": scores_from(self.payments, SEATS),
            "payments": self.payments,
        }

    def show(self) -> None:
        names = seat_names()
        console.print(title_of(self.game), style="bold")
        console.print(say("command.score.dealing", self.dealer._asdict(), names))
        show_payments(self.payments, names)
        console.print()
        show_scores(scores_from(self.payments, SEATS), names)


def score(
    options: Mapping[str, Any],
    words: Sequence[str],
    *,
    won: Sequence[str] = (),
    dealer: str = "E",
    streak: str | None = None,
    bonus: Sequence[str] = (),
    **ending: Any,
) -> ScoredDeal:
    game = load("heaven-nine", **options)
    rules = rule_set(game.options)
    wins = rules.first_streak if streak is None else streak
    dealing = Dealer(read_seat(dealer), read_number(wins, "--streak", 0, MAX_STREAK))
    bonuses = [_read_bonus(typed, rules) for typed in _listed(bonus)]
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
    sheet_rules_of(game).check_deal(game, entries)
    return ScoredDeal(game, dealing, tuple(payments))


def _read_win(
    game: Game,
    won: Sequence[int],
    winner: str | None = None,
    endings: Sequence[str] = (),
    caught_seat: str | None = None,
) -> SheetEntry:
    if winner is None:
        raise InvalidInput("score.no-winner")
    choices = rule_set(game.options).endings
    said = {_read_name(typed, "--endings", choices) for typed in _listed(endings)}
    if caught_seat is not None:
        said.add("caught")
    named = tuple(name for name in choices if name in said)
    seat, caught = read_seat(winner), None if caught_seat is None else read_seat(caught_seat)
    if "caught" in named and caught in (None, seat):
        raise InvalidInput("score.who-was-caught")
    # `settle` is arithmetic. A score sheet also knows what cannot happen at a table.
    entry = FrozenDict(kind="win", won=won, winner=seat, endings=named, caught_seat=caught)
    win = next(kind for kind in sheet_rules_of(game).kinds if kind.name == "win")
    win.check(game, entry)
    return entry


def _listed(texts: Sequence[str]) -> list[str]:
    """A flag may be repeated, or have commas."""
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
    keys = {name: f"heaven-nine.ending.{name}" for name in names}
    return str(Option(flag, None, choices=tuple(keys)).read(name_meant(typed.strip(), keys)))
