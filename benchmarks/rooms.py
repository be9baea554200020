"""A room of 200 members and 10,000 matches: `python -m benchmarks.rooms`.

Each view is timed cold after a restart, warm, just after a new result, and just after a correction
of the oldest match. A page fetches its room before any other view, and so does this, which loads
no result. Then a table's moves are timed at rest, and again while the room is loaded, shown,
changed and exported.

Ratings that must all be worked out again have a limit of their own. openskill takes most of that
time, and the pages draw everything else without waiting for them.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing
from pathlib import Path

from benchmarks import large_room
from benchmarks.large_room import LargeRoom
from benchmarks.players import HttpConnection, open_table, sitting_at
from chaguan.service.seasons.exports import FILES
from scripts.local_server import LocalServer

REQUIRED_MS = 200
ALL_RATINGS_MS = 1500
MOVE_MS = 100
"""No move may take longer, at the 99th percentile."""
REPEATS = 5
REST_SECONDS = 3
SECONDS_BETWEEN_MOVES = 0.01

VIEWS = {
    "the room's page": "",
    "season at a glance": "/glance",
    "standings and chart": "/seasons/1/standings",
    "league by best 5": "/seasons/1/standings?by=best",
    "debts": "/seasons/1/debts",
    "unpaid seasons": "/unpaid",
    "matches": "/matches?season=1",
    "a member": "/members/7",
    "a member's matches": "/matches?member=7",
    "ratings": "/ratings",
}


class Keeper:
    """The room's keeper, on one connection to a running server."""

    def __init__(self, server: LocalServer, room: LargeRoom) -> None:
        self.http = HttpConnection(server.port)
        self.address = f"/club/rooms/{room.id}"
        self.room = room

    def close(self) -> None:
        self.http.close()

    async def time(self, route: str) -> float:
        """Return the milliseconds that one of the room's routes takes to answer."""
        began = time.perf_counter()
        await self.http.get(self.address + route, self.room.tokens[0])
        return 1000 * (time.perf_counter() - began)

    async def add_result(self) -> None:
        players = [large_room.name_of(number) for number in range(1, large_room.SEATS + 1)]
        sheet = {"game": large_room.GAME, "options": large_room.OPTIONS, "players": players}
        opened = await self.http.post(f"{self.address}/sheets", sheet, self.room.tokens[0])
        await self._type_scores(json.loads(opened)["id"])

    async def correct_oldest(self) -> None:
        await self._type_scores(self.room.oldest)

    async def _type_scores(self, sheet_id: str) -> None:
        address, token = f"/club/sheets/{sheet_id}", self.room.tokens[0]
        seen = json.loads(await self.http.get(address, token))["version"]
        won = seen + 1
        change = {"do": "final-scores", "seen": seen, "totals": [won, -won, 0, 0]}
        await self.http.post(f"{address}/changes", change, token)


async def time_view(server: LocalServer, room: LargeRoom, route: str) -> list[float]:
    """On a server that has just started, return the time cold, and then each case's slowest."""
    with closing(Keeper(server, room)) as keeper:

        async def slowest(change: Callable[[], Awaitable[None]] | None) -> float:
            times = []
            for _ in range(REPEATS):
                if change:
                    await change()
                times.append(await keeper.time(route))
            return max(times)

        if route:
            await keeper.time("")
        cold = await keeper.time(route)
        changes = (None, keeper.add_result, keeper.correct_oldest)
        return [cold, *[await slowest(change) for change in changes]]


async def time_crowd(server: LocalServer, room: LargeRoom) -> float:
    """Return the milliseconds until every member has the standings, when all ask at once."""
    connections = [HttpConnection(server.port) for _ in room.tokens]
    with closing(Keeper(server, room)) as keeper:
        address = keeper.address + VIEWS["standings and chart"]
        await keeper.add_result()
    began = time.perf_counter()
    await asyncio.gather(
        *map(HttpConnection.get, connections, [address] * len(connections), room.tokens)
    )
    took = 1000 * (time.perf_counter() - began)
    for http in connections:
        http.close()
    return took


async def use_the_room(server: LocalServer, room: LargeRoom) -> None:
    """Ask for every view cold and after each kind of change, and then for every file."""
    with closing(Keeper(server, room)) as keeper:
        for change in (keeper.add_result, keeper.correct_oldest) * 2:
            for route in VIEWS.values():
                await keeper.time(route)
            await change()
        files = {name: await keeper.time(f"/exports/{name}.csv") for name in FILES}
    print("CSV files, in ms:", ", ".join(f"{name} {took:.0f}" for name, took in files.items()))


async def moves_during(server: LocalServer, work: Awaitable[None]) -> list[float]:
    """Play against bots until the work is done, and return each move's milliseconds."""
    working, chance = asyncio.ensure_future(work), random.Random(1)
    times = []
    while not working.done():
        http = HttpConnection(server.port)
        table_id, token = await open_table(http, large_room.GAME, {})
        async with sitting_at(http, table_id, token, chance) as player:
            while not working.done() and await player.wait_for_a_prompt():
                times.append(1000 * await player.act())
                await asyncio.sleep(SECONDS_BETWEEN_MOVES)
    working.result()
    return times


def report_moves(label: str, times: Sequence[float]) -> float:
    """Print the times, and return their 99th percentile."""
    nearly_slowest = statistics.quantiles(times, n=100, method="inclusive")[-1]
    spread = f"median {statistics.median(times):.1f}, 99% {nearly_slowest:.1f}"
    print(f"A table {label}: {len(times)} moves, {spread}, slowest {max(times):.1f} ms")
    return nearly_slowest


async def measure_views(folder: Path, room: LargeRoom) -> bool:
    print(f"{'In ms':<22}{'cold':>8}{'warm':>8}{'new result':>12}{'correction':>12}")
    is_met = True
    for name, route in VIEWS.items():
        with LocalServer(folder) as server:
            cold, warm, new, corrected = await time_view(server, room, route)
        afresh_ms = ALL_RATINGS_MS if name == "ratings" else REQUIRED_MS
        is_quick = max(warm, new) <= REQUIRED_MS and max(cold, corrected) <= afresh_ms
        figures = f"{cold:>8.0f}{warm:>8.1f}{new:>12.0f}{corrected:>12.0f}"
        print(f"{name:<22}{figures}{'' if is_quick else '  MISSED'}", flush=True)
        is_met &= is_quick
    return is_met


async def measure_table(folder: Path, room: LargeRoom) -> bool:
    with LocalServer(folder) as server:
        # The first moves load the game.
        await moves_during(server, asyncio.sleep(1))
        at_rest = await moves_during(server, asyncio.sleep(REST_SECONDS))
        meanwhile = await moves_during(server, use_the_room(server, room))
        crowd = await time_crowd(server, room)
    print(f"The standings for all {len(room.tokens)} at once, after a result: {crowd:.0f} ms")
    report_moves("at rest", at_rest)
    return report_moves("meanwhile", meanwhile) <= MOVE_MS


async def run(folder: Path, members: int, matches: int) -> bool:
    noted = folder / "room.json"
    if not noted.exists():
        built = await large_room.build(LocalServer(folder).database, members, matches)
        noted.write_text(json.dumps(built), encoding="utf-8")
    room = LargeRoom(*json.loads(noted.read_text(encoding="utf-8")))
    return all([await measure_views(folder, room), await measure_table(folder, room)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the room, or find it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        return 0 if asyncio.run(run(folder, arguments.members, arguments.matches)) else 1


if __name__ == "__main__":
    sys.exit(main())
