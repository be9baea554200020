"""Who is told the debts on a room's sheet."""

import json

from chaguan.service.club.sheets import NewRoomSheet, SheetChange
from chaguan.service.context import Client
from tests.rooms.family import Family
from tests.service.fakes import with_a_service


@with_a_service
async def test_members_see_a_sheets_debts_and_watchers_only_its_totals(service):
    family = await Family.open(service)
    body = NewRoomSheet(game="shuanglu", players=["Mum", "Dad"], options={"stake": "0.5"})
    opened = await service.sheets.open_in_room(await family.visit(), body, Client())
    sheet = await service.sheets.find(opened["id"])
    win = SheetChange(do="add", seen=0, entry={"winner": 0, "way": "single"})
    await sheet.change(win, family.tokens["Mum"])

    bystander = json.loads(await sheet.show(family.tokens["Gran"]))
    watcher = json.loads(await sheet.show(await family.link("watch")))
    assert bystander["transfers"] == [{"payer": 1, "payee": 0, "amount": 1, "money": "0.5"}]
    assert (watcher["transfers"], watcher["totals"]) == (None, [1, 0])
