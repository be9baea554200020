"""`master` against `regular`, in every rule set: `python -m benchmarks.masters [NAME...]`.

A name picks the rows that contain it, such as `mahjong` or `ping`. `gnubg` needs `peers.txt`.
"""

import sys
from math import inf
from typing import Any, NamedTuple

import chaguan
from benchmarks.rows import parser_for, picked, scaled
from chaguan import arena
from chaguan.bots.warming import warm_up
from chaguan.games.shuanglu.rules.variants import VARIANTS

REQUIRED_P99_MS = 1000


class Contest(NamedTuple):
    game: str
    options: dict[str, Any]
    deals: int
    least_mean: float = 0.0
    least_errors: float = 3.0
    rival: str = "regular"

    @property
    def name(self) -> str:
        return " ".join((self.game, *map(str, self.options.values())))


CONTESTS = (
    Contest("heaven-nine", {"rules": "wong"}, 1000, least_mean=1.2),
    Contest("heaven-nine", {"rules": "hong-kong"}, 1000, least_mean=1.2),
    Contest("mahjong", {"rules": "simple"}, 3000, least_mean=0.05),
    Contest("mahjong", {"rules": "majiang"}, 3000),
    Contest("mahjong", {"rules": "hong-kong"}, 1000),
    *(
        Contest("ta-gou-ta-doi", {"rules": rules, "players": players}, deals, 0.01, 0.0)
        for rules, deals in (("easy", 10_000), ("hard", 3000))
        for players in (2, 3, 4)
    ),
    *(
        Contest("shuanglu", {"rules": rules}, 300 if row.dice == 2 else 150)
        for rules, row in VARIANTS.items()
        if not row.from_hand
    ),
    Contest("shuanglu", {"rules": "ping"}, 2000, 0.0, 0.0, "benchmarks.gnubg:at_0_ply"),
    Contest("shuanglu", {"rules": "ping"}, 2000, -inf, -inf, "benchmarks.gnubg:at_1_ply"),
)


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--workers", type=int, default=2, help="how many processes play")
    arguments = parser.parse_args()
    rows = {f"{contest.name} {contest.rival}": contest for contest in CONTESTS}
    contests = picked(rows, arguments.names or ["regular"])

    print("| Game | Against | Deals | `master` | 99th percentile |\n|---|---|---|---|---|")
    all_met = True
    for contest in contests:
        # The workers then find the kernels compiled.
        warm_up(contest.game)
        result = arena.run(
            chaguan.load(contest.game, **contest.options),
            ["master", contest.rival],
            deals=scaled(contest.deals, arguments.scale),
            workers=arguments.workers,
        )
        score, slowest = result.bots[0], result.thinking[0].p99_ms
        is_met = score.mean >= max(contest.least_mean, contest.least_errors * score.standard_error)
        all_met &= is_met and slowest < REQUIRED_P99_MS
        figures = f"{score.mean:+.3f} ± {score.standard_error:.3f} | {slowest:.0f} ms"
        print(f"| {contest.name} | `{contest.rival}` | {result.deals:,} | {figures} |", flush=True)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
