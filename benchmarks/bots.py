"""Bot strength and thinking time: `python -m benchmarks.bots [NAME...] [--scale 0.1]`.

One bot of the stronger level plays bots of the weaker level, on each deal once from every seat.
A deal's figure is the mean of those returns, and the standard error is taken over deals.
"""

import math
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import chaguan
from benchmarks.rows import parser_for, picked, scaled
from chaguan.games.shuanglu.rules.variants import VARIANTS

REQUIRED_ERRORS = 3
REQUIRED_P99_MS = 300
REQUIRED_SHARE_WON = 0.6
PAIRINGS = (("regular", "random"), ("regular", "novice"), ("novice", "random"))


class Table(NamedTuple):
    game: str
    options: dict[str, Any]
    deals: int

    @property
    def name(self) -> str:
        return " ".join((self.game, *map(str, self.options.values())))


HONG_KONG = Table("mahjong", {"rules": "hong-kong"}, 600)
TABLES = (
    Table("mahjong", {"rules": "simple"}, 200),
    Table("mahjong", {"rules": "majiang"}, 200),
    HONG_KONG,
    Table("heaven-nine", {"rules": "wong"}, 1000),
    Table("heaven-nine", {"rules": "hong-kong"}, 1000),
    # A variant that is played from the hand has no decisions.
    *(
        Table("shuanglu", {"rules": rules}, 150 if row.dice == 2 else 50)
        for rules, row in VARIANTS.items()
        if not row.from_hand
    ),
    *(
        Table("ta-gou-ta-doi", {"rules": rules, "players": players}, 1500)
        for rules in ("easy", "hard")
        for players in (2, 3, 4)
    ),
)


class Result(NamedTuple):
    mean: float
    error: float
    p99_ms: float

    @property
    def errors(self) -> float:
        return self.mean / self.error if self.error else math.copysign(math.inf, self.mean)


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
                # Listing the legal actions is part of the wait, so the view is timed too.
                began = time.perf_counter()
                view = state.view(seat)
                action = bot.choose(view)
                # Forced moves take no thought, and would flatter the figure.
                if seat == hero and len(view.legal_actions) > 1:
                    thinking.append(time.perf_counter() - began)
                state = state.play(seat, action)
            returns.append(state.returns[hero])
        by_deal.append(statistics.mean(returns))
    error = statistics.stdev(by_deal) / len(by_deal) ** 0.5
    return Result(statistics.mean(by_deal), error, 1000 * statistics.quantiles(thinking, n=100)[-1])


def share_won(table: Table) -> float:
    """The share of deals that have a winner when every seat is `regular`."""
    game = chaguan.load(table.game, **table.options)
    won = 0
    for seed in range(table.deals):
        state, bot = game.deal(seed), chaguan.bot("regular", seed=seed)
        while not state.is_over:
            seat = state.to_act[0]
            state = state.play(seat, bot.choose(state.view(seat)))
        won += state.winner is not None
    return won / table.deals


def main() -> int:
    arguments = parser_for(__doc__).parse_args()
    tables = [
        table._replace(deals=scaled(table.deals, arguments.scale))
        for table in picked({table.name: table for table in TABLES}, arguments.names)
    ]
    headings = " | ".join(f"`{stronger}` v `{weaker}`" for stronger, weaker in PAIRINGS)
    print(f"| Game | Deals | {headings} | `regular`, 99th percentile |")
    print("|---" * (len(PAIRINGS) + 3) + "|")
    all_met = True
    with ProcessPoolExecutor() as pool:
        rows = [[pool.submit(duel, table, *pairing) for pairing in PAIRINGS] for table in tables]
        for table, row in zip(tables, rows, strict=True):
            results = [each.result() for each in row]
            slowest = max(result.p99_ms for result in results[:2])
            all_met &= slowest < REQUIRED_P99_MS
            all_met &= all(result.errors >= REQUIRED_ERRORS for result in results)
            figures = " | ".join(f"{each.mean:+.2f} ± {each.error:.3f}" for each in results)
            print(f"| {table.name} | {table.deals} | {figures} | {slowest:.1f} ms |", flush=True)

    for table in (table for table in tables if table.name == HONG_KONG.name):
        share = share_won(table)
        all_met &= share >= REQUIRED_SHARE_WON
        print(
            f"\nFour `regular` finished {share:.0%} of {table.deals} hong-kong deals with a winner."
        )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
