"""Many tables at once: `python -m benchmarks.load [GAME[:RULES] [TABLES]]`.

Each table has one person, who acts every two seconds, and `regular` bots. With no arguments it
runs 300 tables of the four games mixed, then 300 of each game alone, and then more and more mixed
tables until the server tips over.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from benchmarks.players import HttpConnection, open_table, sitting_at
from chaguan.games import GAMES
from chaguan.server.process import raise_file_limit
from scripts.local_server import LocalServer

TABLES = 300
MORE_TABLES = (450, 600, 750, 900, 1200, 1500)
TURN_SECONDS = 2.0
ARRIVAL_SECONDS = 10.0
WARM_UP_SECONDS = 15.0
MEASURED_SECONDS = 45.0

REQUIRED_MS = 150
REQUIRED_MB = 500
# A server whose bots fell behind would be quick only because fewer people had a move to make.
REQUIRED_SHARE_OF_TURNS = 0.97

MIXED = tuple(GAMES)
ALONE = (*MIXED, "mahjong:hong-kong")


@dataclass
class Run:
    """The measurements at one number of tables."""

    tables: int
    starts: float = field(default_factory=lambda: time.monotonic() + WARM_UP_SECONDS)
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    megabytes: float = 0.0
    cores: float = 0.0

    @property
    def share_of_turns(self) -> float:
        return len(self.seconds) / (self.tables * MEASURED_SECONDS / TURN_SECONDS)

    def milliseconds(self, percentile: int) -> float:
        return 1000 * statistics.quantiles(self.seconds, n=100)[percentile - 1]

    @property
    def holds(self) -> bool:
        is_quick = self.milliseconds(95) < REQUIRED_MS
        keeps_up = self.share_of_turns >= REQUIRED_SHARE_OF_TURNS
        return is_quick and keeps_up and not self.errors and self.megabytes < REQUIRED_MB


async def play(port: int, choice: str, number: int, run: Run) -> None:
    """Play as one person, match after match, and add the timings to the run."""
    game, _, rules = choice.partition(":")
    chance = random.Random(number)
    await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    turn = time.monotonic()
    try:
        while True:
            http = HttpConnection(port)
            table_id, token = await open_table(http, game, {"rules": rules or None})
            async with sitting_at(http, table_id, token, chance) as player:
                while await player.wait_for_a_prompt():
                    turn = max(turn + TURN_SECONDS, time.monotonic())
                    await asyncio.sleep(turn - time.monotonic())
                    seconds = await player.act()
                    if turn >= run.starts:
                        run.seconds.append(seconds)
    except Exception as error:
        run.errors.append(repr(error))


async def measure(server: LocalServer, choices: Sequence[str], tables: int) -> Run:
    run, process = Run(tables), psutil.Process(server.process.pid)
    people = [
        asyncio.create_task(play(server.port, choices[number % len(choices)], number, run))
        for number in range(tables)
    ]
    await asyncio.sleep(WARM_UP_SECONDS)
    process.cpu_percent()
    while (left := run.starts + MEASURED_SECONDS - time.monotonic()) > 0:
        run.megabytes = max(run.megabytes, process.memory_info().rss / 10**6)
        await asyncio.sleep(min(left, 1))
    run.cores = process.cpu_percent() / 100
    for person in people:
        person.cancel()
    await asyncio.gather(*people, return_exceptions=True)
    return run


def report(choices: Sequence[str], tables: int) -> bool:
    """Measure a fresh server, print its figures, and return whether they meet the targets."""
    with tempfile.TemporaryDirectory() as folder, LocalServer(Path(folder)) as server:
        run = asyncio.run(measure(server, choices, tables))
        run.errors += server.logged().splitlines()
    figures = [
        f"median {run.milliseconds(50):.0f} ms",
        f"p95 {run.milliseconds(95):.0f} ms",
        f"p99 {run.milliseconds(99):.0f} ms",
        f"{run.share_of_turns:.0%} of turns",
        f"{len(run.errors)} errors",
        f"{run.megabytes:.0f} MB",
        f"{run.cores:.2f} cores",
    ]
    name = choices[0] if len(choices) == 1 else "mixed"
    print(f"{tables} {name}: {', '.join(figures)}", *run.errors[:1], flush=True)
    return run.holds


def main(arguments: list[str]) -> int:
    raise_file_limit(2 * MORE_TABLES[-1])
    if arguments:
        choices = MIXED if arguments[0] == "mixed" else arguments[:1]
        return 0 if report(choices, int(arguments[1]) if arguments[1:] else TABLES) else 1

    holds = [report(choices, TABLES) for choices in (MIXED, *([each] for each in ALONE))]
    tipping = next((tables for tables in MORE_TABLES if not report(MIXED, tables)), None)
    print(f"It tips over by {tipping} tables." if tipping else "It did not tip over.")
    return 0 if all(holds) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
