"""`random_playouts` on two threads, and its memory: `python -m benchmarks.scaling`.

Memory is the peak of a fresh process, with the kernels already compiled. It needs two idle cores.
"""

import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import chaguan
from chaguan.arena import random_playouts
from chaguan.games import GAMES

DEALS = 100_000
MOST_MB = 500
ROUNDS, ROUND_SECONDS = 8, 0.3


def deals_a_second(game: chaguan.Game) -> tuple[float, float]:
    """Return the rate by the wall clock on one thread and on two, measured by turns."""

    def seconds_for(deals: int, threads: int) -> float:
        began = time.perf_counter()
        random_playouts(game, deals=deals, threads=threads)
        return time.perf_counter() - began

    seconds_for(1, 1)
    deals = 1000 * round(ROUND_SECONDS / seconds_for(1000, 1) + 1)
    rounds = [(seconds_for(deals, 1), seconds_for(deals, 2)) for _ in range(ROUNDS)]
    one, two = (ROUNDS * deals / sum(times) for times in zip(*rounds, strict=True))
    return one, two


def peak_mb(name: str, deals: int) -> float:
    random_playouts(chaguan.load(name), deals=deals, threads=2)
    in_kilobytes = sys.platform != "darwin"
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e3 if in_kilobytes else 1e6)


def main() -> int:
    memory = f"MB for {DEALS:,} deals | For {10 * DEALS:,}"
    print(f"| Game | Deals a second | On two threads | {memory} |\n|---|---|---|---|---|")
    all_met = True
    # A process that is forked from this one would start with this one's peak.
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as fresh:
        for name in GAMES:
            one, two = fresh.submit(deals_a_second, chaguan.load(name)).result()
            few, many = (fresh.submit(peak_mb, name, n).result() for n in (DEALS, 10 * DEALS))
            all_met &= many < MOST_MB
            print(
                f"| {name} | {one:,.0f} | {two / one:.2f}× | {few:.0f} | {many:.0f} |", flush=True
            )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
