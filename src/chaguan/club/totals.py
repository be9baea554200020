"""Work out a sheet's payments and totals from its entries."""

from collections.abc import Iterable
from dataclasses import dataclass

from chaguan.club.sheet import Sheet
from chaguan.core.balances import balances_of_totals
from chaguan.core.deal import Deal, Luck, deals_won
from chaguan.core.frozen import FrozenDict
from chaguan.core.payments import Payment, scores_from
from chaguan.core.score_sheet import SheetEntry

# A real table's deal has no seed. The rules of a match look only at its conditions and winner.
_NO_LUCK = Luck(seed=0)


@dataclass(frozen=True)
class ScoredLine:
    """An entry with its deal's conditions, its payments, and the running totals after it."""

    entry: SheetEntry
    deal: int
    """The number of the deal that it belongs to, counting from 1."""
    conditions: FrozenDict
    """What the game shows of the deal's conditions, such as its `dealer`."""
    ends_deal: bool
    payments: tuple[Payment, ...]
    scores: tuple[int, ...]
    totals: tuple[int, ...]


@dataclass(frozen=True)
class Summary:
    """Everything that follows from a sheet's entries."""

    lines: tuple[ScoredLine, ...]
    opening: tuple[int, ...]
    totals: tuple[int, ...]
    balances: tuple[int, ...]
    """What each player is owed, which is negative for one who owes. They sum to zero."""
    wins: tuple[int, ...]
    deal: int
    conditions: FrozenDict
    """The number and the conditions of the next deal."""
    left: int
    unit: str
    """How much is left to play, and what that is counted in."""
    ranking: tuple[int, ...]
    """What decides the match: the totals, or the games won."""

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranking) if rank == max(self.ranking))


def summarise(sheet: Sheet, entries: Iterable[SheetEntry]) -> Summary:
    """Score each entry in turn. The game's rules say what it pays and who deals next.

    Entries past the agreed end count too: people play on, and a correction may move the end.
    """
    game, rulebook = sheet.game, sheet.game.rulebook
    opening = totals = sheet.opening
    conditions = FrozenDict(rulebook.next_conditions(game, sheet.options, []) | sheet.first)
    deals: list[Deal] = []
    lines = []
    for entry in entries:
        if "final_totals" in entry:
            # Its scores are worked out afresh, since the lines above it may have been corrected.
            pairs = zip(entry["final_totals"], totals, strict=True)
            entry = FrozenDict({**entry, "scores": tuple(final - total for final, total in pairs)})
        kind = sheet.kind_of(entry)
        payments = tuple(kind.pay(game, entry, conditions))
        scores = entry.get("scores") or scores_from(payments, game.num_seats)
        totals = tuple(total + score for total, score in zip(totals, scores, strict=True))
        shown = FrozenDict(sheet.rules.show_conditions(conditions))
        lines.append(
            ScoredLine(entry, len(deals) + 1, shown, kind.ends_deal, payments, scores, totals)
        )
        if kind.ends_deal:
            deals.append(Deal(rulebook.revision, _NO_LUCK, conditions, winner=entry.get("winner")))
            conditions = FrozenDict(rulebook.next_conditions(game, sheet.options, deals))

    left, unit, ranking = rulebook.progress(sheet.options, deals, totals)
    return Summary(
        lines=tuple(lines),
        opening=opening,
        totals=totals,
        balances=balances_of_totals(totals, sheet.rules.has_pile),
        wins=deals_won(deals, game.num_seats),
        deal=len(deals) + 1,
        conditions=FrozenDict(sheet.rules.show_conditions(conditions)),
        left=max(left, 0),
        unit=unit,
        ranking=ranking,
    )
