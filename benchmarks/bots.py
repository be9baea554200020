"""Bot strength and thinking time: `python -m benchmarks.bots [GAME...] [--scale 0.1]`.

One bot of the stronger level plays bots of the weaker level, on each deal once from every seat.
A deal's figure is the mean of those returns, and the standard error is taken over deals.
"""

import argparse
import math
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import chaguan

REQUIRED_ERRORS = 3
REQUIRED_P99_MS = 100
PAIRINGS = (("regular", "novice"), ("novice", "random"))


class Table(NamedTuple):
    game: str
    options: dict[str, Any]
    deals: int


TABLES = (
    Table("mahjong", {"rules": "simple"}, 400),
    Table("mahjong", {"rules": "majiang"}, 400),
    Table("heaven-nine", {"rules": "wong"}, 2000),
    Table("shuanglu", {"rules": "ping"}, 300),
    *(
        Table("ta-gou-ta-doi", {"rules": rules, "players": players}, 3000)
        for rules in ("easy", "hard")
        for players in (2, 3, 4)
    ),
)


class Result(NamedTuple):
    mean: float
    error: float
    p99_ms: float


def duel(table: Table, stronger: str, weaker: str) -> Result:
    game = chaguan.load(table.game, **table.options)
    by_deal = []
    thinking = []
    for seed in range(table.deals):
        returns = []
        for hero in range(game.num_seats):
            state = game.deal(seed)
            while not state.is_over:
                seat = state.to_act[0]
                bot = chaguan.bot(stronger if seat == hero else weaker, seed=seed)
                view = state.view(seat)
                began = time.perf_counter()
                action = bot.choose(view)
                # Forced moves take no thought, and would flatter the figure.
                if seat == hero and len(view.legal_actions) > 1:
                    thinking.append(time.perf_counter() - began)
                state = state.play(seat, action)
            returns.append(state.returns[hero])
        by_deal.append(statistics.mean(returns))
    error = statistics.stdev(by_deal) / len(by_deal) ** 0.5
    return Result(statistics.mean(by_deal), error, 1000 * statistics.quantiles(thinking, n=100)[-1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="only these games")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of deals")
    arguments = parser.parse_args()
    duels = [
        (table._replace(deals=max(2, round(table.deals * arguments.scale))), stronger, weaker)
        for table in TABLES
        if table.game in arguments.games or not arguments.games
        for stronger, weaker in PAIRINGS
    ]

    print("| Game | Bots | Deals | Return a deal | Standard errors | 99th percentile |")
    print("|---|---|---|---|---|---|")
    all_met = True
    with ProcessPoolExecutor() as pool:
        results = pool.map(duel, *zip(*duels, strict=True))
        for (table, stronger, weaker), result in zip(duels, results, strict=True):
            errors = (
                result.mean / result.error if result.error else math.copysign(math.inf, result.mean)
            )
            all_met &= errors >= REQUIRED_ERRORS and result.p99_ms < REQUIRED_P99_MS
            name = " ".join((table.game, *map(str, table.options.values())))
            print(
                f"| {name} | {stronger} v {weaker} | {table.deals} "
                f"| {result.mean:+.3f} ± {result.error:.3f} | {errors:.1f} "
                f"| {result.p99_ms:.1f} ms |",
                flush=True,
            )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
