"""Who sits where on a score sheet, and who gets up for a waiting player after each deal.

Each entry holds the seating in which it was played, so turns decide only who is offered next.
Correcting an old line therefore never changes who played a later one.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

from chaguan.club.sheet import SEATING, Rotation, Seating, Sheet
from chaguan.core.frozen import put, replace
from chaguan.core.score_sheet import SheetEntry


class DealEnd(NamedTuple):
    """What a rotation needs to know of a deal that has ended. All of it is by seat."""

    winner: int | None
    scores: tuple[int, ...]
    outgoing_dealer: int | None
    """The dealer, if the deal now passes to another seat."""


@dataclass(frozen=True)
class Turns:
    """Who is at the table and who waits, at one point of a sheet."""

    seating: Seating
    waiting: tuple[int, ...]
    """The next to come in is first. A player who is neither seated nor waiting takes no turns."""
    longest_first: tuple[int, ...]
    """The seated players, in the order in which they sat down."""
    rotation: Rotation = "by-hand"
    deals: int = 0
    dealers_done: int = 0

    @classmethod
    def at_start(cls, sheet: Sheet) -> Self:
        seating = sheet.first_seating
        waiting = tuple(range(len(seating), len(sheet.players)))
        return cls(seating, waiting, _from_first_dealer(sheet, seating))

    def at(self, sheet: Sheet, entry: SheetEntry) -> Self:
        """Return the turns with the entry's own players at the table."""
        turns = self._seated(sheet.seating_of(entry))
        if entry["kind"] != SEATING.name:
            return turns
        if not self.deals:
            turns = replace(turns, longest_first=_from_first_dealer(sheet, turns.seating))
        return replace(turns, waiting=entry["waiting"], rotation=entry["rotation"])

    def after(self, deal: DealEnd) -> Self:
        """Return the turns for the next deal. Whoever comes in takes the seat that was left."""
        dealers_done = self.dealers_done + (deal.outgoing_dealer is not None)
        turns = replace(self, deals=self.deals + 1, dealers_done=dealers_done)
        seat = turns._seat_to_leave(deal)
        if seat is None or not self.waiting:
            return turns
        return turns._seated(put(self.seating, seat, self.waiting[0]))

    def _seat_to_leave(self, deal: DealEnd) -> int | None:
        seats = [self.seating.index(player) for player in self.longest_first]
        match self.rotation:
            case "each-deal":
                return seats[0]
            case "each-round" if deal.outgoing_dealer is not None:
                return None if self.dealers_done % len(seats) else seats[0]
            case "dealer":
                return deal.outgoing_dealer
            case "winner":
                return deal.winner
            case "loser" if deal.winner is not None:
                losers = (seat for seat in seats if seat != deal.winner)
                return min(losers, key=lambda seat: deal.scores[seat])
        return None

    def _seated(self, seating: Seating) -> Self:
        """Seat these players. Those who get up join the end of the queue."""
        if seating == self.seating:
            return self
        waiting = (each for each in (*self.waiting, *self.longest_first) if each not in seating)
        staying = [each for each in self.longest_first if each in seating]
        arriving = [each for each in seating if each not in staying]
        return replace(
            self, seating=seating, waiting=tuple(waiting), longest_first=(*staying, *arriving)
        )


def _from_first_dealer(sheet: Sheet, seating: Seating) -> Seating:
    first = sheet.first[sheet.leading_seat] if sheet.leading_seat else 0
    return (*seating[first:], *seating[:first])
