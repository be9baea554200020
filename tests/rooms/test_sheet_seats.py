"""A room's sheet on which five take turns, and a sixth arrives."""

from tests.rooms.test_sheets_and_tournaments import (
    FOUR,
    balances,
    big_family,
    open_sheet,
    shown,
    write,
)
from tests.service.fakes import with_a_service


@with_a_service
async def test_each_member_is_counted_for_the_deals_that_they_played(service):
    family = await big_family(service)
    sheet = await open_sheet(family, players=[*FOUR, "Kit"])
    await write(family, sheet, "Kit", "add", entry={"kind": "seating", "rotation": "winner"})
    assert (await shown(family, sheet, "Dad"))["may_delete"]
    await write(family, sheet, "Kit", "add", entry={"winner": 0})
    await write(family, sheet, "Kit", "set-up", players=[*FOUR, "Kit", "Mum"])
    for winner in (0, 1, 1):
        await write(family, sheet, "Kit", "add", entry={"winner": winner})
    await write(family, sheet, "Kit", "finish")

    expected = {"Dad": 1, "Mei": 1, "Gran": -4, "Uncle": -4, "Kit": 3, "Mum": 3}
    assert await balances(family) == {sheet.id: expected}
    [result] = (await (await family.visit()).live.results.rows()).values()
    assert sorted(player.deals for player in result.players) == [1, 1, 3, 3, 4, 4]
