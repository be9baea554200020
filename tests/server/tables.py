"""Tables with no server round them: as values, and live in an event loop."""

import asyncio
import json
import threading
from types import SimpleNamespace

import chaguan
from chaguan.games import open_match
from chaguan.server.storage import Entry, open_storage
from chaguan.service.idempotency import IdempotentRequest
from chaguan.service.tables import auto_play, entries
from chaguan.service.tables.entries import Draft, TableSetup
from chaguan.service.tables.seat import HUMAN, Seat
from chaguan.service.tables.serializers import Room, shown_to
from chaguan.service.tables.service import TableService
from chaguan.service.tables.state import Table
from chaguan.service.tables.timing import Timing

INSTANT = Timing("instant")


def shown(table, seat):
    return json.loads(shown_to(table, seat, Room()))


def dealt(game, kinds, seed=1, timing=INSTANT, **options):
    """A draft with the whole log of a table at which play has just begun."""
    draft = entries.new_table("id", TableSetup(open_match(game, options), kinds, timing), "invite")
    for seat in draft.table.free_seats:
        draft = draft.then(entries.seating(draft.table, seat, None, f"token {seat}")[:1])
    return draft.then([Entry("dealt", {"seed": f"{seed:x}"})])


def standing_at(state, timing=INSTANT):
    """A table of people, at a chosen position."""
    match = chaguan.Match(state.game, seed=0)
    vars(match).update(state=state)
    seats = (Seat(HUMAN, 0, token_hash=""),) * state.game.num_seats
    return Table("id", timing, "", seats, match, match)


def answered(draft, seat, action):
    prompt_id = draft.table.seats[seat].prompt_id
    return draft.then(entries.answering(draft.table, seat, prompt_id, str(action)))


def played(table, seat, action):
    return answered(Draft(table), seat, action).table


class House(TableService):
    async def table_for(self, game, kinds, timing=INSTANT, **options):
        """A live table with everybody seated, and their tokens."""
        once = IdempotentRequest(None, "")
        host = await self.open_table(
            TableSetup(open_match(game, options), kinds, timing), None, once
        )
        live = await self.find(host.table_id)
        guests = [
            await self.join(live, host.keys.invite, None, once) for _ in live.table.free_seats
        ]
        return live, [seated.keys.token for seated in (host, *guests)]


def in_a_teahouse(tmp_path, story, away_after=60):
    async def tell(storage):
        house = House(storage, away_after)
        try:
            async with asyncio.timeout(30):
                await story(house)
        finally:
            await house.close()

    with open_storage(str(tmp_path / "tea.db")) as storage:
        asyncio.run(tell(storage))


def hold_the_bots(monkeypatch):
    """An event that is set once a bot is thinking, and one to set to let it answer."""
    thinking, may_answer = threading.Event(), threading.Event()

    def choose(view):
        thinking.set()
        may_answer.wait(20)
        return view.legal_actions[0]

    monkeypatch.setattr(auto_play, "bot", lambda *_: SimpleNamespace(choose=choose))
    return thinking, may_answer


def seen(live, seat=None):
    return json.loads(live.shown_to(seat))


async def until(live, is_so):
    """Watch, as a spectator, until it is so."""
    with live.watching(None) as changed:
        while not is_so():
            changed.clear()
            await changed.wait()
