"""Builds a large room in a database, through the service, for `benchmarks.rooms`.

Every match is of one game, one rule set and one season, which is the most work for each view.
"""

import random
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from chaguan.club.files.preview import ImportedSheet
from chaguan.club.sheet import new_sheet, read_entry
from chaguan.server.executors import Executors, SystemClock
from chaguan.server.storage import open_storage
from chaguan.service.context import Client
from chaguan.service.rooms import messages
from chaguan.service.root import Service
from chaguan.service.tokens import random_id

GAME = "mahjong"
OPTIONS = {"rules": "hong-kong", "stake": "0.25"}
SEATS = 4
DEALS_IN_A_MATCH = 4
SECONDS_BETWEEN_MATCHES = 3600


class LargeRoom(NamedTuple):
    """A room's id, its members' tokens with the keeper's first, and the id of its oldest sheet."""

    id: str
    tokens: list[str]
    oldest: str


def name_of(number: int) -> str:
    return f"Player {number}"


async def build(database: Path, members: int, matches: int) -> LargeRoom:
    with open_storage(str(database)) as store, closing(Executors()) as runner:
        service = Service(store, SystemClock(), runner, away_after=60)
        try:
            room_id, tokens = await _open_room(service, members)
            visit = await service.rooms.logs.visit(room_id, tokens[0])
            chance, now = random.Random(1), SystemClock.unix_time()
            ids = [random_id() for _ in range(matches)]
            for age, sheet_id in enumerate(ids, 1):
                at = now - age * SECONDS_BETWEEN_MATCHES
                sheet = _short_sheet(chance, members)
                await service.sheets.bring_in(visit, sheet_id, sheet, at, Client())
            return LargeRoom(room_id, tokens, ids[-1])
        finally:
            await service.close()


async def _open_room(service: Service, members: int) -> tuple[str, list[str]]:
    rooms = service.rooms
    opened = await rooms.open(messages.NewRoom(title="The club", name=name_of(1)), Client())
    room_id, tokens = opened["id"], [opened["token"]]
    visit = await rooms.logs.visit(room_id, tokens[0])
    invite = (await rooms.shared_link(visit, messages.WantedLink(link="join")))["secret"]
    for number in range(2, members + 1):
        joining = messages.JoinRoom(invite=invite, name=name_of(number))
        tokens.append((await rooms.join(room_id, joining, Client()))["token"])
    return room_id, tokens


def _short_sheet(chance: random.Random, members: int) -> ImportedSheet:
    names = [name_of(number) for number in chance.sample(range(1, members + 1), SEATS)]
    sheet = new_sheet(GAME, OPTIONS, names, {}, "Club night")
    entries = []
    for _ in range(DEALS_IN_A_MATCH):
        winner, other = chance.sample(range(SEATS), 2)
        fed_by = chance.choice([other, other, None])
        win = {"kind": "win", "winner": winner, "fed_by": fed_by, "faan": chance.randint(3, 8)}
        entries.append(read_entry(sheet, win))
    return ImportedSheet(sheet, entries=entries)
