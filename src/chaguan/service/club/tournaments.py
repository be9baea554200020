"""Who works out the seating: one thread, with a short queue before it."""

from chaguan.club.tournament.edits import TournamentPlan, seat_plan
from chaguan.club.tournament.state import Edit, Tournament
from chaguan.core.errors import Refusal
from chaguan.server.side_thread import SideThread

MAX_IN_LINE = 8


class Usher:
    """A search can take seconds. On the clerk's thread it would hold up every sheet."""

    def __init__(self) -> None:
        self._thread = SideThread("seating")
        self._in_line = 0

    async def seat(self, tournament: Tournament, plan: TournamentPlan) -> Edit:
        if self._in_line >= MAX_IN_LINE:
            raise Refusal("tournament.busy")
        self._in_line += 1
        try:
            return await self._thread.run(lambda: seat_plan(tournament, plan))
        finally:
            self._in_line -= 1
