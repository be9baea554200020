"""Mahjong on a score sheet."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment
from chaguan.core.score_sheet import (
    DRAW,
    SEAT,
    WINNER,
    EntryKind,
    Field,
    HandScorer,
    OnlyIf,
    SheetEntry,
    SheetRules,
)
from chaguan.games.mahjong.calculator import counted
from chaguan.games.mahjong.hands.tiles import SEATS, WINDS
from chaguan.games.mahjong.hands.wins import Win
from chaguan.games.mahjong.rule_sets import rule_set
from chaguan.games.mahjong.rule_sets.base import RuleSet
from chaguan.games.mahjong.rule_sets.hong_kong import FLOWER_WINS

# Patterns add up past any limit, but never to this.
_MOST_FAAN = 99
_SELF_DRAWN = OnlyIf("fed_by", None)


def sheet_rules(game: Game) -> SheetRules:
    rules = rule_set(game.options)
    return SheetRules(
        kinds=(
            EntryKind("win", (WINNER, *_faan_fields(rules)), _pay_for_win, _check_win),
            DRAW,
            EntryKind("false-win", (SEAT,), _pay_for_false_win, ends_deal=False),
        ),
        first_fields=(Field("dealer", "seat", default=0),),
        show_conditions=_show_conditions,
        hand_scorer=_FaanScorer(game) if "faan" in rules.payment_facts else None,
    )


def _faan_fields(rules: RuleSet) -> Iterable[Field]:
    if not rules.payment_facts:
        return
    yield Field("fed_by", "seat", is_optional=True, other_than="winner")
    yield Field("faan", "number", high=_MOST_FAAN, usual_low=rules.min_faan, usual_high=rules.limit)
    if rules.liability:
        yield Field(
            "liable",
            "seat",
            is_optional=True,
            is_rare=True,
            other_than="winner",
            only_if=_SELF_DRAWN,
        )
    if rules.flowers:
        yield Field("by_flowers", "switch", is_rare=True, only_if=_SELF_DRAWN)


def _check_win(game: Game, entry: SheetEntry) -> None:
    rules = rule_set(game.options)
    least = rules.min_faan
    if entry.get("by_flowers"):
        least = min(pattern.faan for pattern in FLOWER_WINS.values())
    if entry.get("faan", 0) < least:
        raise InvalidInput("entry.too-few-faan", faan=entry["faan"], least=least)


def _pay_for_win(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterable[Payment]:
    win = Win(
        entry["winner"],
        tile=None,
        fed_by=entry.get("fed_by"),
        groups=(),
        faan=entry.get("faan"),
        liable=entry.get("liable"),
    )
    return rule_set(game.options).payments(win)


def _pay_for_false_win(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterable[Payment]:
    return rule_set(game.options).false_win_payments(entry["seat"])


def _show_conditions(conditions: FrozenDict) -> dict[str, Any]:
    winds = tuple(WINDS[(seat - conditions["dealer"]) % SEATS] for seat in range(SEATS))
    return {**conditions, "seat_winds": winds}


@dataclass(frozen=True)
class _FaanScorer(HandScorer):
    game: Game

    def read(self, given: object) -> FrozenDict:
        return counted.read_counted(given)

    def check(self, entry: SheetEntry, answered: Container[str]) -> None:
        if "liable" not in answered and counted.brings_liability(self.game, entry):
            raise InvalidInput("entry.missing", name="liable")

    def is_miscounted(self, entry: SheetEntry, conditions: FrozenDict) -> bool:
        return counted.is_miscounted(self.game, entry, conditions)

    def patterns_of(self, entry: SheetEntry) -> tuple[object, ...]:
        return counted.patterns_of(self.game, entry)
