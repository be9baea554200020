"""Work out a sheet's payments and totals from its entries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from chaguan.club.sheet import Rotation, Seating, Sheet
from chaguan.club.sheet_turns import DealEnd, Turns
from chaguan.core.balances import balances_from_pile, balances_of_totals, sum_balances
from chaguan.core.deal import Deal, Luck, deals_won
from chaguan.core.frozen import FrozenDict, replace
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
    """These name seats, as do the conditions and the entry's own fields."""
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    """The scores and the totals are by player."""
    seating: Seating
    waiting: tuple[int, ...]
    rotation: Rotation
    seating_before: Seating
    """Who would have played a line just before this one."""


@dataclass(frozen=True)
class Summary:
    """Everything that follows from a sheet's entries. Each list of figures is by player."""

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
    seating: Seating
    waiting: tuple[int, ...]
    rotation: Rotation
    """Who plays the next deal, who waits to come in, and how they take turns."""

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(each for each, rank in enumerate(self.ranking) if rank == max(self.ranking))


def summarise(sheet: Sheet, entries: Iterable[SheetEntry]) -> Summary:
    """Score each entry in turn. The game's rules say what it pays and who deals next.

    Entries past the agreed end count too: people play on, and a correction may move the end.
    """
    game, rulebook = sheet.game, sheet.game.rulebook
    opening = totals = sheet.opening
    conditions = FrozenDict(rulebook.next_conditions(game, sheet.options, []) | sheet.first)
    turns = Turns.at_start(sheet)
    deals: list[Deal] = []
    players_deals = []
    lines = []
    for entry in entries:
        if "final_totals" in entry:
            # Its scores are worked out afresh, since the lines above it may have been corrected.
            pairs = zip(entry["final_totals"], totals, strict=True)
            entry = FrozenDict({**entry, "scores": tuple(final - total for final, total in pairs)})
        kind = sheet.kind_of(entry)
        seating_before, turns = turns.seating, turns.at(sheet, entry)
        payments = tuple(kind.pay(game, entry, conditions))
        by_seat = scores_from(payments, game.num_seats)
        scores = entry.get("scores") or _by_player(by_seat, turns.seating, len(totals))
        totals = tuple(total + score for total, score in zip(totals, scores, strict=True))
        line = ScoredLine(
            entry=entry,
            deal=len(deals) + 1,
            conditions=FrozenDict(sheet.rules.show_conditions(conditions)),
            ends_deal=kind.ends_deal,
            payments=payments,
            scores=scores,
            totals=totals,
            seating=turns.seating,
            waiting=turns.waiting,
            rotation=turns.rotation,
            seating_before=seating_before,
        )
        lines.append(line)
        if kind.ends_deal:
            deal = Deal(rulebook.revision, _NO_LUCK, conditions, winner=entry.get("winner"))
            deals.append(deal)
            players_deals.append(_naming_players(sheet, deal, turns.seating))
            conditions = FrozenDict(rulebook.next_conditions(game, sheet.options, deals))
            turns = turns.after(DealEnd(deal.winner, by_seat, _outgoing(sheet, deal, conditions)))

    left, unit, ranking = rulebook.progress(sheet.options, players_deals, totals)
    return Summary(
        lines=tuple(lines),
        opening=opening,
        totals=totals,
        balances=_balances(sheet, lines, totals),
        wins=deals_won(players_deals, len(totals)),
        deal=len(deals) + 1,
        conditions=FrozenDict(sheet.rules.show_conditions(conditions)),
        left=max(left, 0),
        unit=unit,
        ranking=ranking,
        seating=turns.seating,
        waiting=turns.waiting,
        rotation=turns.rotation,
    )


def _by_player(by_seat: Sequence[int], seating: Seating, players: int) -> tuple[int, ...]:
    scores = dict(zip(seating, by_seat, strict=True))
    return tuple(scores.get(player, 0) for player in range(players))


def _naming_players(sheet: Sheet, deal: Deal, seating: Seating) -> Deal:
    """Return the deal with players in place of seats, since it is a player who wins a match."""
    conditions = deal.conditions
    if leader := sheet.leading_seat:
        conditions = FrozenDict({**conditions, leader: seating[conditions[leader]]})
    winner = None if deal.winner is None else seating[deal.winner]
    return replace(deal, conditions=conditions, winner=winner)


def _outgoing(sheet: Sheet, deal: Deal, following: FrozenDict) -> int | None:
    """Return the seat of the deal's dealer, if another seat deals next."""
    leader = sheet.leading_seat
    if leader is None or deal.conditions[leader] == following[leader]:
        return None
    return int(deal.conditions[leader])


def _balances(sheet: Sheet, lines: Iterable[ScoredLine], totals: Sequence[int]) -> tuple[int, ...]:
    """Return what each player is owed. A token from a pile is owed only by those in its line."""
    if not sheet.rules.has_pile:
        return balances_of_totals(totals, has_pile=False)
    parts = [balances_from_pile(sheet.opening, sheet.first_seating)]
    for line in lines:
        scored = (player for player, score in enumerate(line.scores) if score)
        parts.append(balances_from_pile(line.scores, {*line.seating, *scored}))
    return sum_balances(parts)
