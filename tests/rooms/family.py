"""A room on a service with no server, for tests of anything that can be in one."""

import pytest
from pydantic import TypeAdapter

from chaguan.core.errors import Refusal
from chaguan.service.context import Client
from chaguan.service.rooms import messages

_CHANGE = TypeAdapter(messages.AnyRoomChange)


async def refusal_of(call):
    """Return the code with which a call is refused."""
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value.code


class Family:
    """A room whose first name is its keeper's. `tokens` and `numbers` are by name."""

    def __init__(self, service, room_id):
        self.service, self.id = service, room_id
        self.tokens, self.numbers = {}, {}

    @classmethod
    async def open(cls, service, *names):
        keeper, *others = names or ("Mum", "Dad", "Mei", "Gran")
        body = messages.NewRoom(title="The Chans", name=keeper)
        opened = await service.rooms.open(body, Client())
        family = cls(service, opened["id"])
        family.keeper = keeper
        family.tokens[keeper], family.numbers[keeper] = opened["token"], opened["member"]
        for name in others:
            await family.join(name)
        return family

    async def visit(self, name=None):
        """Return the `RoomVisit` of a member, by default the keeper."""
        return await self.service.rooms.logs.visit(self.id, self.tokens[name or self.keeper])

    async def link(self, link):
        """Return the secret for `join` or `watch`."""
        wanted = messages.WantedLink(link=link)
        return (await self.service.rooms.shared_link(await self.visit(), wanted))["secret"]

    async def join(self, name, invite=None, key=None):
        body = messages.JoinRoom(invite=invite or await self.link("join"), name=name)
        joined = await self.service.rooms.join(self.id, body, Client(idempotency_key=key))
        self.tokens[name], self.numbers[name] = joined["token"], joined["member"]
        return joined

    async def change(self, do, /, asker=None, key=None, **details):
        """Make a change as `asker`, by default the keeper."""
        body = _CHANGE.validate_python({"do": do, **details})
        token = self.tokens[asker or self.keeper]
        return await self.service.rooms.change(self.id, token, body, Client(idempotency_key=key))

    async def show(self, name=None):
        return await self.service.rooms.show(await self.visit(name))
