"""The server's start-up time and memory: `python -m benchmarks.server`.

Start-up runs from launching the process to the first answer of /api/games, with the database
already made. Memory is the resident size after a table of each game has been opened and left,
and again after the coach has ranked hints for each, which loads Numba and the kernels.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.hints import wait_for_the_coach
from chaguan.games import GAMES
from scripts.local_server import LocalServer

STARTS = 7
IDLE_SECONDS = 3
REQUIRED_SECONDS = 3
REQUIRED_MB = 150


def megabytes_of(server: LocalServer) -> float:
    time.sleep(IDLE_SECONDS)
    resident: int = psutil.Process(server.process.pid).memory_info().rss
    return resident / 10**6


def main() -> int:
    starts = []
    with tempfile.TemporaryDirectory() as folder:
        with LocalServer(Path(folder)) as server:
            for game in GAMES:
                server.open_table(game)
            megabytes = megabytes_of(server)
            for game in GAMES:
                wait_for_the_coach(server, game)
            with_the_coach = megabytes_of(server)
            # The first choice at a table may be a claim, which needs less memory than a discard.
            for _ in range(5):
                wait_for_the_coach(server, "mahjong", rules="hong-kong")
            with_hong_kong = megabytes_of(server)
        for _ in range(STARTS):
            began = time.perf_counter()
            with LocalServer(Path(folder)):
                starts.append(time.perf_counter() - began)

    print(f"Warm start: median {statistics.median(starts):.2f} s, slowest {max(starts):.2f} s")
    print(f"Idle memory: {megabytes:.0f} MB")
    print(f"With the coach loaded: {with_the_coach:.0f} MB; for Hong Kong, {with_hong_kong:.0f} MB")
    return 0 if max(starts) < REQUIRED_SECONDS and megabytes < REQUIRED_MB else 1


if __name__ == "__main__":
    sys.exit(main())
