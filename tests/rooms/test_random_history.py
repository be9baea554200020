"""A room's standings and debts, against a plain reckoning from what each of its sheets shows."""

import json
import random
from collections import Counter
from contextlib import suppress
from decimal import Decimal

import pytest

from chaguan.core.errors import Refusal
from chaguan.service.club.sheets import NewRoomSheet, SheetChange
from chaguan.service.context import Client
from chaguan.service.seasons.queries import StandingsQuery
from tests.rooms.family import Family
from tests.service.fakes import FakeService, with_a_service

NAMES = ["Mum", *(f"Cousin {letter}" for letter in "ABCDEFGHIJKLMNO")]
STEPS = 100
GAMES = [
    ("mahjong", {"stake": "0.1"}, 4),
    ("mahjong", {}, 4),
    ("shuanglu", {"stake": "2.0005", "tokens": 7, "head_start": 1}, 2),
]


class Story:
    """Takes random steps in a room, and keeps its own note of seasons, merges and payments."""

    def __init__(self, family, seed):
        self.family, self.luck = family, random.Random(seed)
        self.season, self.token = 1, family.tokens["Mum"]
        self.sheets, self.seasons, self.merged, self.payments = [], {}, {}, []

    def person(self, name):
        return self.person(self.merged[name]) if name in self.merged else self.family.numbers[name]

    def some_names(self, count):
        return self.luck.sample([name for name in NAMES if name not in self.merged], count)

    async def shown(self, sheet):
        return json.loads(await sheet.show(self.token))

    async def open_one(self):
        game, options, seats = self.luck.choice(GAMES)
        players = self.some_names(seats + self.luck.randrange(3))
        body, sheets = (
            NewRoomSheet(game=game, options=options, players=players),
            self.service.sheets,
        )
        opened = await sheets.open_in_room(await self.family.visit(), body, Client())
        self.sheets.append(await sheets.find(opened["id"]))
        for _ in range(6):
            with suppress(Refusal):
                await self.write(self.sheets[-1])

    async def write(self, sheet=None):
        sheet = sheet or self.luck.choice(self.sheets)
        shown = await self.shown(sheet)
        seats, players = shown["seats"], range(len(shown["players"]))
        scores = self.luck.sample([3, -3, *[0] * (len(players) - 2)], len(players))
        win = {"winner": self.luck.randrange(seats)}
        if shown["game"] == "shuanglu":
            win["way"] = "single"
        seating = {"kind": "seating", "seating": self.luck.sample(players, seats)}
        line = self.luck.randint(1, len(shown["lines"]) or 1)
        changes = [
            *[{"do": "add", "entry": win}, {"do": "add", "entry": seating}, {"do": "finish"}] * 2,
            {"do": "add", "entry": {"kind": "adjustment", "scores": scores}},
            {"do": "correct", "line": line, "entry": win},
            *({"do": do, "line": line} for do in ("strike", "restore")),
            {"do": "reopen"},
        ]
        change = SheetChange(seen=shown["version"], **self.luck.choice(changes))
        if json.loads(await sheet.change(change, self.token))["is_over"]:
            self.seasons.setdefault(sheet.id, self.season)

    async def delete(self):
        sheet = self.sheets.pop(0)
        await self.service.sheets.delete(sheet.id, self.token)
        await self.open_one()

    async def merge(self):
        name, into = self.some_names(2)
        if "Mum" not in (name, into) and len(self.merged) < 5:
            await self.family.change("merge", member=self.person(name), into=self.person(into))
            self.merged[name] = into

    async def unmerge(self):
        if self.merged:
            name = self.luck.choice(sorted(self.merged))
            await self.family.change("unmerge", member=self.family.numbers[name])
            del self.merged[name]

    async def pay(self):
        (payer, payee), season = self.some_names(2), self.luck.randint(1, self.season)
        payment = {"payer": self.person(payer), "payee": self.person(payee), "amount": "1.25"}
        seen = (await self.family.show())["version"]
        await self.family.change("pay", season=season, seen=seen, **payment)
        self.payments.append((season, payer, payee))

    async def close_season(self):
        await self.family.change("close-season", season=self.season)
        self.season += 1

    @property
    def service(self):
        return self.family.service

    async def reckon(self, season):
        """Return the points by game and member, and the money that each member is owed."""
        points, money = Counter(), Counter()
        for sheet in (each for each in self.sheets if self.seasons.get(each.id) == season):
            shown = await self.shown(sheet)
            entries = (line["entry"] for line in shown["lines"] if not line["is_struck"])
            if all(entry["kind"] == "seating" for entry in entries):
                continue
            for transfer in shown["transfers"]:
                for side, sign in (("payer", -1), ("payee", 1)):
                    member = self.person(shown["players"][transfer[side]])
                    points[shown["game"], member] += sign * transfer["amount"]
                    money[member] += sign * Decimal(transfer["money"] or 0)
        for _, payer, payee in (each for each in self.payments if each[0] == season):
            money[self.person(payer)] += Decimal("1.25")
            money[self.person(payee)] -= Decimal("1.25")
        return points, money

    async def as_served(self, service, season):
        visit, points = await service.rooms.logs.visit(self.family.id, self.token), {}
        for game in ("mahjong", "shuanglu"):
            answer = await service.seasons.standings(visit, season, StandingsQuery(game=game))
            table = json.loads(answer.plain)
            points |= {
                (table["shown"]["game"], row["member"]): row["total"] for row in table["rows"]
            }
        money = Counter()
        for debt in json.loads((await service.seasons.debts(visit, season)).plain)["debts"]:
            money[debt["payer"]] -= Decimal(debt["amount"])
            money[debt["payee"]] += Decimal(debt["amount"])
        return Counter(points), money


@pytest.mark.parametrize("seed", range(2))
@with_a_service
async def test_standings_and_debts_follow_whatever_is_done_and_outlast_a_restart(service, seed):
    story = Story(await Family.open(service, *NAMES), seed)
    rare = [story.delete, story.unmerge, story.close_season]
    steps = [story.write] * 16 + [story.open_one, story.merge] * 4 + [story.pay] * 2 + rare
    for step in [story.open_one, *story.luck.choices(steps, k=STEPS)]:
        await service.clock.advance(1)
        try:
            await step()
        except Refusal:
            continue
        assert await story.as_served(service, story.season) == await story.reckon(story.season)

    restarted = FakeService(service.store)
    reckoned = [await story.reckon(season) for season in range(1, story.season + 1)]
    for season, expected in enumerate(reckoned, 1):
        assert await story.as_served(service, season) == expected
        assert await story.as_served(restarted, season) == expected
    assert any(any(points.values()) for points, _ in reckoned)
    await restarted.close()
