"""A room's online tables, opened and played on a service with no server."""

import asyncio
import json

import chaguan
from chaguan.core.errors import Refusal
from chaguan.service.context import Client
from chaguan.service.tables.messages import Answer, NewRoomTable
from tests.service.fakes import settle

TWO_DEALS = {"game": "heaven-nine", "options": {"deals": 2}, "pace": "instant"}


async def save_rules(family, people=4, title="Sunday", **table):
    """Give the room a set of rules for so many people, with bots in the rest. Return its number."""
    seats = ["human"] * people + ["novice"] * (4 - people)
    await family.change("save-rules", title=title, table={**TWO_DEALS, "seats": seats, **table})
    return (await family.show())["presets"][-1]["id"]


async def tap(family, name, rules, key=None):
    """Open the table of those rules as a member, or sit at the one that is waiting."""
    visit, client = await family.visit(name), Client(idempotency_key=key)
    return await family.service.tables.in_rooms.open(visit, NewRoomTable(rules=rules), client)


async def table_of(family, *names, **table):
    """Return the id of a table at which these members have begun to play."""
    title = f"Rules {len((await family.show())['presets'])}"
    rules = await save_rules(family, len(names), title, **table)
    return [await tap(family, name, rules) for name in names][-1].id


async def shown(service, table_id, token):
    return json.loads(await service.tables.show(table_id, token))


async def play(service, table_id, tokens, deals=None):
    """Answer these tokens' prompts until the match is over, or so many deals are."""
    bot, live = chaguan.bot("novice", seed=1), await service.tables.find(table_id)
    while live.state.status != "over" and live.state.deals_played != deals:
        length = live.length
        for token in tokens:
            player = await service.tables.seat(table_id, token)
            prompt = json.loads(live.json_for(player.seat, player.caller))["prompt"]
            if prompt and live.state.deals_played != deals:
                view = live.state.match.view(player.seat)
                action = "next" if view.is_over else bot.choose(view).text
                await player.act(Answer(prompt=prompt["id"], action=action))
        await settle()
        assert live.length > length, "the table waits for somebody else"


async def results_of(family):
    """Return the room's results, by the id of each one's table."""
    return await (await family.visit()).live.results.rows()


class Socket:
    """Follows a table for the length of a block. It has the `latest` push, and any `refusal`."""

    def __init__(self, service, table_id, token):
        self.latest = self.refusal = None
        self._updates = service.tables.follow(table_id, token, waits=True)

    async def __aenter__(self):
        self._reading = asyncio.create_task(self._read())
        await settle()
        return self

    async def __aexit__(self, *exception):
        self._reading.cancel()
        await asyncio.wait([self._reading])

    async def _read(self):
        try:
            async for message in self._updates:
                self.latest = json.loads(message)
        except Refusal as refusal:
            self.refusal = refusal.code
