"""Is anything that was acknowledged lost to `kill -9`? `python -m benchmarks.kills`.

Tables of every game play without pause, and the server is killed at a random moment, again and
again. After each restart the players check the server against what they remember (`party.py`).
At the end every match is played out, and its record must replay and hold just their actions.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random

import httpx

import chaguan
from benchmarks.party import Lost, Party
from chaguan.games import GAMES
from scripts import postgres
from scripts.local_server import LocalServer

KILLS = 200
TABLES = 8
MOST_SECONDS = 1800
LONGEST_PLAY_SECONDS = 0.5
DATABASES = ("sqlite", "postgres")
# Short matches, so that kills also fall on opening, joining, the next deal and the end.
SHORT = {
    "mahjong": {"deals": 2},
    "heaven-nine": {"deals": 2},
    "shuanglu": {"tokens": 1},
    "ta-gou-ta-doi": {"deals": 2},
}


class Corner:
    """A place where one game is played, by one party after another, on a thread of its own."""

    def __init__(self, game: str, chance: Random) -> None:
        self.parties: list[Party] = []
        self._game = game
        self._chance = chance
        self._first_unchecked = 0
        self._seat_a_party()

    def check(self, http: httpx.Client, *, from_the_first: bool = False) -> None:
        for party in self.parties[0 if from_the_first else self._first_unchecked :]:
            party.check(http)
        self._first_unchecked = len(self.parties) - 1

    def play_until_killed(self, http: httpx.Client) -> None:
        with suppress(httpx.TransportError):
            while True:
                if self.parties[-1].record is not None:
                    self._seat_a_party()
                self.parties[-1].step(http)

    def play_out(self, http: httpx.Client, deadline: float) -> None:
        while self.parties[-1].record is None:
            _check_time(deadline)
            self.parties[-1].step(http)

    def warm_up(self, http: httpx.Client) -> None:
        """Play has begun before the first kill, however slow the machine."""
        while not self.parties[0].tally["actions"] and self.parties[0].record is None:
            self.parties[0].step(http)

    def _seat_a_party(self) -> None:
        seats = ["novice"] * chaguan.load(self._game).num_seats
        for seat in self._chance.sample(range(len(seats)), self._chance.randint(1, 2)):
            seats[seat] = "human"
        table = {"game": self._game, "options": SHORT[self._game], "seats": seats}
        self.parties.append(Party(table | {"pace": "instant"}, self._chance))


def measure(
    server: LocalServer, *, kills: int, tables: int, seed: int, seconds: float = MOST_SECONDS
) -> Counter[str]:
    """What was done and acknowledged. Raises Lost at the first thing that is wrong."""
    deadline = time.monotonic() + seconds
    chance, games = Random(seed), list(GAMES)
    corners = [Corner(games[at % len(games)], Random(chance.random())) for at in range(tables)]
    tally: Counter[str] = Counter()
    with ThreadPoolExecutor(tables) as threads:
        for _ in range(kills):
            _check_time(deadline)
            with _until_killed(server) as http:
                _each(threads, corners, Corner.check, http)
                _each(threads, corners, Corner.warm_up, http)
                plays = [threads.submit(corner.play_until_killed, http) for corner in corners]
                time.sleep(chance.uniform(0, LONGEST_PLAY_SECONDS))
                server.process.kill()
                tally["kills"] += 1
                for play in plays:
                    play.result()
        with _until_killed(server) as http:
            _each(threads, corners, partial(Corner.check, from_the_first=True), http)
            _each(threads, corners, partial(Corner.play_out, deadline=deadline), http)
    if complaints := server.logged():
        raise Lost(f"the server logged: {complaints}")
    return sum((party.tally for corner in corners for party in corner.parties), tally)


@contextmanager
def _until_killed(server: LocalServer) -> Iterator[httpx.Client]:
    server.start()
    try:
        yield server.http
    finally:
        server.stop(kill=True)


def _each(
    threads: ThreadPoolExecutor,
    corners: list[Corner],
    call: Callable[[Corner, httpx.Client], None],
    http: httpx.Client,
) -> None:
    for done in [threads.submit(call, corner, http) for corner in corners]:
        done.result()


def _check_time(deadline: float) -> None:
    if time.monotonic() > deadline:
        raise TimeoutError("out of time")


def _report(database: str, arguments: argparse.Namespace) -> bool:
    began = time.monotonic()
    with ExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
        url = None
        if database == "postgres":
            url = held.enter_context(postgres.Cluster()).new_database()
        try:
            tally = measure(
                LocalServer(folder, db=url),
                kills=arguments.kills,
                tables=TABLES,
                seed=arguments.seed,
                seconds=arguments.seconds,
            )
        except (Lost, TimeoutError) as failure:
            print(f"{database}: FAILED: {failure}")
            return False
    print(
        f"{database}: {tally['kills']} kills in {time.monotonic() - began:.0f} s,",
        f"with {tally['in flight']} writes in flight.",
        f"Acknowledged: {tally['actions']} actions, {tally['creates']} tables",
        f"and {tally['joins']} joins. None was lost, and every match was played to its end.",
        flush=True,
    )
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=DATABASES, help="by default, each in turn")
    parser.add_argument("--kills", type=int, default=KILLS)
    parser.add_argument("--seconds", type=float, default=MOST_SECONDS, help="limit for a database")
    parser.add_argument("--seed", type=int, default=0, help="of the moments and the choices")
    arguments = parser.parse_args()
    databases = [arguments.database] if arguments.database else DATABASES
    if "postgres" in databases and postgres.find() is None:
        sys.exit(postgres.HOW_TO_GET_IT)
    results = [_report(database, arguments) for database in databases]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
